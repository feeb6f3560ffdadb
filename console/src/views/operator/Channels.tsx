import { api } from "../../api/client";
import { useGet } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { t } from "../../language";
import { FormButton } from "../../ui/Dialogs";
import { Section } from "../../ui/Page";
import { Loaded } from "../../ui/States";
import { Connection, secret } from "./Connection";

const change = (body: Schemas["BillingSettings"]) => api.PATCH("/v1/operator/billing-settings", { body });
const CALLBACKS = `${location.origin}/v1/billing/callbacks`;

export function Channels() {
  const settings = useGet("/v1/operator/billing-settings");
  return (
    <Loaded query={settings}>
      {({ enforced, seller, stripe, wechat }) => (
        <Section
          title={enforced ? t("Billing is on", "计费已启用") : t("Billing is off", "计费未启用")}
          text={t(
            "When it is on, a tenant needs credit to call a shared model that has a price.",
            "启用后，租户需有点数才能调用已定价的共享模型。",
          )}
          actions={
            <FormButton<Schemas["BillingSettings"]>
              label={t("Settings", "设置")}
              submit={(given) => change({ seller: "", ...given })}
              fields={[
                { name: "enforced", label: t("Charge tenants", "向租户计费"), kind: "check", initial: enforced },
                {
                  name: "seller",
                  label: t("The seller, as receipts name it", "收据上的销售方"),
                  kind: "area",
                  optional: true,
                  initial: seller,
                },
              ]}
            />
          }
        >
          <div className="cards">
            <Connection<Schemas["Stripe"]>
              title="Stripe"
              text={t("Send its checkout and refund events to ", "请将结账和退款事件发送至 ") + `${CALLBACKS}/stripe`}
              now={stripe}
              save={(stripe) => change({ stripe })}
              fields={[
                secret("api_key", t("API key", "API 密钥")),
                secret("webhook_secret", t("Webhook secret", "Webhook 密钥")),
                { name: "currency", label: t("Currency", "币种"), initial: "USD" },
                {
                  name: "return_url",
                  label: t("Where buyers return", "支付后返回地址"),
                  kind: "url",
                  initial: `${location.origin}/#/organisation/billing`,
                },
              ]}
            />
            <Connection<Schemas["WeChatPay"]>
              title={t("WeChat Pay", "微信支付")}
              text={t("Buyers scan a QR code, and pay in CNY.", "买家扫码，以人民币支付。")}
              now={wechat}
              save={(wechat) => change({ wechat })}
              fields={[
                { name: "appid", label: "AppID" },
                { name: "mchid", label: t("Merchant id", "商户号") },
                { name: "serial_no", label: t("Certificate's serial number", "证书序列号") },
                { name: "private_key", label: t("Private key, in PEM", "私钥（PEM）"), kind: "code" },
                secret("api_v3_key", t("APIv3 key", "APIv3 密钥")),
                {
                  name: "platform_keys",
                  label: t("WeChat Pay's public keys by id, as JSON", "微信支付公钥（JSON，按 ID）"),
                  kind: "json",
                },
                {
                  name: "notify_url",
                  label: t("Callback address", "回调地址"),
                  kind: "url",
                  initial: `${CALLBACKS}/wechat`,
                },
              ]}
            />
          </div>
        </Section>
      )}
    </Loaded>
  );
}
