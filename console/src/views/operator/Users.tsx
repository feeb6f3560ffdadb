import { api } from "../../api/client";
import { usePages } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { t } from "../../language";
import { Badge } from "../../ui/Badge";
import { FormButton } from "../../ui/Dialogs";
import { Table } from "../../ui/Table";

export function Users() {
  const users = usePages("/v1/operator/users");
  return (
    <Table
      pages={users}
      by={(it) => it.id}
      empty=""
      columns={[
        [
          t("User", "用户"),
          (it) => (
            <>
              {it.user} {it.operator && <Badge tone="busy">{t("Operator", "运营者")}</Badge>}{" "}
              {it.disabled && <Badge tone="bad">{t("Disabled", "已禁用")}</Badge>}
            </>
          ),
        ],
        [t("Made by", "来源"), (it) => (it.signed_up ? t("Signing up", "自行注册") : t("The command line", "命令行"))],
        [
          "",
          ({ user, operator, disabled }) => (
            <FormButton<Schemas["UserChange"]>
              label={t("Change", "更改")}
              title={user}
              submit={(body) => api.PATCH("/v1/operator/users/{user}", { params: { path: { user } }, body })}
              fields={[
                { name: "operator", label: t("Operates the platform", "平台运营者"), kind: "check", initial: operator },
                {
                  name: "disabled",
                  label: t("Disabled", "禁用"),
                  kind: "check",
                  initial: disabled,
                  hint: t("Their logins, keys and runs all stop.", "其登录、密钥和运行都将停止。"),
                },
              ]}
            />
          ),
        ],
      ]}
    />
  );
}
