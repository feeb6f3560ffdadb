/** Logging in, signing up or linking through single sign-on or WeChat. */
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, bodyOf } from "../../api/client";
import { useGet } from "../../api/queries";
import { enter } from "../../api/session";
import type { Schemas } from "../../api/types";
import { t } from "../../language";
import { Act } from "../../ui/Button";
import { Dialog } from "../../ui/Dialogs";
import { Qr } from "../../ui/Qr";
import { Notice } from "../../ui/States";

export function Services({ invitation, linking }: { invitation?: string; linking?: boolean }) {
  const methods = useGet("/v1/auth/methods").data;
  const [scan, setScan] = useState<Schemas["LoginFlow"]>();

  async function begin(service: "oidc" | "wechat") {
    const params = { path: { service } };
    const begun = await bodyOf(
      linking
        ? api.POST("/v1/account/identities/{service}", { params })
        : api.POST("/v1/auth/flows/{service}", { params, body: { invitation } }),
    );
    if (service === "wechat") return setScan(begun);
    sessionStorage.setItem("flow", begun.flow);
    location.assign(begun.url);
  }

  return (
    <>
      {methods?.oidc && (
        <Act
          label={linking ? t("Link single sign-on", "绑定单点登录") : t("Continue with single sign-on", "使用单点登录")}
          act={() => begin("oidc")}
        />
      )}
      {methods?.wechat && (
        <Act
          label={linking ? t("Link WeChat", "绑定微信") : t("Continue with WeChat", "使用微信")}
          act={() => begin("wechat")}
        />
      )}
      {scan && <Scan begun={scan} close={() => setScan(undefined)} />}
    </>
  );
}

function Scan({ begun: { flow, url }, close }: { begun: Schemas["LoginFlow"]; close: () => void }) {
  const { error } = useQuery({
    queryKey: ["immutable", flow],
    refetchInterval: ({ state }) => !state.error && !state.data && 2000,
    async queryFn() {
      const grant = await bodyOf(api.POST("/v1/auth/wechat", { body: { flow } }));
      if (grant) enter(grant);
      return !!grant;
    },
  });
  const title = t("Scan with WeChat", "请用微信扫码");
  return (
    <Dialog title={title} close={close}>
      {error ? <Notice tone="bad">{error.message}</Notice> : <Qr text={url} label={title} />}
    </Dialog>
  );
}
