import { api, once } from "../../api/client";
import { get, queries, refresh } from "../../api/queries";
import type { Finding, Schemas } from "../../api/types";
import { t } from "../../language";
import { word } from "../../ui/words";

export type View = Schemas["MatterView"];

export const blockedBy = (view: View | undefined, cause: string) =>
  view?.blockers.find((it) => it.cause === cause)?.count ?? 0;

export const headline = ({ conclusion: { status, value } }: Finding) =>
  value === "yes" ? t("Yes", "是") : value === "no" ? t("No", "否") : value || word(status);

function withFinding(value: unknown, finding: Finding): unknown {
  if (Array.isArray(value)) return value.map((it) => withFinding(it, finding));
  if (!value || typeof value !== "object") return value;
  if ("provenance" in value && "basis" in value)
    return (value as Finding).id === finding.id ? { ...value, ...finding } : value;
  return Object.fromEntries(Object.entries(value).map(([name, it]) => [name, withFinding(it, finding)]));
}

const PAUSE_MS = 2500;
let pause: ReturnType<typeof setTimeout> | undefined;

/** Shows the decision at once. The whole matter, with what others have done, is loaded once the keys rest. */
export async function decide(matter: string, seen: Finding, verdict: Schemas["DecisionRequest"], key: string) {
  const path = { matter, finding: seen.id };
  const body = { ...verdict, after: seen.decision?.id ?? "none" };
  await api.POST("/v1/matters/{matter}/findings/{finding}/decisions", { params: { path, ...once(key) }, body });
  const history = await get("/v1/matters/{matter}/findings/{finding}", { path });
  for (const list of ["/v1/matters/{matter}/grid", "/v1/matters/{matter}/findings"]) {
    // A reply that is already on its way would not have this decision.
    await queries.cancelQueries({ queryKey: [list], predicate: (it) => it.state.data !== undefined });
    queries.setQueriesData({ queryKey: [list] }, (data) => withFinding(data, history.finding));
  }
  clearTimeout(pause);
  pause = setTimeout(() => void refresh("/v1/matters"), PAUSE_MS);
}
