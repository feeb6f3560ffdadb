import type { ReactNode } from "react";
import { type Tone, toneOf, word } from "./words";

export function Badge({ tone = "plain", children }: { tone?: Tone; children: ReactNode }) {
  return <span className={`badge ${tone}`}>{children}</span>;
}

export function State({ of }: { of: string | null | undefined }) {
  return of ? <Badge tone={toneOf(of)}>{word(of)}</Badge> : null;
}
