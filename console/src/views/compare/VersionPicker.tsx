import { useState } from "react";
import { useAll, useGet } from "../../api/queries";
import { t } from "../../language";
import { moment } from "../../ui/format";
import { Pick } from "../../ui/Inputs";
import { Loading } from "../../ui/States";

/** In place of an earlier version: the later one itself, with its tracked changes rejected. */
export const REJECTED = "rejected";
const OWN: [string, string] = [REJECTED, t("The later draft, with its tracked changes rejected")];

/** Chooses a collection, a document and one of its versions. */
export function VersionPicker({
  side,
  value,
  within,
  onChange,
}: {
  side: "old" | "new";
  value: string;
  within: string;
  onChange: (version: string) => void;
}) {
  const title = side === "old" ? t("Earlier draft") : t("Later draft");
  const isVersion = !!value && value !== REJECTED;
  const { data: chosen, isLoading } = useGet(
    "/v1/versions/{version}",
    { path: { version: value } },
    { enabled: isVersion },
  );
  const collections = useAll("/v1/collections").items.map((it) => it.name);
  const [browsed, browse] = useState(within);
  const collection = chosen?.collection ?? (browsed || collections[0] || "");
  const name = chosen?.document ?? "";
  const documents = useAll(
    "/v1/collections/{collection}/documents",
    { path: { collection }, query: { limit: 1000 } },
    { enabled: !!collection },
  ).items;
  const versions = useAll(
    "/v1/collections/{collection}/history/{name}",
    { path: { collection, name } },
    { enabled: !!name },
  ).items;

  // Until the version is known, the pickers would show some other collection, and no document.
  if (isLoading && !browsed) {
    return (
      <fieldset className="card">
        <legend>{title}</legend>
        <Loading />
      </fieldset>
    );
  }
  return (
    <fieldset className="card">
      <legend>{title}</legend>
      <Pick
        label={`${title}: ${t("collection")}`}
        value={collection}
        options={collections}
        onChange={(it) => {
          browse(it);
          onChange("");
        }}
      />
      <Pick
        label={`${title}: ${t("document")}`}
        value={value === REJECTED ? value : (documents.find((it) => it.document === name)?.version_id ?? "")}
        options={[
          ["", t("Choose a document…")],
          ...(side === "old" ? [OWN] : []),
          ...documents.map((it): [string, string] => [it.version_id, it.document]),
        ]}
        onChange={(it) => {
          browse(collection);
          onChange(it);
        }}
      />
      {versions.length > 1 && (
        <Pick
          label={`${title}: ${t("version")}`}
          value={value}
          options={versions.map((it): [string, string] => [
            it.version_id,
            `${t("Version {version}", { version: it.version })} · ${moment(it.uploaded_at)}`,
          ])}
          onChange={onChange}
        />
      )}
    </fieldset>
  );
}
