import { useEffect, useState } from "react";
import { address } from "../../api/client";
import { refresh } from "../../api/queries";
import { eventsAt, pause } from "../../api/streams";
import { t } from "../../language";
import { duration } from "../../ui/format";
import { Progress } from "../../ui/States";

interface Said {
  total: number;
  pending: number;
  seconds_left: number | null;
}

/** Follows a collection's reading for as long as it is shown. */
export function Ingesting({ collection }: { collection: string }) {
  const [said, setSaid] = useState<Said>();
  useEffect(() => {
    const stop = new AbortController();
    const refreshing = setInterval(refresh, 3000);
    void (async () => {
      while (!stop.signal.aborted) {
        try {
          for await (const events of eventsAt(address`/v1/collections/${collection}/progress`, {
            signal: stop.signal,
          })) {
            if (events.length) setSaid(events.at(-1)?.data as Said);
          }
          await refresh();
        } catch {
          setSaid(undefined);
        }
        await pause(2000);
      }
    })();
    return () => {
      clearInterval(refreshing);
      stop.abort();
    };
  }, [collection]);

  if (!said) return <Progress label={t("Reading documents…", "正在读取文档…")} />;
  const done = said.total - said.pending;
  const left = said.seconds_left
    ? t(`, about ${duration(said.seconds_left)} left`, `，约剩 ${duration(said.seconds_left)}`)
    : "";
  return (
    <Progress
      done={done}
      total={done ? said.total : undefined}
      label={t(`Reading: ${done} of ${said.total}`, `正在读取：${done} / ${said.total}`) + left}
    />
  );
}
