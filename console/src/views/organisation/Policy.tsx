import { useQuery } from "@tanstack/react-query";
import { Pencil } from "lucide-react";
import { useState } from "react";
import { api, fetched } from "../../api/client";
import { get, useGet, usePages } from "../../api/queries";
import { useRights } from "../../api/rights";
import type { Schemas } from "../../api/types";
import { t } from "../../language";
import { useFieldCheck } from "../../shell/Conflicts";
import { Badge } from "../../ui/Badge";
import { Change } from "../../ui/Change";
import { Dialog, FormDialog, Opens } from "../../ui/Dialogs";
import { moment } from "../../ui/format";
import { Code, Section } from "../../ui/Page";
import { Loaded } from "../../ui/States";
import { Table } from "../../ui/Table";

type Version = Schemas["PolicyVersion"];

const GUARDS = {
  rules: t("Check input against the rules"),
  model: t("Also have a model check input"),
};

const EXEMPT = t("Tools that may be sent a model's words without approval");

const LABELS = { rules: t("Rules, in Cedar"), exempt: EXEMPT, guards: t("Guardrails") };

type Typed = { rules?: string | null; guards?: string[]; exempt?: string[] | null };

const asTyped = ({ rules, guardrails, exempt_tools }: Version) => ({
  rules,
  exempt: exempt_tools,
  guards: Object.entries(guardrails)
    .filter(([, on]) => on)
    .map(([name]) => name),
});

function Editing({ of, close }: { of: Version; close: () => void }) {
  const [opened] = useState(asTyped(of));
  const check = useFieldCheck(opened, LABELS);
  // Rules that were not touched are left out, so that the default ones go on following each release.
  async function save(changes: Typed) {
    const { rules, guards, exempt } = changes;
    const now = await get("/v1/policy", {});
    await api.PUT("/v1/policy", {
      params: { query: { replaces: check(changes, { version: now.version, value: asTyped(now) }) } },
      body: {
        rules,
        guardrails: guards && { rules: guards.includes("rules"), model: guards.includes("model") },
        exempt_tools: exempt === null ? [] : exempt,
      },
    });
  }
  return (
    <FormDialog
      wide
      onlyChanges
      title={t("Edit the policy")}
      close={close}
      submit={save}
      fields={[
        {
          name: "rules",
          label: LABELS.rules,
          kind: "code",
          optional: true,
          initial: opened.rules,
          hint: t("Leave it empty for the default rules."),
        },
        {
          name: "exempt",
          label: EXEMPT,
          kind: "list",
          optional: true,
          initial: opened.exempt,
          hint: t("A sentence planted in a document could make a model send them its text."),
        },
        {
          name: "guards",
          label: LABELS.guards,
          kind: "checks",
          options: Object.entries(GUARDS),
          initial: opened.guards,
        },
      ]}
    />
  );
}

export function Policy() {
  const { managesPolicy } = useRights();
  const policy = useGet("/v1/policy");
  const versions = usePages("/v1/policy/versions");
  const schema = useQuery({
    queryKey: ["immutable", "policy"],
    queryFn: async () => (await fetched("/v1/policy/schema")).text(),
  });
  return (
    <Loaded query={policy}>
      {(now) => (
        <>
          <Section
            title={t("Policy")}
            text={t("It can only tighten what roles allow. A change applies at once, to waiting runs too.")}
            actions={
              managesPolicy && (
                <Opens look="primary" icon={Pencil} label={t("Edit")}>
                  {(close) => <Editing of={now} close={close} />}
                </Opens>
              )
            }
          >
            <Code>{now.rules}</Code>
            <div className="row">
              {(["rules", "model"] as const).map((it) => (
                <Badge key={it} tone={now.guardrails[it] ? "good" : "plain"}>
                  {GUARDS[it]}: {now.guardrails[it] ? t("on") : t("off")}
                </Badge>
              ))}
            </div>
            {!!now.exempt_tools?.length && (
              <p>
                {EXEMPT}: <span className="mono">{now.exempt_tools.join(", ")}</span>
              </p>
            )}
            <details>
              <summary>{t("What rules can refer to")}</summary>
              <Code>{schema.data}</Code>
            </details>
          </Section>
          <Section title={t("Versions")}>
            <Table
              pages={versions}
              by={(it) => it.version}
              empty={t("The default has not been changed")}
              columns={[
                [t("Version"), (it) => it.version],
                [t("By", { context: "changed by" }), (it) => it.author],
                [t("When"), (it) => moment(it.created_at)],
                [
                  "",
                  (it) =>
                    it.version !== now.version && (
                      <Opens label={t("Compare", { context: "versions of a setting" })}>
                        {(close) => (
                          <Dialog wide title={t("Version {version}", { version: it.version })} close={close}>
                            <Change before={it.rules} after={now.rules} />
                          </Dialog>
                        )}
                      </Opens>
                    ),
                ],
              ]}
            />
          </Section>
        </>
      )}
    </Loaded>
  );
}
