import type { Finding, Schemas } from "../../api/types";
import { t } from "../../language";
import { moment, percent } from "../../ui/format";
import { word } from "../../ui/words";

export type View = Schemas["MatterView"];

export const headline = ({ conclusion: { status, value } }: Pick<Finding, "conclusion">) =>
  value === "yes" ? t("Yes") : value === "no" ? t("No") : value || word(status);

export const BINDS = {
  us: t("Binds us"),
  them: t("Binds the other side"),
  both: t("Binds both sides"),
};
export const BENEFITS = {
  us: t("In our favour"),
  them: t("In the other side's favour"),
  both: t("Benefits both sides"),
};

export const SEVERITIES = {
  high: t("High severity"),
  medium: t("Medium severity"),
  low: t("Low severity"),
};

/** What stands for a position that its playbook does not put in words. */
const BARE_POSITIONS = new Map([
  ["required", t("The clause must be there, on the playbook's conditions.")],
  ["optional", t("If the clause is there, it must meet the playbook's conditions.")],
  ["forbidden", t("There must be no such clause.")],
]);

export const positionInWords = (position: string) => BARE_POSITIONS.get(position) ?? position;

export const fallbackName = (number: number) => t("Fallback {number}", { number });

export const sidesOf = ({ binds, benefits }: Schemas["Conclusion"]) =>
  binds === "both" && benefits === "both"
    ? t("Mutual")
    : [binds && BINDS[binds], benefits && BENEFITS[benefits]].filter(Boolean).join(" · ");

/** For a clause that was not found: how often it is there all the same. */
export function missed({ row, conclusion, provenance: { recall } }: Finding) {
  if (!row || conclusion.status !== "not_found") return "";
  return typeof recall === "number"
    ? t("In tests, Jurat missed {share} of such clauses.", { share: percent(1 - recall) })
    : t("How often Jurat misses such a clause has not been measured.");
}

/** Whether accepting it would undo what a person decided of the finding that it replaces. */
export const isOverruled = (finding: Finding) => !!finding.overruled && !finding.decision;

/** To accept a correction leaves the finding corrected. */
export const outcomeOf = ({ kind, corrected }: Schemas["DecisionSummary"]) => (corrected ? "modify" : kind);

export const signature = (it: Schemas["DecisionSummary"]) =>
  [it.by, moment(it.at), it.bulk && t("in bulk"), it.carried && t("carried over"), it.reason]
    .filter(Boolean)
    .join(" · ");

export const titleOf = (view: View, finding: Finding) =>
  view.columns.find((it) => it.id === finding.column)?.title ?? finding.column;
