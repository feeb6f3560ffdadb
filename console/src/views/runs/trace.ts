/** A run's events, followed live and folded into one span for each step and call. */
import { useEffect, useState } from "react";
import { address } from "../../api/client";
import { refresh } from "../../api/queries";
import { keepReading } from "../../api/streams";

export const hasEnded = (status: string) => ["COMPLETED", "FAILED", "CANCELLED", "ABSTAINED"].includes(status);

export interface Span {
  node: string;
  status: string;
  from: number;
  to?: number;
  attempts: number;
  text: string;
  /** Its events' fields, the later over the earlier. */
  said: Record<string, unknown>;
}

interface Event extends Record<string, unknown> {
  id?: number;
  type: string;
  node?: string;
  at?: number;
  text?: string;
}

const STATUS_AFTER: Record<string, string> = {
  "step.started": "RUNNING",
  "step.resumed": "RUNNING",
  "call.started": "RUNNING",
  "step.accepted": "ACCEPTED",
  "call.finished": "ACCEPTED",
  "step.skipped": "SKIPPED",
  "step.waiting": "WAITING",
  "step.retrying": "RETRYABLE_FAILURE",
  "step.failed": "TERMINAL_FAILURE",
};
const UNDER_WAY = ["RUNNING", "WAITING", "RETRYABLE_FAILURE"];
const NONE = new Map<string, Span>();

function fold(spans: Map<string, Span>, { type, node, at = 0, text = "", ...said }: Event) {
  const was = spans.get(node ?? "");
  const status = STATUS_AFTER[type];
  if (node && status) {
    const attempts = (was?.attempts ?? 0) + Number(type === "step.started");
    const earlier = type === "step.started" ? {} : was?.said;
    spans.set(node, {
      node,
      status,
      attempts,
      from: was?.from ?? at,
      to: UNDER_WAY.includes(status) ? undefined : at,
      text: "",
      said: { ...earlier, ...said },
    });
  } else if (was && (type === "token" || type === "reset")) {
    spans.set(was.node, { ...was, text: type === "token" ? was.text + text : "" });
  } else if (type === "run.ended") {
    for (const it of spans.values()) if (it.to === undefined) spans.set(it.node, { ...it, to: at, status: "STOPPED" });
  }
}

export function useTrace(run: string | undefined) {
  const [trace, setTrace] = useState({ run, spans: NONE });
  useEffect(() => {
    const stop = new AbortController();
    if (!run) return;
    // From the start each time, as that is also how the text so far comes again.
    void keepReading<Event>(address`/v1/runs/${run}/events`, stop.signal, () => {
      const spans = new Map<string, Span>();
      return (events) => {
        for (const event of events) fold(spans, event);
        setTrace({ run, spans: new Map(spans) });
        if (events.some((it) => /^(run|request)\./.test(it.type)))
          void refresh("/v1/runs", "/v1/approvals", "/v1/inputs", "/v1/effects");
        return events.some((it) => it.type === "run.ended");
      };
    });
    return () => stop.abort();
  }, [run]);
  return trace.run === run ? trace.spans : NONE;
}
