import { AudioLines, Maximize2 } from "lucide-react";
import { useEffect, useRef } from "react";
import { Link } from "react-router";
import { Problem } from "../../api/problems";
import { useAll } from "../../api/queries";
import { conversation, interrupt, say, useStatus } from "../../assistant/conversation";
import { t } from "../../language";
import { State } from "../../ui/Badge";
import { Opens } from "../../ui/Dialogs";
import { Scrolled } from "../../ui/Page";
import { Empty, Failure } from "../../ui/States";
import { QuestionBox } from "../ask/QuestionBox";
import { HoldToTalk, Stage } from "./Stage";

const SHOWN = 50;

export function Conversation({ name }: { name: string }) {
  const earlier = useAll("/v1/sessions/{name}", { path: { name: "assistant" }, query: { limit: 1000 } });
  const { question, reply, run, doing, isSpeaking } = conversation.useValue();
  const status = useStatus();
  const end = useRef<HTMLDivElement>(null);
  const isNew = earlier.error instanceof Problem && earlier.error.status === 404;
  const turns = isNew ? [] : earlier.items.slice(-SHOWN);
  const isLive = !!question && (!!doing || (!!run && !turns.some((it) => it.run_id === run)));

  useEffect(() => {
    end.current?.scrollIntoView({ block: "end" });
  }, [turns.length, question, reply]);

  return (
    <div className="pane conversation">
      <Scrolled>
        {earlier.error && !isNew && <Failure error={earlier.error} retry={earlier.refetch} />}
        {isNew && !isLive && (
          <Empty
            icon={AudioLines}
            title={t(`Talk to ${name}, or type`, `与 ${name} 对话，或直接输入`)}
            text={t(
              "Ask about your documents and runs, start a review, or have something done every Monday.",
              "询问文档和运行情况、发起审阅，或安排每周一要做的事。",
            )}
          />
        )}
        {turns.map((it) => (
          <div key={it.run_id} className="turn stack">
            <h2>{it.question}</h2>
            <p className="written">{it.answer}</p>
            <small className="row">
              {it.status !== "COMPLETED" && <State of={it.status} />}
              <Link to={`/runs/${it.run_id}`}>{t("How it was done", "查看过程")}</Link>
            </small>
          </div>
        ))}
        {isLive && (
          <div className="turn stack">
            <h2>{question}</h2>
            <p className="written">{reply}</p>
          </div>
        )}
        <div ref={end} />
      </Scrolled>
      <small className="row centred" role="status">
        {status}
      </small>
      <QuestionBox
        label={t(`Tell ${name}`, `告诉 ${name}`)}
        ask={say}
        stop={doing || isSpeaking ? interrupt : undefined}
      >
        <HoldToTalk bare />
        <Opens bare icon={Maximize2} label={t("Full screen", "全屏")}>
          {(close) => <Stage name={name} close={close} />}
        </Opens>
      </QuestionBox>
    </div>
  );
}
