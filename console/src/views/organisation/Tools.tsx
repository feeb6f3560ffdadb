import { Pencil, Plus } from "lucide-react";
import { api, bodyOf } from "../../api/client";
import { fieldProblem } from "../../api/problems";
import { useAll, useGet, usePages } from "../../api/queries";
import { useRights } from "../../api/rights";
import type { Schemas } from "../../api/types";
import { t } from "../../language";
import { Rename } from "../../shell/Rename";
import { State } from "../../ui/Badge";
import { FormButton, NAME, Remove } from "../../ui/Dialogs";
import { moment } from "../../ui/format";
import { Section } from "../../ui/Page";
import { Notice } from "../../ui/States";
import { type Column, Rows, Table } from "../../ui/Table";
import { DataSources } from "./DataSources";
import { AddTool, EditTool, HEADERS } from "./ToolForms";

const VALUE = { name: "value", label: t("Value"), kind: "new-password" } as const;
const IN_USE = t("Agents that use it will fail.");

async function connect(name: string, body: Schemas["ServerAddress"]) {
  const { tools, skipped } = await bodyOf(api.PUT("/v1/mcp-servers/{name}", { params: { path: { name } }, body }));
  return (
    <Notice>
      {t(
        "It has {count, plural, one {# tool} other {# tools}}. One that is new or has changed is high-risk until you edit its class.",
        { count: tools.length },
      )}
      <ul>
        {Object.entries(skipped).map(([tool, why]) => (
          <li key={tool}>
            {tool}: {why}
          </li>
        ))}
      </ul>
    </Notice>
  );
}

function ServerForm({ was, taken = [] }: { was?: Schemas["McpServer"]; taken?: string[] }) {
  async function save({ name = was?.name ?? "", ...address }: Schemas["ServerAddress"] & { name?: string }) {
    if (taken.includes(name)) throw fieldProblem("name", t("There is a server of that name already."));
    return connect(name, address);
  }
  return (
    <FormButton
      bare={!!was}
      icon={was ? Pencil : Plus}
      label={was ? t("Edit or refresh {name}", { name: was.name }) : t("Connect a server")}
      verb={t("Connect")}
      submit={save}
      fields={[
        !was && NAME,
        { name: "url", label: t("Address"), kind: "url", initial: was?.url },
        { ...HEADERS, initial: was?.headers },
      ]}
    />
  );
}

function Servers() {
  const servers = usePages("/v1/mcp-servers");
  return (
    <Section title={t("MCP servers")} actions={<ServerForm taken={servers.items.map((it) => it.name)} />}>
      <Table
        pages={servers}
        by={(it) => it.name}
        empty={t("None", { context: "empty list" })}
        columns={[
          [
            t("Server"),
            (it) => (
              <>
                {it.name}
                <small className="breakable">{it.url}</small>
              </>
            ),
          ],
          [t("Tools", { context: "count" }), (it) => it.tools, "number"],
          [
            "",
            (it) => (
              <>
                <ServerForm was={it} />
                <Remove
                  what={it.name}
                  text={IN_USE}
                  act={() => api.DELETE("/v1/mcp-servers/{name}", { params: { path: { name: it.name } } })}
                />
              </>
            ),
          ],
        ]}
      />
    </Section>
  );
}

function Secrets() {
  const secrets = useAll("/v1/secrets");
  const store = (name: string, value: string) =>
    api.PUT("/v1/secrets/{name}", { params: { path: { name } }, body: { value } });
  async function add({ name, value }: { name: string; value: string }) {
    if (secrets.items.some((it) => it.name === name))
      throw fieldProblem("name", t("There is a secret of that name already."));
    await store(name, value);
  }
  return (
    <Section
      title={t("Secrets")}
      text={t("Tools refer to them by name. They are never shown again.")}
      actions={<FormButton icon={Plus} label={t("Store a secret")} submit={add} fields={[NAME, VALUE]} />}
    >
      <Table
        pages={secrets}
        by={(it) => it.name}
        empty={t("None", { context: "empty list" })}
        columns={[
          [t("Name"), (it) => it.name],
          [t("Changed"), (it) => moment(it.updated_at), "tight"],
          [
            "",
            ({ name }) => (
              <>
                <FormButton<{ value: string }>
                  bare
                  icon={Pencil}
                  label={t("New value for {name}", { name })}
                  fields={[VALUE]}
                  submit={({ value }) => store(name, value)}
                />
                <Rename
                  name={name}
                  hint={t("The tools that use it follow.")}
                  rename={(to) => api.PATCH("/v1/secrets/{name}", { params: { path: { name } }, body: { name: to } })}
                />
                <Remove
                  what={name}
                  text={t("Tools that use it will fail.")}
                  act={() => api.DELETE("/v1/secrets/{name}", { params: { path: { name } } })}
                />
              </>
            ),
          ],
        ]}
      />
    </Section>
  );
}

const COLUMNS: Column<Schemas["ToolSpec"]>[] = [
  [
    t("Tool"),
    (it) => (
      <>
        <span className="mono">{it.name}</span>
        <small className="clipped" title={it.description}>
          {it.description}
        </small>
      </>
    ),
  ],
  [t("Class"), (it) => <State of={it.effect_class} />],
  [t("Guarantee"), (it) => <State of={it.guarantee} />],
];

type Definition = Partial<
  Record<"name" | "kind" | "method" | "url" | "host" | "port" | "sender", string> & { approvers: string[] }
>;

function Destination({ tool: { kind, method, url, host, port, sender, approvers = [] } = {} }: { tool?: Definition }) {
  const address = kind === "smtp" ? `${sender} · ${host}:${port}` : [method, url].filter(Boolean).join(" ");
  return (
    <>
      <span className="breakable">{address}</span>
      {approvers.length > 0 && <small>{t("Approvers: ") + approvers.join(", ")}</small>}
    </>
  );
}

export function Tools() {
  const { administers } = useRights();
  const tools = useAll("/v1/tools");
  const definitions: Definition[] = useGet("/v1/tool-definitions", {}, { enabled: administers }).data?.items ?? [];
  const definitionOf = (name: string) => definitions.find((it) => it.name === name);
  return (
    <>
      <Section
        title={t("Tools")}
        text={t("What agents can call, and what delivers reports.")}
        actions={administers && <AddTool />}
      >
        <Table
          pages={{ ...tools, items: tools.items.filter((it) => !it.built_in) }}
          by={(it) => it.name}
          empty={t("None of your own yet")}
          columns={[
            ...COLUMNS,
            administers && [t("Address"), (it) => <Destination tool={definitionOf(it.name)} />],
            administers && [
              "",
              ({ name }) => (
                <>
                  <EditTool name={name} />
                  {definitionOf(name)?.kind !== "mcp" && (
                    <Rename
                      name={name}
                      hint={t("Saved agents follow. Programs must use the new name.")}
                      rename={(to) =>
                        api.PUT("/v1/tools/{name}/name", { params: { path: { name } }, body: { name: to } })
                      }
                    />
                  )}
                  <Remove
                    what={name}
                    text={IN_USE}
                    act={() => api.DELETE("/v1/tools/{name}", { params: { path: { name } } })}
                  />
                </>
              ),
            ],
          ]}
        />
      </Section>
      {administers && (
        <>
          <Servers />
          <DataSources />
          <Secrets />
        </>
      )}
      {tools.isSuccess && (
        <Section title={t("Built in")}>
          <Rows items={tools.items.filter((it) => it.built_in)} by={(it) => it.name} empty="" columns={COLUMNS} />
        </Section>
      )}
    </>
  );
}
