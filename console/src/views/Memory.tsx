import { Brain, Pencil, Plus } from "lucide-react";
import { Link } from "react-router";
import { api } from "../api/client";
import { usePages } from "../api/queries";
import type { Schemas } from "../api/types";
import { t } from "../language";
import { Badge } from "../ui/Badge";
import { Dialog, FormButton, Opens, Remove } from "../ui/Dialogs";
import type { Field } from "../ui/Form";
import { moment, percent } from "../ui/format";
import { Page, Section } from "../ui/Page";
import { Empty } from "../ui/States";
import { Table } from "../ui/Table";

type Note = Schemas["NewFact"];

const ORIGINS = { user: t("You", "您本人"), tool: t("An agent", "智能体"), consolidation: t("A conversation", "对话") };
const fieldsOf = (was?: Note): Field<Note>[] => [
  { name: "text", label: t("What to remember", "要记住的内容"), kind: "area", initial: was?.text },
  {
    name: "importance",
    label: t("Importance, from 0 to 1", "重要度（0 到 1）"),
    kind: "number",
    optional: true,
    initial: was?.importance,
  },
];

function Turns({ name }: { name: string }) {
  const turns = usePages("/v1/sessions/{name}", { path: { name } });
  return (
    <Table
      pages={turns}
      by={(it) => it.run_id}
      empty={t("No turns", "没有对话")}
      columns={[
        [t("Question", "问题"), (it) => it.question],
        [t("Answer", "回答"), (it) => <span className="wrapped">{it.answer}</span>],
      ]}
    />
  );
}

export default function Memory() {
  const facts = usePages("/v1/memories");
  const sessions = usePages("/v1/sessions");
  const gone = t("It cannot be brought back.", "删除后无法恢复。");
  return (
    <Page
      title={t("Memory", "记忆")}
      actions={
        <FormButton
          look="primary"
          icon={Plus}
          label={t("Add a fact", "添加记忆")}
          fields={fieldsOf()}
          submit={(body) => api.POST("/v1/memories", { body })}
        />
      }
    >
      <Section
        title={t("Facts", "记忆内容")}
        text={t(
          "What agents may recall about you. An admitted finding always wins over a memory.",
          "智能体可调用的、关于您的信息。已采纳的结论始终优先于记忆。",
        )}
        actions={
          facts.items.length > 0 && (
            <Remove
              bare={false}
              verb={t("Forget all", "全部忘记")}
              what=""
              text={gone}
              act={() => api.DELETE("/v1/memories")}
            />
          )
        }
      >
        <Table
          pages={facts}
          by={(it) => it.id}
          empty={<Empty icon={Brain} title={t("Nothing is remembered", "还没有任何记忆")} />}
          columns={[
            [
              t("Fact", "内容"),
              (it) => (
                <>
                  {it.text} {it.untrusted && <Badge tone="warn">{t("From outside text", "来自外部文本")}</Badge>}
                </>
              ),
            ],
            [
              t("From", "来源"),
              (it) => (it.runs[0] ? <Link to={`/runs/${it.runs[0]}`}>{ORIGINS[it.origin]}</Link> : ORIGINS[it.origin]),
            ],
            [t("Importance", "重要度"), (it) => percent(it.importance), "number"],
            [t("Changed", "修改时间"), (it) => moment(it.updated_at), "tight"],
            [
              "",
              (it) => {
                const params = { path: { memory: it.id } };
                return (
                  <>
                    <FormButton
                      bare
                      icon={Pencil}
                      label={t("Edit", "编辑")}
                      fields={fieldsOf(it)}
                      submit={(body) => api.PUT("/v1/memories/{memory}", { params, body })}
                    />
                    <Remove
                      what={t("this fact", "此记忆")}
                      text={it.text}
                      act={() => api.DELETE("/v1/memories/{memory}", { params })}
                    />
                  </>
                );
              },
            ],
          ]}
        />
      </Section>
      <Section title={t("Conversations", "会话")}>
        <Table
          pages={sessions}
          by={(it) => it.name}
          empty={t("No conversations with agents", "还没有与智能体的会话")}
          columns={[
            [t("Name", "名称"), (it) => it.name],
            [t("Turns", "轮数"), (it) => it.turns, "number"],
            [
              "",
              ({ name }) => (
                <>
                  <Opens label={t("Read", "查看")}>
                    {(close) => (
                      <Dialog wide title={name} close={close}>
                        <Turns name={name} />
                      </Dialog>
                    )}
                  </Opens>
                  <Remove
                    what={name}
                    text={gone}
                    act={() => api.DELETE("/v1/sessions/{name}", { params: { path: { name } } })}
                  />
                </>
              ),
            ],
          ]}
        />
      </Section>
    </Page>
  );
}
