import { ArrowRight } from "lucide-react";
import type { Schemas } from "../../api/types";
import { t } from "../../language";
import { type Place, whereIs } from "../../reader/Reader";
import { Badge } from "../../ui/Badge";
import type { Tone } from "../../ui/words";
import { positionInWords } from "../matters/findings";

export type Change = Schemas["PassageChange"];
export interface Opening {
  opened?: Place;
  open: (place: Place) => void;
}

const KINDS = {
  inserted: t("Inserted"),
  deleted: t("Deleted"),
  changed: t("Changed", { context: "kind of change" }),
  moved: t("Moved"),
};
const MARKS = { struck: t("struck through"), hidden: t("hidden") };
const VERDICTS: Record<Schemas["ItemVerdict"]["verdict"], [string, Tone]> = {
  meets: [t("Meets"), "good"],
  departs: [t("Departs"), "bad"],
  missing: [t("Missing"), "bad"],
  not_found: [t("Not seen"), "plain"],
  found: [t("Found"), "plain"],
  unclear: [t("Unclear", { context: "effect of a change" }), "warn"],
};

function Verdict({ of: { verdict, fallback } }: { of: Schemas["ItemVerdict"] }) {
  const [text, tone] = VERDICTS[verdict];
  if (fallback)
    return <Badge tone="warn">{t("Meets fallback {fallback}", { fallback, context: "in a comparison" })}</Badge>;
  return <Badge tone={tone}>{text}</Badge>;
}

export function Position({ of }: { of: Schemas["PositionChange"] }) {
  const isSame = of.old.verdict === of.new.verdict && of.old.fallback === of.new.fallback;
  return (
    <div className="row">
      <strong>{of.title}</strong>
      <Verdict of={of.old} />
      {isSame ? (
        <small>{t("in both drafts")}</small>
      ) : (
        <>
          <ArrowRight role="img" aria-label={t("becomes")} />
          <Verdict of={of.new} />
        </>
      )}
      {!isSame && of.position && (
        <small>{t("Our position: {position}", { position: positionInWords(of.position) })}</small>
      )}
    </div>
  );
}

function Words({ of: { kind, text, mark } }: { of: Schemas["ChangedWords"] }) {
  const Tag = kind === "deleted" ? "del" : kind === "inserted" ? "ins" : "span";
  return (
    <Tag className={mark ?? undefined}>
      {mark && <small>{MARKS[mark]}</small>}
      {text}
    </Tag>
  );
}

export function ChangeCard({ change, opened, open }: { change: Change } & Opening) {
  const sides = [
    [t("Before", { context: "earlier draft" }), change.old],
    [t("After"), change.new],
  ] as const;
  return (
    <article className={`card stack passage ${change.kind}`}>
      <header className="row">
        <h3>{change.moved && change.kind === "changed" ? t("Moved and changed") : KINDS[change.kind]}</h3>
        {!!change.authors?.length && <small>{change.authors.join(", ")}</small>}
        {change.untracked && <Badge tone="bad">{t("Not tracked")}</Badge>}
        {change.uncovered && <Badge tone="warn">{t("Not settled by the playbook: read it")}</Badge>}
      </header>
      <p>
        {change.words.map((it, at) => (
          <Words key={at} of={it} />
        ))}
      </p>
      {change.positions?.map((it) => (
        <Position key={it.item} of={it} />
      ))}
      <footer className="row">
        {sides.map(
          ([label, cited]) =>
            cited && (
              <button key={label} className="link" aria-pressed={cited === opened} onClick={() => open(cited)}>
                {[label, whereIs(cited)].filter(Boolean).join(" · ")}
              </button>
            ),
        )}
      </footer>
    </article>
  );
}
