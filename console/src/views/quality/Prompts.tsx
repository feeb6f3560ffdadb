import { Pencil, Undo2 } from "lucide-react";
import { useState } from "react";
import { api, bodyOf } from "../../api/client";
import { useAll, useGet } from "../../api/queries";
import { useRights } from "../../api/rights";
import type { Schemas } from "../../api/types";
import { t } from "../../language";
import { Badge } from "../../ui/Badge";
import { Act } from "../../ui/Button";
import { Change } from "../../ui/Change";
import { FormButton } from "../../ui/Dialogs";
import { moment } from "../../ui/format";
import { useParam } from "../../ui/hooks";
import { Pick } from "../../ui/Inputs";
import { Code, Section } from "../../ui/Page";
import { Loaded } from "../../ui/States";
import { Rows } from "../../ui/Table";

const useWording = (name: string, version = "") =>
  useGet("/v1/prompts/{name}/versions/{version}", { path: { name, version } }, { enabled: !!version });

function Prompt({ prompt: { name, active, versions } }: { prompt: Schemas["Prompt"] }) {
  const { administers } = useRights();
  const params = { path: { name } };
  const [inUse = "default"] = Object.entries(active).toSorted((a, b) => b[1] - a[1])[0] ?? [];
  const [compared, compare] = useState<string>();
  const now = useWording(name, inUse);
  const other = useWording(name, compared === inUse ? "" : compared).data;
  const activate = (version: string) => api.POST("/v1/prompts/{name}/activate", { params, body: { version } });
  const save = async (body: Schemas["PromptText"]) =>
    activate((await bodyOf(api.POST("/v1/prompts/{name}/versions", { params, body }))).version);
  const actions = administers && now.data && (
    <>
      {versions.length > 1 && (
        <Act
          icon={Undo2}
          label={t("Roll back", "回滚")}
          done={t("Rolled back", "已回滚")}
          act={() => api.POST("/v1/prompts/{name}/rollback", { params })}
        />
      )}
      <FormButton
        wide
        look="primary"
        icon={Pencil}
        label={t("Edit", "编辑")}
        verb={t("Save and use", "保存并启用")}
        fields={[{ name: "text", label: name, kind: "code", initial: now.data.text }]}
        submit={save}
      />
    </>
  );
  return (
    <Section title={name} actions={actions}>
      <Loaded query={now}>
        {({ text }) =>
          other ? (
            <Change
              before={other.text}
              after={text}
              headings={[other.version, t(`${inUse}, in use`, `${inUse}（使用中）`)]}
            />
          ) : (
            <Code>{text}</Code>
          )
        }
      </Loaded>
      <Rows
        items={versions}
        by={(it) => it.version}
        empty=""
        columns={[
          [
            t("Version", "版本"),
            ({ version }) => (
              <>
                {version}{" "}
                {!!active[version] && (
                  <Badge tone="good">
                    {t("In use", "使用中")} {active[version] < 100 && `${active[version]}%`}
                  </Badge>
                )}
              </>
            ),
          ],
          [t("Saved", "保存时间"), (it) => moment(it.created_at) || t("Comes with Jurat", "内置")],
          [
            "",
            ({ version }) =>
              version !== inUse && (
                <>
                  <button
                    className="button"
                    aria-pressed={version === compared}
                    onClick={() => compare(version === compared ? undefined : version)}
                  >
                    {t("Compare", "对比")}
                  </button>
                  {administers && <Act label={t("Use", "启用")} act={() => activate(version)} />}
                </>
              ),
          ],
        ]}
      />
    </Section>
  );
}

export function Prompts() {
  const prompts = useAll("/v1/prompts");
  const [name, setName] = useParam("prompt");
  const prompt = prompts.items.find((it) => it.name === name) ?? prompts.items[0];
  return (
    <Loaded query={prompts}>
      {() =>
        prompt && (
          <>
            <div className="row">
              <Pick
                label={t("Prompt", "提示词")}
                value={prompt.name}
                options={prompts.items.map((it) => it.name)}
                onChange={setName}
              />
              <span className="muted">
                {t("What chat models are told, in this organisation.", "本组织中对话模型收到的指令。")}
              </span>
            </div>
            <Prompt key={prompt.name} prompt={prompt} />
          </>
        )
      }
    </Loaded>
  );
}
