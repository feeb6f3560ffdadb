import { api, once } from "../../api/client";
import { get, queries, refresh } from "../../api/queries";
import type { Finding, Schemas } from "../../api/types";
import { t } from "../../language";
import { percent } from "../../ui/format";
import { word } from "../../ui/words";

export type View = Schemas["MatterView"];

export const blockedBy = (view: View | undefined, cause: string) =>
  view?.blockers.find((it) => it.cause === cause)?.count ?? 0;

export const headline = ({ conclusion: { status, value } }: Pick<Finding, "conclusion">) =>
  value === "yes" ? t("Yes", "是") : value === "no" ? t("No", "否") : value || word(status);

export const BINDS = {
  us: t("Binds us", "约束我方"),
  them: t("Binds the other side", "约束对方"),
  both: t("Binds both sides", "约束双方"),
};
export const BENEFITS = {
  us: t("In our favour", "我方受益"),
  them: t("In the other side's favour", "对方受益"),
  both: t("Benefits both sides", "双方均受益"),
};

export const SEVERITIES = {
  high: t("High severity", "严重程度高"),
  medium: t("Medium severity", "严重程度中"),
  low: t("Low severity", "严重程度低"),
};

export const fallbackName = (number: number) => t(`Fallback ${number}`, `备选立场 ${number}`);

export const sidesOf = ({ binds, benefits }: Schemas["Conclusion"]) =>
  binds === "both" && benefits === "both"
    ? t("Mutual", "双方相互适用")
    : [binds && BINDS[binds], benefits && BENEFITS[benefits]].filter(Boolean).join(" · ");

/** For a clause that was not found: how often it is there all the same. */
export function missed({ row, conclusion, provenance: { recall } }: Finding) {
  if (!row || conclusion.status !== "not_found") return "";
  return typeof recall === "number"
    ? t(
        `In tests, Jurat missed ${percent(1 - recall)} of such clauses.`,
        `测试中，此类条款有 ${percent(1 - recall)} 被漏检。`,
      )
    : t("How often Jurat misses such a clause has not been measured.", "此类条款的漏检率尚未测定。");
}

/** Whether accepting it would undo what a person decided of the finding that it replaces. */
export const isOverruled = (finding: Finding) => !!finding.overruled && !finding.decision;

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
