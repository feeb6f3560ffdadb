import { useNavigate } from "react-router";
import { api } from "../../api/client";
import type { Schemas } from "../../api/types";
import { t } from "../../language";
import { Form } from "../../ui/Form";
import { toast } from "../../ui/Toasts";
import { EMAIL, Entry, NEW_PASSWORD } from "./Entry";

export default function Reset() {
  const navigate = useNavigate();
  async function ask(body: Schemas["Forgotten"]) {
    await api.POST("/v1/auth/resets", { body });
    toast(t("If there is such an account, a token is on its way.", "如该账户存在，令牌已发出。"));
  }
  async function set(body: Schemas["NewPassword"]) {
    await api.POST("/v1/auth/password", { body });
    toast(t("Your password is set. Sign in with it.", "密码已设置，请登录。"));
    await navigate("/login");
  }
  return (
    <Entry title={t("Reset your password", "重置密码")}>
      <Form verb={t("Mail me a token", "发送令牌")} fields={[EMAIL]} submit={ask} />
      <hr />
      <Form
        focus={false}
        verb={t("Set password", "设置密码")}
        fields={[
          {
            name: "token",
            label: t("Token", "令牌"),
            hint: t("From the mail, or from your operator.", "来自邮件或平台运营者。"),
          },
          NEW_PASSWORD,
          {
            name: "keep_keys",
            label: t("Keep my API keys and invitations", "保留我的 API 密钥和邀请"),
            kind: "check",
            hint: t("Only if you are sure that nobody else has had this account.", "仅在确信无人使用过此账户时勾选。"),
          },
        ]}
        submit={set}
      />
    </Entry>
  );
}
