import { Link } from "react-router";
import { api, bodyOf } from "../../api/client";
import { useGet } from "../../api/queries";
import { enter } from "../../api/session";
import type { Schemas } from "../../api/types";
import { t } from "../../language";
import { Form } from "../../ui/Form";
import { Notice } from "../../ui/States";
import { Entry } from "./Entry";
import { Services } from "./Services";

export default function Login() {
  const methods = useGet("/v1/auth/methods").data;
  return (
    <Entry title={t("Sign in", "登录")}>
      {methods?.needs_operator && (
        <Notice>
          {t("First time here? Open the link that “jurat up” printed.", "首次使用？请打开“jurat up”输出的链接。")}
        </Notice>
      )}
      <Form<Schemas["Credentials"]>
        verb={t("Sign in", "登录")}
        fields={[
          { name: "email", label: t("Email or user name", "邮箱或用户名") },
          { name: "password", label: t("Password", "密码"), kind: "password" },
        ]}
        submit={async (body) => enter(await bodyOf(api.POST("/v1/auth/login", { body })))}
      />
      <Services />
      <div className="row spread">
        <Link to="/reset">{t("Forgot your password?", "忘记密码？")}</Link>
        {(methods?.signup || methods?.needs_operator) && <Link to="/signup">{t("Create an account", "注册账户")}</Link>}
      </div>
    </Entry>
  );
}
