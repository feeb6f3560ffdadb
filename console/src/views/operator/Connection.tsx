import { t } from "../../language";
import { Badge } from "../../ui/Badge";
import { FormButton, Remove } from "../../ui/Dialogs";
import type { Field } from "../../ui/Form";

export const secret = <Name extends string>(name: Name, label: string) =>
  ({ name, label, kind: "new-password" }) as const;

/** An outside service's settings. Its secrets are never shown, so a change gives them again. */
export function Connection<V extends object>({
  title,
  text,
  now,
  fields,
  save,
}: {
  title: string;
  text: string;
  now?: V | null;
  fields: Field<V>[];
  save: (settings: V | null) => Promise<unknown>;
}) {
  const isSecret = (field: Field<V>) => field.kind === "new-password" || field.kind === "code";
  const filled = fields.map((it) => (now && !isSecret(it) ? { ...it, initial: now[it.name] } : it));
  return (
    <div className="card stack">
      <div className="row spread">
        <h3>{title}</h3>
        <Badge tone={now ? "good" : "plain"}>{now ? t("On", "已启用") : t("Off", "未启用")}</Badge>
      </div>
      <p className="muted grow">{text}</p>
      <div className="row">
        <FormButton
          label={now ? t("Change", "更改") : t("Set up", "设置")}
          title={title}
          fields={filled}
          submit={(given) => save({ ...now, ...given })}
        />
        {now && (
          <Remove
            verb={t("Turn off", "停用")}
            what={title}
            text={t("Its secrets are deleted.", "其密钥将被删除。")}
            act={() => save(null)}
          />
        )}
      </div>
    </div>
  );
}
