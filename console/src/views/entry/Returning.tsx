import { api, bodyOf } from "../../api/client";
import { Arriving } from "./Arriving";

/** Where the single sign-on provider sends the browser back. */
export default function Returning() {
  async function grant() {
    const said = new URLSearchParams(location.search);
    if (said.has("error")) throw new Error(said.get("error") ?? "");
    const body = {
      flow: sessionStorage.getItem("flow") ?? "",
      code: said.get("code") ?? "",
      state: said.get("state") ?? "",
    };
    return bodyOf(api.POST("/v1/auth/oidc", { body }));
  }
  return <Arriving grant={grant} />;
}
