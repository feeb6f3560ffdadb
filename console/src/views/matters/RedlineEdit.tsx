/** One edit of a redline, and what a reviewer can do with it. */
import { Pencil, Sparkles, Undo2 } from "lucide-react";
import { useRef } from "react";
import { api } from "../../api/client";
import { get, useGet } from "../../api/queries";
import { useSpaceRights } from "../../api/spaceRights";
import type { Schemas } from "../../api/types";
import { language, t } from "../../language";
import { whereIs } from "../../reader/Reader";
import { Badge, State } from "../../ui/Badge";
import { Act } from "../../ui/Button";
import { Change } from "../../ui/Change";
import { FormButton } from "../../ui/Dialogs";
import { Notice } from "../../ui/States";
import { fallbackName, outcomeOf, SEVERITIES } from "./findings";

type Edit = Schemas["RedlineEdit"];
type Choice = Pick<Schemas["RedlineChoiceRequest"], "choice" | "wording" | "fallback" | "comment" | "after">;

const KINDS: Record<Edit["kind"], string> = {
  figure: t("Figure changed"),
  replace: t("Reworded"),
  delete: t("Deleted"),
  add: t("Sentence added"),
  insert: t("New clause"),
  comment: t("Comment only"),
  dropped: t("Not raised"),
};

const nameOf = (fallback: number | null) => (fallback ? fallbackName(fallback) : t("Our position"));

function Marked({ pieces }: { pieces: Edit["pieces"] }) {
  if (!pieces.length) return <p className="muted">{t("The contract has no such clause.")}</p>;
  return (
    <p className="redlined">
      {pieces.map(({ kind, text }, at) =>
        kind === "deleted" ? <del key={at}>{text}</del> : kind === "inserted" ? <ins key={at}>{text}</ins> : text,
      )}
    </p>
  );
}

const inWords = (edit?: Edit) =>
  edit ? [KINDS[edit.kind], edit.after, edit.comment].filter(Boolean).join("\n") : KINDS.dropped;

interface Props {
  matter: string;
  document: string;
  edit: Edit;
}

/** What the server is told was seen, so that it refuses a choice over a colleague's later one. */
const seenOf = (edit?: Edit) => edit?.choice?.at ?? "none";

function Reword({ matter, document, edit, save }: Props & { save: (choice: Choice) => Promise<unknown> }) {
  const after = useRef(seenOf(edit));
  const choose = (choice: Choice) => save({ ...choice, after: after.current });
  async function latest() {
    const asked = { path: { matter }, query: { document, language } };
    const { edits } = await get("/v1/matters/{matter}/redline/edits", asked);
    const found = edits.find((it) => it.finding === edit.finding);
    after.current = seenOf(found);
    return inWords(found);
  }
  const now = edit.after ?? edit.before;
  const { kind = "proposed", fallback } = edit.choice ?? {};
  function submit({ wording = "", comment = "" }: { wording?: string; comment?: string }) {
    const own = comment === edit.comment ? edit.choice?.comment : comment;
    if (wording === edit.before && edit.after !== null) return choose({ choice: "comment", comment: own });
    if (wording !== now || kind === "wording") return choose({ choice: "wording", wording, comment: own });
    return choose({ choice: kind, fallback, comment: own });
  }
  return (
    <FormButton
      wide
      icon={Pencil}
      label={t("Edit")}
      title={edit.title}
      submit={submit}
      replaces={{ shown: inWords(edit), latest }}
      fields={[
        {
          name: "wording",
          label: t("The clause should read"),
          kind: "area",
          initial: now,
          optional: true,
        },
        {
          name: "comment",
          label: t("Comment for the other side"),
          kind: "area",
          initial: edit.comment,
          optional: true,
        },
      ]}
    >
      {edit.options.map((it) => (
        <p key={it.fallback}>
          <small>
            {nameOf(it.fallback)} · {it.says}
          </small>
          {it.wording}
        </p>
      ))}
    </FormButton>
  );
}

