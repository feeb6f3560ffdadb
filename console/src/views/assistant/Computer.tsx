import { Pencil } from "lucide-react";
import { api } from "../../api/client";
import { useGet } from "../../api/queries";
import { useRights } from "../../api/rights";
import type { Got } from "../../api/types";
import { t } from "../../language";
import { Badge } from "../../ui/Badge";
import { Copyable } from "../../ui/Button";
import { FormButton } from "../../ui/Dialogs";
import { Figures, Section } from "../../ui/Page";
import { Loaded } from "../../ui/States";

type Policy = Got<"/v1/runner-policy">;

const LABELS = {
  write: t("Writing files", "写入文件"),
  exec: t("Running commands", "执行命令"),
  allow_the_like: t("One confirmation for the like", "一次确认同类操作"),
  deny_paths: t("Denied paths", "禁止的路径"),
  deny_commands: t("Denied commands", "禁止的命令"),
};
const SWITCHES = ["write", "exec", "allow_the_like"] as const;
const LISTS = ["deny_paths", "deny_commands"] as const;

const allowed = (is?: boolean) => (is ? t("Allowed", "允许") : t("Off", "关闭"));

function EditPolicy({ was }: { was: Policy }) {
  return (
    <FormButton<Policy>
      icon={Pencil}
      label={t("Edit", "编辑")}
      submit={(body) => api.PUT("/v1/runner-policy", { body })}
      fields={[
        ...SWITCHES.map((name) => ({ name, label: LABELS[name], kind: "check" as const, initial: was[name] })),
        ...LISTS.map((name) => ({
          name,
          label: LABELS[name],
          kind: "list" as const,
          optional: true,
          initial: was[name],
        })),
      ]}
    />
  );
}

export function Computer() {
  const runner = useGet("/v1/runner", {}, { every: 3000 });
  const policy = useGet("/v1/runner-policy");
  const { administers } = useRights();
  return (
    <>
      <Section
        title={t("Your runner", "您的本地执行器")}
        text={t(
          "It offers folders on your computer to your own agents. Each write and command is confirmed there.",
          "向您自己的智能体开放本机文件夹。每次写入和命令都需在本机确认。",
        )}
      >
        <Copyable text={`JURAT_URL=${location.origin} JURAT_TOKEN=KEY jurat runner --allow FOLDER`} />
        <Loaded query={runner}>
          {(it) =>
            it && (
              <Figures
                of={[
                  [
                    it.computer,
                    <Badge tone={it.online ? "good" : "plain"}>
                      {it.online ? t("Online", "在线") : t("Offline", "离线")}
                    </Badge>,
                  ],
                  [LABELS.write, allowed(it.write)],
                  [LABELS.exec, it.exec && !it.confined ? t("Unconfined", "未隔离") : allowed(it.exec)],
                ]}
              />
            )
          }
        </Loaded>
      </Section>
      <Loaded query={policy}>
        {(it) => (
          <Section
            title={t("The organisation's limits", "组织的限制")}
            actions={administers && <EditPolicy was={it} />}
          >
            <Figures of={SWITCHES.map((name) => [LABELS[name], allowed(it[name])])} />
            {LISTS.filter((name) => it[name]?.length).map((name) => (
              <p key={name}>
                {LABELS[name]}: <code>{it[name]?.join(", ")}</code>
              </p>
            ))}
          </Section>
        )}
      </Loaded>
    </>
  );
}
