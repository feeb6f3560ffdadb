import { Brain, Pencil, Plus } from "lucide-react";
import { Link } from "react-router";
import { api } from "../api/client";
import { usePages } from "../api/queries";
import { useRights } from "../api/rights";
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

const ORIGINS = { user: t("You"), tool: t("An agent"), consolidation: t("A conversation") };
const fieldsOf = (was?: Note): Field<Note>[] => [
  { name: "text", label: t("What to remember"), kind: "area", initial: was?.text },
  {
    name: "importance",
    label: t("Importance, from 0 to 1"),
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
      empty={t("No turns")}
      columns={[
        [t("Question"), (it) => it.question],
        [t("Answer"), (it) => <span className="wrapped">{it.answer}</span>],
      ]}
    />
  );
}

export default function Memory() {
  const { builds } = useRights();
  const facts = usePages("/v1/memories");
  const sessions = usePages("/v1/sessions");
  const gone = t("It cannot be brought back.");
  return (
    <Page
      title={t("Memory")}
      actions={
        builds && (
          <FormButton
            look="primary"
            icon={Plus}
            label={t("Add a fact")}
            fields={fieldsOf()}
            submit={(body) => api.POST("/v1/memories", { body })}
          />
        )
      }
    >
      <Section
        title={t("Facts")}
        text={t("What agents may recall about you. An admitted finding always wins over a memory.")}
        actions={
          facts.items.length > 0 && (
            <Remove bare={false} verb={t("Forget all")} what="" text={gone} act={() => api.DELETE("/v1/memories")} />
          )
        }
      >
        <Table
          pages={facts}
          by={(it) => it.id}
          empty={<Empty icon={Brain} title={t("Nothing is remembered")} />}
          columns={[
            [
              t("Fact"),
              (it) => (
                <>
                  {it.text} {it.untrusted && <Badge tone="warn">{t("From outside text")}</Badge>}
                </>
              ),
            ],
            [
              t("From"),
              (it) => (it.runs[0] ? <Link to={`/runs/${it.runs[0]}`}>{ORIGINS[it.origin]}</Link> : ORIGINS[it.origin]),
            ],
            [t("Importance"), (it) => percent(it.importance), "number"],
            [t("Changed"), (it) => moment(it.updated_at), "tight"],
            [
              "",
              (it) => {
                const params = { path: { memory: it.id } };
                return (
                  <>
                    {builds && (
                      <FormButton
                        bare
                        icon={Pencil}
                        label={t("Edit")}
                        fields={fieldsOf(it)}
                        submit={(body) => api.PUT("/v1/memories/{memory}", { params, body })}
                      />
                    )}
                    <Remove
                      what={t("this fact")}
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
      <Section title={t("Conversations")}>
        <Table
          pages={sessions}
          by={(it) => it.name}
          empty={t("No conversations with agents")}
          columns={[
            [t("Name"), (it) => it.name],
            [t("Turns"), (it) => it.turns, "number"],
            [
              "",
              ({ name }) => (
                <>
                  <Opens label={t("Read", { context: "verb" })}>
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
