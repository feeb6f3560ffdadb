import { useParams } from "react-router";
import { api, bodyOf } from "../../api/client";
import { Arriving } from "./Arriving";

export default function Welcome() {
  const { token = "" } = useParams();
  async function grant() {
    const given = await bodyOf(api.POST("/v1/auth/welcome", { body: { setup_token: token } }));
    localStorage.setItem("setup", token);
    return given;
  }
  return <Arriving grant={grant} />;
}
