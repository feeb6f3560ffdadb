import { Shield } from "lucide-react";
import { api } from "../../api/client";
import { usePages } from "../../api/queries";
import { useRights } from "../../api/rights";
import { t } from "../../language";
import { Badge } from "../../ui/Badge";
import { Remove } from "../../ui/Dialogs";
import { moment } from "../../ui/format";
import { Section } from "../../ui/Page";
import { Empty } from "../../ui/States";
import { Table } from "../../ui/Table";

const KINDS: Record<string, string> = {
  hold: t("Legal hold", "法律保全"),
  retention: t("Retention", "保留期"),
  citation: t("Cited in a report", "被报告引用"),
};

function Purges() {
  const purges = usePages("/v1/purges", {}, { every: 10_000 });
  return (
    <Section title={t("Purges", "清除记录")}>
      <Table
        pages={purges}
        by={(it) => it.id}
        empty={t("None", "暂无")}
        columns={[
          [t("Reason", "理由"), (it) => it.reason],
          [t("By", "操作人"), (it) => it.author],
          [
            t("State", "状态"),
            (it) => (
              <>
                <Badge tone={it.done ? "good" : "warn"}>
                  {it.done ? t("Done", "已完成") : t("Under way", "进行中")}
                </Badge>
                <small>{it.waiting_for}</small>
              </>
            ),
          ],
          [t("Ordered", "时间"), (it) => moment(it.created_at), "tight"],
        ]}
      />
    </Section>
  );
}

export function Holds() {
  const { administers } = useRights();
  const pins = usePages("/v1/pins");
  return (
    <>
      <Section
        title={t("Holds", "保全")}
        text={t(
          "These versions outlive their document's deletion. Place a hold from a document's versions in the library.",
          "这些版本在文档删除后仍会保留。可在文档库的文档版本中设置保全。",
        )}
      >
        <Table
          pages={pins}
          by={(it) => it.version_id + it.kind + it.name}
          empty={<Empty icon={Shield} title={t("Nothing is held", "没有保全的文档")} />}
          columns={[
            [t("Document", "文档"), (it) => it.document],
            [
              t("Why", "原因"),
              (it) => (
                <>
                  {KINDS[it.kind] ?? it.kind}
                  {it.kind === "hold" && `: ${it.name}`}
                  <small>{it.reason}</small>
                </>
              ),
            ],
            [t("Since", "起始"), (it) => moment(it.created_at), "tight"],
            [t("Until", "截止"), (it) => moment(it.until) || "—", "tight"],
            administers && [
              "",
              ({ kind, name, version_id: version }) =>
                kind === "hold" && (
                  <Remove
                    verb={t("Release", "解除")}
                    what={name}
                    text={t(
                      "If its document is deleted, this version is then purged.",
                      "若文档已删除，该版本随后将被清除。",
                    )}
                    act={() =>
                      api.DELETE("/v1/versions/{version}/holds/{name}", { params: { path: { version, name } } })
                    }
                  />
                ),
            ],
          ]}
        />
      </Section>
      {administers && <Purges />}
    </>
  );
}
