import { ShieldCheck } from "lucide-react";
import type { Schemas } from "../../api/types";
import { t } from "../../language";
import { Badge } from "../../ui/Badge";
import { moment } from "../../ui/format";
import { Empty } from "../../ui/States";
import { type Paged, Table } from "../../ui/Table";

export function GuardrailTable({ pages }: { pages: Paged<Schemas["GuardrailEvent"]> }) {
  return (
    <Table
      pages={pages}
      by={(it) => it.id}
      empty={<Empty icon={ShieldCheck} title={t("No events", "暂无事件")} />}
      columns={[
        [t("When", "时间"), (it) => moment(it.at), "tight"],
        [t("Rule", "规则"), (it) => it.rule],
        [t("From", "来源"), (it) => `${it.author} · ${it.source}`],
        [t("Severity", "严重度"), (it) => it.severity.toFixed(2), "number"],
        [
          t("Outcome", "处理"),
          (it) => (
            <Badge tone={it.blocked ? "bad" : "warn"}>
              {it.blocked ? t("Blocked", "已拦截") : t("Noted", "已记录")}
            </Badge>
          ),
        ],
      ]}
    />
  );
}
