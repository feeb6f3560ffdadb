/** One finding with its clause in view, and the keys that decide it. */
import { ChevronRight, X } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { api } from "../../api/client";
import { useSpaceRights } from "../../api/spaceRights";
import type { Finding, Schemas } from "../../api/types";
import { t } from "../../language";
import { PlaceChips } from "../../reader/PlaceChips";
import { type Place, Reader } from "../../reader/Reader";
import { State } from "../../ui/Badge";
import { Button } from "../../ui/Button";
import { Change } from "../../ui/Change";
import { Remove } from "../../ui/Dialogs";
import { Notice } from "../../ui/States";
import { toast } from "../../ui/Toasts";
import { Decided } from "./Decided";
import { DecisionDialog } from "./DecisionDialog";
import { accept, isQueued } from "./decisions";
import { isOverruled, missed, outcomeOf, positionInWords, signature } from "./findings";
import { Guidance } from "./Guidance";
import { Flags } from "./Stale";
import { Verdict } from "./Verdict";

type Kind = Schemas["DecisionRequest"]["decision"];

const KEYS: [key: string, kind: Kind, label: string][] = [
  ["a", "accept", t("Accept")],
  ["m", "modify", t("Modify")],
  ["r", "reject", t("Reject")],
  ["s", "ask_more", t("Ask for more")],
];

interface Props {
  matter: string;
  finding?: Finding;
  column: Schemas["Column"];
  /** The contract's name. */
  document?: string;
  members?: Place[];
  missing?: string[];
  /** Goes to the next undecided finding, and returns false if there is none. */
  next: () => boolean | Promise<boolean>;
  close: () => void;
  /** False where the contract's playbook lacks the column's item. */
  isAsked?: boolean;
  comments?: ReactNode;
  children?: ReactNode;
}

const NEEDS_REVIEW = t(
  "What this finding rests on has changed. Until the matter is reviewed again, it can only be rejected.",
);

const METHODS: Record<string, string> = {
  rules: t("fixed rules"),
  learned: t("a model trained on example clauses"),
  chat: t("a chat model"),
  candidates: t("a chat model that read the passages which a local model chose, and not the whole text"),
};

function howMade(provider: string, isTested: boolean) {
  const method = METHODS[provider] ?? provider;
  return isTested
    ? t("Made with {method}. That method passed a test on your own contracts.", { method })
    : t("Made with {method}. That method has not passed a test on your own contracts.", { method });
}

function Said({ finding, column }: { finding: Finding; column: Schemas["Column"] }) {
  const { position, severity } = column;
  const { provenance, conclusion, decision, previous } = finding;
  const lacksVerdict = !!position && typeof conclusion.position_met !== "boolean";
  const isUnseen = lacksVerdict && conclusion.status === "not_found";
  const isOpen = lacksVerdict && conclusion.status === "found";
  return (
    <>
      <div className="row">
        <Verdict
          {...{ conclusion, severity }}
          isRejected={decision?.kind === "reject"}
          isFlagged={!!finding.flags?.length}
        />
        <State of={decision && outcomeOf(decision)} />
      </div>
      {previous && (
        <Decided title={t("Earlier decision")} {...previous}>
          {previous.change && <Change before={previous.change.before} after={previous.change.after ?? ""} />}
        </Decided>
      )}
      {position && (
        <p>
          <span className="muted">{t("Position: ")}</span>
          {positionInWords(position)}
        </p>
      )}
      {conclusion.summary && <p className="wrapped">{conclusion.summary}</p>}
      {isOpen && !decision && (
        <p className="muted">{t("Not judged. Choose Modify to say whether it meets the position.")}</p>
      )}
      {position && !conclusion.position_met && <Guidance column={column} met={conclusion.fallback} />}
      {missed(finding) && (
        <p className="muted">
          {missed(finding)}
          {isUnseen && t(" Not seen, so not judged. Accepting this one finding says that the clause is absent.")}
        </p>
      )}
      {provenance.provider && (
        <small>{howMade(provenance.candidates_only ? "candidates" : provenance.provider, provenance.qualified)}</small>
      )}
      {decision && <small>{signature(decision)}</small>}
      <Flags flags={finding.flags ?? []} />
    </>
  );
}

