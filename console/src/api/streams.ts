import { createParser, type EventSourceMessage } from "eventsource-parser";
import { fetched } from "./client";
import { Problem, unreachable } from "./problems";

/** Yields server-sent events in the batches in which they arrive. An `error` event is thrown. */
export async function* eventsAt(url: string, init: RequestInit) {
  const reader = (await fetched(url, init)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let arrived: EventSourceMessage[] = [];
  const parser = createParser({ onEvent: (it) => arrived.push(it) });
  while (reader) {
    const { done, value } = await reader.read().catch(() => Promise.reject(unreachable()));
    if (done) return;
    parser.feed(value);
    const events = arrived.map((it) => ({ name: it.event, data: JSON.parse(it.data) as unknown }));
    arrived = [];
    yield events.filter((it) => it.name !== "error");
    const failure = events.find((it) => it.name === "error")?.data as { detail: string; status: number } | undefined;
    if (failure) throw new Problem(failure.detail, failure.status);
  }
}

export const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));
