import type { Query } from "@tanstack/react-query";
import { useSyncExternalStore } from "react";
import { isRefusal } from "../api/problems";
import { queries } from "../api/queries";
import { brokenStreams } from "../api/streams";
import { t } from "../language";
import { Button } from "../ui/Button";
import { Notice } from "../ui/States";

const cache = queries.getQueryCache();

/** A view itself shows a refusal, and a first load that failed. What it goes on showing, it cannot know to be old. */
const isOutdated = (query: Query) =>
  query.isActive() &&
  query.state.error !== null &&
  !isRefusal(query.state.error) &&
  (query.state.data !== undefined || query.meta?.polls === true);

// The cache also changes while a view renders, which is no time to render another.
const subscribe = (changed: () => void) => cache.subscribe(() => queueMicrotask(changed));

/** Says so, above any view, for as long as something on it fails to refresh. */
export function Outdated() {
  const failed = useSyncExternalStore(subscribe, () => cache.getAll().find(isOutdated)?.state.error);
  const [broken] = brokenStreams.useValue().values();
  const error = failed ?? broken;
  if (!error) return null;
  return (
    <div className="outdated">
      <Notice tone="bad">
        <span>
          <strong>{t("This page may be out of date.", "此页面可能不是最新状态。")}</strong> {error.message}
        </span>
        {failed && (
          <Button
            label={t("Try again", "重试")}
            onPress={() => void queries.refetchQueries({ predicate: isOutdated }, { cancelRefetch: false })}
          />
        )}
      </Notice>
    </div>
  );
}
