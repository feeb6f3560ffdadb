import { MessageSquareQuote } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { Link, useLocation } from "react-router";
import { useAll, useGet } from "../../api/queries";
import { t } from "../../language";
import { type Place, ReaderBeside } from "../../reader/Reader";
import { Remove } from "../../ui/Dialogs";
import { useParam } from "../../ui/hooks";
import { Pick } from "../../ui/Inputs";
import { Page, Scrolled } from "../../ui/Page";
import { Empty, Loaded } from "../../ui/States";
import { Ingesting } from "../library/Ingesting";
import { QuestionBox } from "./QuestionBox";
import { Reply } from "./Reply";
import { ask, clearTurns, useTurns } from "./turns";

export default function Ask() {
  const collections = useAll("/v1/collections");
  const names = collections.items.map((it) => it.name);
  const [named, choose] = useParam("in");
  const [given, setGiven] = useParam("q");
  const collection = named || (names.find((it) => it === localStorage.getItem("asked in")) ?? names[0]);
  const readiness = useGet(
    "/v1/collections/{collection}/readiness",
    { path: { collection: collection ?? "" } },
    { enabled: !!collection },
  );
  const turns = useTurns();
  const [place, open] = useState<Place>();
  const last = useRef<HTMLDivElement>(null);
  const visit = useLocation();
  const taken = useRef<unknown>(undefined);

  useEffect(() => {
    if (!given || !collection || taken.current === visit) return;
    taken.current = visit;
    void ask(collection, given);
    setGiven("");
  }, [given, collection, visit, setGiven]);

  const stop = turns.findLast((it) => it.stop)?.stop;
  const isAnswered = !!turns.at(-1)?.answer;
  useEffect(() => {
    last.current?.scrollIntoView({ block: "start" });
  }, [turns.length, isAnswered]);

  return (
    <Page
      full
      title={t("Ask")}
      actions={
        turns.length > 0 && (
          <Remove
            verb={t("Clear")}
            what={t("these questions")}
            text={t("They are kept only in this tab, until it is closed.")}
            act={async () => clearTurns()}
          />
        )
      }
    >
      <div className="pane conversation">
        <Loaded query={collections}>
          {() =>
            !collection ? (
              <Empty icon={MessageSquareQuote} title={t("There is nothing to ask about yet")}>
                <Link className="button primary" to="/library">
                  {t("Add documents")}
                </Link>
              </Empty>
            ) : (
              <>
                <Scrolled>
                  {!turns.length && (
                    <Empty
                      icon={MessageSquareQuote}
                      title={t("Ask in English or Chinese")}
                      text={t(
                        "Every answer quotes its sources. Name a contract in the question to search only that one.",
                      )}
                    />
                  )}
                  {turns.map((it) => (
                    <div key={it.id} ref={last} className="turn">
                      <Reply turn={it} place={place} open={open} />
                    </div>
                  ))}
                  {!!readiness.data?.pending && <Ingesting collection={collection} />}
                </Scrolled>
                <QuestionBox focus ask={(question) => void ask(collection, question)} stop={stop}>
                  <Pick label={t("Collection")} value={collection} options={names} onChange={choose} />
                </QuestionBox>
              </>
            )
          }
        </Loaded>
      </div>
      <ReaderBeside place={place} close={() => open(undefined)} />
    </Page>
  );
}
