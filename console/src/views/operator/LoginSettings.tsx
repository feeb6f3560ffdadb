import { api } from "../../api/client";
import { useGet } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { t } from "../../language";
import { Act } from "../../ui/Button";
import { Section } from "../../ui/Page";
import { Loaded } from "../../ui/States";
import { Connection, secret } from "./Connection";

const change = (body: Schemas["LoginSettings"]) => api.PATCH("/v1/operator/login-settings", { body });

export function LoginSettings() {
  const settings = useGet("/v1/operator/login-settings");
  return (
    <Loaded query={settings}>
      {({ signup, oidc, wechat }) => (
        <>
          <Section
            title={signup ? t("Sign-up is open", "注册已开放") : t("Sign-up needs an invitation", "注册需要邀请")}
            text={t(
              "With open sign-up, anyone who reaches this address gets a tenant of their own.",
              "开放注册后，任何能访问此地址的人都可获得自己的租户。",
            )}
            actions={
              <Act
                label={signup ? t("Close sign-up", "关闭注册") : t("Open sign-up", "开放注册")}
                act={() => change({ signup: !signup })}
              />
            }
          />
          <div className="cards">
            <Connection<Schemas["Oidc"]>
              title={t("Single sign-on", "单点登录")}
              text={t("Through any OpenID Connect provider.", "支持任何 OpenID Connect 提供方。")}
              now={oidc}
              save={(oidc) => change({ oidc })}
              fields={[
                { name: "issuer", label: "Issuer", kind: "url" },
                { name: "client_id", label: "Client ID" },
                secret("client_secret", "Client secret"),
                { name: "redirect_uri", label: "Redirect URI", kind: "url", initial: `${location.origin}/` },
                {
                  name: "signup",
                  label: t("Everyone whom the provider knows may sign up", "该提供方的所有用户均可注册"),
                  kind: "check",
                },
              ]}
            />
            <Connection<Schemas["WeChat"]>
              title={t("WeChat", "微信")}
              text={
                t(
                  "Set the official account's server address, in safe mode, to ",
                  "请以安全模式将公众号服务器地址设为 ",
                ) + `${location.origin}/v1/auth/wechat/events`
              }
              now={wechat}
              save={(wechat) => change({ wechat })}
              fields={[
                { name: "appid", label: "AppID" },
                secret("secret", "AppSecret"),
                secret("token", "Token"),
                secret("encoding_aes_key", "EncodingAESKey"),
              ]}
            />
          </div>
        </>
      )}
    </Loaded>
  );
}
