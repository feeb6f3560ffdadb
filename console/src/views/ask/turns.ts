/** The questions of this visit. They stay while the user looks at other views, and are stored nowhere. */
import { address } from "../../api/client";
import { get, refresh } from "../../api/queries";
import { eventsAt } from "../../api/streams";
import type { Answer } from "../../api/types";
import { t } from "../../language";
import { store } from "../../store";

const PATIENCE_S = 600;

export interface Turn {
  id: number;
  collection: string;
  question: string;
  text: string;
  answer?: Answer;
  error?: Error;
  stop?: () => void;
  /** While it waits for documents to be read. */
  hurry?: () => void;
}

const turns = store<Turn[]>([]);

export const useTurns = turns.useValue;

export async function ask(collection: string, question: string) {
  const id = turns.get().length;
  const stopper = new AbortController();
  const { signal } = stopper;
  const change = (to: Partial<Turn>) =>
    turns.change((were) => were.map((it) => (it.id === id ? { ...it, ...to } : it)));
  turns.change((were) => [...were, { id, collection, question, text: "", stop: () => stopper.abort() }]);
  localStorage.setItem("asked in", collection);
  try {
    // What was uploaded a moment ago is worth waiting for. The answer says what is still unread after it.
    const waiting = new AbortController();
    const offer = setTimeout(() => change({ hurry: () => waiting.abort() }), 3000);
    const asked = { path: { collection }, query: { wait: PATIENCE_S } };
    await get("/v1/collections/{collection}/readiness", asked, AbortSignal.any([signal, waiting.signal])).catch(
      () => undefined,
    );
    clearTimeout(offer);
    change({ hurry: undefined });
    let text = "";
    const request = { method: "POST", body: JSON.stringify({ question, stream: true }), signal };
    for await (const events of eventsAt(address`/v1/collections/${collection}/answers`, request)) {
      for (const { name, data } of events) {
        if (name === "answer") return change({ answer: data as Answer, stop: undefined });
        text = name === "token" ? text + (data as { text: string }).text : "";
      }
      change({ text });
    }
    throw new Error(t("The answer was cut short.", "回答中断。"));
  } catch (error) {
    change({
      text: "",
      stop: undefined,
      error: signal.aborted ? new Error(t("Stopped.", "已停止。")) : (error as Error),
    });
  } finally {
    void refresh();
  }
}