export function RedlineEdit({ matter, document, edit }: Props) {
  const { writes } = useSpaceRights();
  const hasChatModel = useGet("/v1/providers").data?.items.some((it) => it.roles.includes("chat"));
  const params = { path: { matter, finding: edit.finding } };
  const choose = (choice: Choice) =>
    api.PUT("/v1/matters/{matter}/redline/edits/{finding}", {
      params,
      body: { document, language, after: seenOf(edit), ...choice },
    });
  const { choice, draft } = edit;
  const comment = choice?.comment;
  const isDropped = edit.kind === "dropped";
  const isChosen = choice && (choice.kind !== "proposed" || comment !== null);
  const source = choice?.fallback ? nameOf(choice.fallback) : choice?.from_model && t("Drafted by a model");
  return (
    <section className="card stack" aria-label={edit.title}>
      <div className="row">
        <h2>{edit.title}</h2>
        <Badge>{SEVERITIES[edit.severity]}</Badge>
        <Badge tone={edit.reason ? "warn" : "plain"}>{KINDS[edit.kind]}</Badge>
        <span className="grow" />
        <small>
          {[edit.citation && whereIs(edit.citation), source, isChosen && t("Chosen by {by}", { by: choice.by })]
            .filter(Boolean)
            .join(" · ")}
        </small>
        <State of={edit.decision ? outcomeOf(edit.decision) : "undecided"} />
      </div>
      <Marked pieces={edit.pieces} />
      {edit.why && <Notice tone="warn">{edit.why}</Notice>}
      {!isDropped && edit.comment && (
        <p>
          <small>{t("Comment for the other side")}</small>
          {edit.comment}
        </p>
      )}
      {edit.note && <small>{t("For us only: {note}", { note: edit.note })}</small>}
      {edit.meets_fallback && (
        <small>
          {edit.citation
            ? t("It already meets fallback {meetsFallback}.", { meetsFallback: edit.meets_fallback })
            : t("Fallback {number} does without it: {says}", {
                number: edit.meets_fallback,
                says: edit.options.find((it) => it.fallback === edit.meets_fallback)?.says ?? "",
              })}
        </small>
      )}
      {draft && draft !== edit.after && (
        <Change
          before={edit.before}
          after={draft}
          headings={[t("Their draft"), t("A model's draft, not yet in the file")]}
        />
      )}
      {writes && (
        <div className="row">
          {draft && draft !== edit.after && (
            <Act label={t("Accept the draft")} act={() => choose({ choice: "wording", wording: draft, comment })} />
          )}
          {!isDropped && <Reword {...{ matter, document, edit }} save={choose} />}
          {edit.options.map(
            ({ fallback }) =>
              fallback &&
              ![choice?.fallback, edit.meets_fallback].includes(fallback) && (
                <Act
                  key={fallback}
                  label={nameOf(fallback)}
                  act={() => choose({ choice: "fallback", fallback, comment })}
                />
              ),
          )}
          {edit.after !== null && <Act label={KINDS.comment} act={() => choose({ choice: "comment", comment })} />}
          {!isDropped && <Act label={t("Do not raise")} act={() => choose({ choice: "drop" })} />}
          <span className="grow" />
          {isChosen && (
            <Act
              look="quiet"
              icon={Undo2}
              label={t("Restore the proposal")}
              act={() => choose({ choice: "proposed" })}
            />
          )}
          {hasChatModel && (
            <FormButton<{ instruction: string }>
              look="quiet"
              icon={Sparkles}
              label={t("Draft with a model")}
              verb={t("Draft", { context: "verb" })}
              fields={[{ name: "instruction", label: t("What should it achieve?"), kind: "area", optional: true }]}
              submit={(given) =>
                api.POST("/v1/matters/{matter}/redline/edits/{finding}/draft", { params, body: { document, ...given } })
              }
            />
          )}
        </div>
      )}
    </section>
  );
}
