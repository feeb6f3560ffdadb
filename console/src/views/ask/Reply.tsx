import { RotateCw, Table2 } from "lucide-react";
import { useNavigate } from "react-router";
import { address, api } from "../../api/client";
import { useSpaceRights } from "../../api/spaceRights";
import { t } from "../../language";
import type { Place } from "../../reader/Reader";
import { Sources } from "../../reader/Sources";
import { PlainlyWritten, Written } from "../../reader/Written";
import { Badge } from "../../ui/Badge";
import { Button } from "../../ui/Button";
import { FormButton } from "../../ui/Dialogs";
import { Loading, Notice } from "../../ui/States";
import { Unread } from "../library/Unread";
import { createMatter, reviewAfterChange } from "../matters/starting";
import { namesIn, PARTY } from "../matters/Terms";
import { ask, type Turn } from "./turns";

function AskEveryDocument({ collection, question }: Turn) {
  const navigate = useNavigate();
  async function start({ name, party }: { name: string; party?: string }, key: string) {
    await createMatter(name, { sources: [{ collection }], party: namesIn(party) }, key);
    await api.POST("/v1/matters/{matter}/questions", { params: { path: { matter: name } }, body: { question } });
    await reviewAfterChange(name);
    await navigate(address`/matters/${name}`);
  }
  const initial = Array.from(question.replaceAll(/[/\s]+/g, " "))
    .slice(0, 60)
    .join("");
  return (
    <FormButton
      icon={Table2}
      label={t("Ask every document")}
      verb={t("Start")}
      submit={start}
      fields={[{ name: "name", label: t("Name of the matter"), initial }, PARTY]}
    >
      <p className="muted">
        {t("Jurat reads each document for this question, and gives a table with one cited answer for each.")}
      </p>
    </FormButton>
  );
}

/** How much of the collection an answer speaks for. The warnings at its end are shown apart. */
const coverageOf = ({ notice, readiness }: NonNullable<Turn["answer"]>) =>
  (readiness.warnings ?? []).reduce((said, it) => said.replace(it, ""), notice);

export function Reply({ turn, place, open }: { turn: Turn; place?: Place; open: (place: Place) => void }) {
  const { startsRuns } = useSpaceRights([turn.collection]);
  const { answer, error } = turn;
  return (
    <article className="stack" aria-busy={!!turn.stop}>
      <h2>
        {turn.question} <Badge>{turn.collection}</Badge>
      </h2>
      {turn.stop && (turn.text ? <Written text={turn.text} /> : <Loading />)}
      {turn.hurry && (
        <div>
          <Button label={t("Answer from what is read so far")} onPress={turn.hurry} />
        </div>
      )}
      {error && (
        <Notice tone="bad">
          {error}{" "}
          <Button
            look="quiet"
            icon={RotateCw}
            label={t("Ask again")}
            onPress={() => void ask(turn.collection, turn.question)}
          />
        </Notice>
      )}
      {answer && (
        <>
          {answer.abstained && (
            <p className="written">
              {answer.readiness.blocked_by.join(" ") ||
                t("Jurat found no passage that answers this. That does not show that there is none.")}
            </p>
          )}
          {!answer.abstained && answer.mode === "generated" && (
            <Written text={answer.answer} citations={answer.citations} open={open} />
          )}
          {answer.summary && <PlainlyWritten text={answer.summary} citations={answer.citations} open={open} />}
          <Sources of={answer} place={place} open={open} />
          {answer.fallback && (
            <Notice>{t("The model wrote no answer, so these are quotations only. ") + answer.fallback}</Notice>
          )}
          {answer.readiness.warnings?.map((it) => (
            <Notice key={it} tone="warn">
              {it}
            </Notice>
          ))}
          <Unread missing={answer.readiness.missing} hasMore={!!answer.readiness.next} />
          <div className="row spread">
            <small>{coverageOf(answer)}</small>
            {startsRuns && <AskEveryDocument {...turn} />}
          </div>
        </>
      )}
    </article>
  );
}
