import { Download } from "lucide-react";
import { useState } from "react";
import { download } from "../../api/client";
import { useAll, usePages } from "../../api/queries";
import { t } from "../../language";
import { Act } from "../../ui/Button";
import { moment, shortId } from "../../ui/format";
import { useSettled } from "../../ui/hooks";
import { Search } from "../../ui/Inputs";
import { Section } from "../../ui/Page";
import { Table } from "../../ui/Table";

const detailOf = (detail: object) =>
  Object.entries(detail)
    .map(([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`)
    .join(" · ");

export function Audit() {
  const [typed, setTyped] = useState("");
  const entries = usePages(
    "/v1/audit",
    { query: { event: useSettled(typed.trim()) || undefined, limit: 50 } },
    { steady: true },
  );
  const names = new Map(useAll("/v1/members").items.map((it) => [it.id, it.user]));
  return (
    <Section
      title={t("Audit log", "审计日志")}
      text={t(
        "It is chained and signed. “jurat audit verify” checks an export.",
        "日志经过链式签名，可用“jurat audit verify”校验导出文件。",
      )}
      actions={
        entries.data && (
          <>
            <Search label={t("Event, such as matter", "事件，如 matter")} value={typed} onChange={setTyped} />
            <Act icon={Download} label={t("Export", "导出")} act={() => download("/v1/audit/export", "audit.jsonl")} />
          </>
        )
      }
    >
      <Table
        pages={entries}
        by={(it) => it.id}
        empty={t("No such events", "没有匹配的事件")}
        columns={[
          [t("When", "时间"), (it) => moment(it.at), "tight"],
          [
            t("Event", "事件"),
            (it) => (
              <>
                <span className="mono">{it.event}</span>
                <small className="clipped" title={detailOf(it.detail)}>
                  {detailOf(it.detail)}
                </small>
              </>
            ),
          ],
          [t("By", "操作人"), (it) => (it.actor ? (names.get(it.actor) ?? shortId(it.actor)) : "Jurat")],
          [
            t("Subject", "对象"),
            (it) => <span title={it.subject}>{names.get(it.subject) ?? shortId(it.subject)}</span>,
          ],
        ]}
      />
    </Section>
  );
}
