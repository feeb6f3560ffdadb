import { Plus } from "lucide-react";
import { api, bodyOf } from "../../api/client";
import { useAll, usePages } from "../../api/queries";
import { useRights } from "../../api/rights";
import type { Schemas } from "../../api/types";
import { counted, t } from "../../language";
import { State } from "../../ui/Badge";
import { FormButton, NAME, Remove } from "../../ui/Dialogs";
import { moment } from "../../ui/format";
import { Section } from "../../ui/Page";
import { Notice } from "../../ui/States";
import { type Column, Rows, Table } from "../../ui/Table";
import { AddTool, EditTool, HEADERS } from "./ToolForms";

const IN_USE = t("Agents that use it will fail.", "使用它的智能体将无法运行。");

async function connect({ name, ...body }: Schemas["ServerAddress"] & { name: string }) {
  const { tools, skipped } = await bodyOf(api.PUT("/v1/mcp-servers/{name}", { params: { path: { name } }, body }));
  return (
    <Notice>
      {t(
        `It has ${counted(tools.length, "tool", "")}. One that is new or has changed is high-risk until you edit its class.`,
        `共 ${tools.length} 个工具。新增或有变更的工具在您修改其类别之前均按高风险处理。`,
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

function Servers() {
  const servers = usePages("/v1/mcp-servers");
  return (
    <Section
      title={t("MCP servers", "MCP 服务器")}
      actions={
        <FormButton
          icon={Plus}
          label={t("Connect a server", "连接服务器")}
          verb={t("Connect", "连接")}
          submit={connect}
          fields={[
            { ...NAME, hint: t("The same name again follows its changes.", "再次使用同一名称可同步其变更。") },
            { name: "url", label: t("Address", "地址"), kind: "url" },
            HEADERS,
          ]}
        />
      }
    >
      <Table
        pages={servers}
        by={(it) => it.name}
        empty={t("None", "暂无")}
        columns={[
          [
            t("Server", "服务器"),
            (it) => (
              <>
                {it.name}
                <small>{it.url}</small>
              </>
            ),
          ],
          [t("Tools", "工具数"), (it) => it.tools, "number"],
          [
            "",
            ({ name }) => (
              <Remove
                what={name}
                text={IN_USE}
                act={() => api.DELETE("/v1/mcp-servers/{name}", { params: { path: { name } } })}
              />
            ),
          ],
        ]}
      />
    </Section>
  );
}

function Secrets() {
  const secrets = usePages("/v1/secrets");
  const store = ({ name, value }: { name: string; value: string }) =>
    api.PUT("/v1/secrets/{name}", { params: { path: { name } }, body: { value } });
  return (
    <Section
      title={t("Secrets", "密钥")}
      text={t("Tools refer to them by name. They are never shown again.", "工具按名称引用，保存后不再显示。")}
      actions={
        <FormButton
          icon={Plus}
          label={t("Store a secret", "保存密钥")}
          submit={store}
          fields={[NAME, { name: "value", label: t("Value", "值"), kind: "new-password" }]}
        />
      }
    >
      <Table
        pages={secrets}
        by={(it) => it.name}
        empty={t("None", "暂无")}
        columns={[
          [t("Name", "名称"), (it) => it.name],
          [t("Changed", "修改时间"), (it) => moment(it.updated_at), "tight"],
          [
            "",
            ({ name }) => (
              <Remove
                what={name}
                text={IN_USE}
                act={() => api.DELETE("/v1/secrets/{name}", { params: { path: { name } } })}
              />
            ),
          ],
        ]}
      />
    </Section>
  );
}

const COLUMNS: Column<Schemas["ToolSpec"]>[] = [
  [
    t("Tool", "工具"),
    (it) => (
      <>
        <span className="mono">{it.name}</span>
        <small className="clipped" title={it.description}>
          {it.description}
        </small>
      </>
    ),
  ],
  [t("Class", "类别"), (it) => <State of={it.effect_class} />],
  [t("Guarantee", "执行保证"), (it) => <State of={it.guarantee} />],
];

export function Tools() {
  const { administers } = useRights();
  const tools = useAll("/v1/tools");
  return (
    <>
      <Section
        title={t("Tools", "工具")}
        text={t("What agents can call, and what delivers reports.", "智能体可调用的工具，也用于交付报告。")}
        actions={administers && <AddTool />}
      >
        <Table
          pages={{ ...tools, items: tools.items.filter((it) => !it.built_in) }}
          by={(it) => it.name}
          empty={t("None of your own yet", "还没有自定义工具")}
          columns={[
            ...COLUMNS,
            administers && [
              "",
              ({ name }) => (
                <>
                  <EditTool name={name} />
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
          <Secrets />
        </>
      )}
      {tools.isSuccess && (
        <Section title={t("Built in", "内置工具")}>
          <Rows items={tools.items.filter((it) => it.built_in)} by={(it) => it.name} empty="" columns={COLUMNS} />
        </Section>
      )}
    </>
  );
}
