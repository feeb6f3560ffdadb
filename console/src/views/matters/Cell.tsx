import { Check, CircleHelp, Flag, History, Hourglass, Pencil, X } from "lucide-react";
import type { Finding } from "../../api/types";
import { t } from "../../language";
import { toneOf, word } from "../../ui/words";
import { isQueued } from "./decisions";
import { fallbackName, headline, isOverruled, missed, outcomeOf, sidesOf } from "./findings";

const MARKS = { accept: Check, modify: Pencil, reject: X, ask_more: CircleHelp };

function shown(finding: Finding, hasPosition: boolean) {
  const { position_met, fallback, status } = finding.conclusion;
  const kind = finding.decision?.kind;
  if (kind === "reject") return { tone: "faint", text: word(kind) };
  // As in the report, only a verdict that still stands is green.
  if (position_met && finding.flags?.length)
    return { tone: "warn", text: t("Changed", { context: "state of a finding" }) };
  if (position_met && kind === "ask_more") return { tone: "warn", text: word(kind) };
  if (fallback && status === "found") return { tone: "warn", text: fallbackName(fallback) };
  if (position_met === false)
    return { tone: fallback ? "warn" : "bad", text: status === "not_found" ? t("Missing") : t("Departs") };
  if (position_met && status === "found") return { tone: "good", text: t("Meets") };
  if (position_met && status === "not_found")
    return { tone: "good", text: t("Absent", { context: "confirmed by a person" }) };
  if (hasPosition && status === "found") return { tone: "warn", text: t("Not judged") };
  return { tone: status === "not_found" ? "faint" : toneOf(status), text: headline(finding) };
}

export function Cell({ finding, hasPosition }: { finding?: Finding; hasPosition: boolean }) {
  if (!finding) return null;
  const { text, tone } = shown(finding, hasPosition);
  const kind = finding.decision && outcomeOf(finding.decision);
  const Mark = kind && MARKS[kind];
  return (
    <>
      <span
        className={`badge ${tone}`}
        title={[text, sidesOf(finding.conclusion), missed(finding)].filter(Boolean).join("\n")}
      >
        {text}
      </span>
      {!!finding.flags?.length && <Flag className="flag" role="img" aria-label={t("Flagged")} />}
      {isOverruled(finding) && <History className="flag" role="img" aria-label={t("Corrected or rejected before")} />}
      {isQueued(finding) && <Hourglass role="img" aria-label={t("Saving")} />}
      {Mark && <Mark role="img" aria-label={word(kind)} />}
    </>
  );
}