function useKeys(act: (key: string) => boolean) {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const isTyping =
      (event.target as Element).closest("input, textarea, select, [role=menu]") ||
      document.querySelector("[role=dialog]");
    // A key that is held down must not accept what nobody has seen.
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (act(event.key.toLowerCase())) event.preventDefault();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}

export function FindingPanel(props: Props) {
  const { matter, finding, column, members = [], missing = [], next, close, isAsked = true, children } = props;
  const { writes } = useSpaceRights();
  const [asking, setAsking] = useState<{ kind: Kind; finding: Finding; selected?: Schemas["Quote"] }>();
  const [chosen, choose] = useState<{ of?: string; at: number }>();
  const [selected, select] = useState<{ of?: string; quote?: Schemas["Quote"] }>();
  const cited: Place[] = finding?.conclusion.citations ?? [];
  const passages: Place[] = cited.length ? cited : (finding?.conclusion.nearest ?? []);
  const places = [
    ...passages,
    ...members.filter((it) => !passages.some((shown) => shown.version_id === it.version_id)),
  ];
  const place = places[chosen && chosen.of === finding?.id ? chosen.at : 0] ?? places[0];
  const quote = selected?.of === finding?.id ? selected?.quote : undefined;

  const isFlagged = !!finding?.flags?.length;

  async function skip() {
    if (!(await next())) toast(t("Nothing else here is undecided."), "news");
  }

  function begin(kind: Kind) {
    if (!finding || !writes) return;
    if (isFlagged && kind !== "reject") return toast(NEEDS_REVIEW, "news");
    if (kind !== "accept" || isOverruled(finding)) return setAsking({ kind, finding, selected: quote });
    const { decision } = finding;
    // A correction, or an acceptance of this one finding, already says that a person stands behind it.
    const isSettled = decision?.kind === "modify" || (decision?.kind === "accept" && !decision.bulk);
    if (!isSettled && !isQueued(finding))
      accept(matter, finding, [props.document, column.title].filter(Boolean).join(" · "));
    next();
  }

  useKeys((key) => {
    const kind = KEYS.find(([it]) => it === key)?.[1];
    if (kind) begin(kind);
    else if (key === "n") skip();
    else if (key === "escape") close();
    else return false;
    return true;
  });

  return (
    <div className="beside">
      <section className="finding stack" aria-label={t("Finding")} tabIndex={0}>
        <div className="row nowrap">
          <h2 className="grow">{column.title}</h2>
          {writes && column.id.startsWith("question:") && (
            <Remove
              what={t("this column")}
              text={column.question ?? ""}
              act={() =>
                api
                  .DELETE("/v1/matters/{matter}/columns/{column}", { params: { path: { matter, column: column.id } } })
                  .then(close)
              }
            />
          )}
          <Button bare repeatable icon={ChevronRight} label={t("Next undecided")} onPress={skip} />
          <Button bare icon={X} label={t("Close the finding")} onPress={close} />
        </div>
        {children}
        {isFlagged && <Notice tone="warn">{NEEDS_REVIEW}</Notice>}
        {column.question && column.question !== column.title && <p className="muted">{column.question}</p>}
        {finding ? (
          <Said finding={finding} column={column} />
        ) : (
          <Notice>
            {isAsked
              ? t("This finding is filtered out, or not reviewed yet.")
              : t("This contract's playbook has no such item.")}
          </Notice>
        )}
        {props.comments}
        {missing.length > 0 && <Notice tone="warn">{t("Not read: ") + missing.join("; ")}</Notice>}
        {!cited.length && passages.length > 0 && <Notice>{t("Below is only the nearest passage.")}</Notice>}
        <PlaceChips places={places} chosen={place} choose={(at) => choose({ of: finding?.id, at })} />
      </section>
      {finding && writes && (
        <div className="row deciding">
          {KEYS.filter(([, kind]) => !isFlagged || kind === "reject").map(([key, kind, label]) => (
            <Button
              key={key}
              look={kind === "accept" ? "primary" : undefined}
              label={kind === "modify" && quote ? t("Cite the selection") : label}
              onPress={() => begin(kind)}
            >
              <kbd aria-hidden>{key.toUpperCase()}</kbd>
            </Button>
          ))}
        </div>
      )}
      {place && <Reader place={place} onSelect={(it) => select({ of: finding?.id, quote: it })} />}
      {asking && (
        <DecisionDialog {...asking} matter={matter} column={column} close={() => setAsking(undefined)} done={next} />
      )}
    </div>
  );
}
