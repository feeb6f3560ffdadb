/** Compares and merges texts by their lines. */
import { diffArrays, structuredPatch } from "diff";

/** The lines from `start` up to `end` of the first text give way to `lines`. */
interface Edit {
  start: number;
  end: number;
  lines: string[];
}

function editsOf(before: string[], after: string[]) {
  const edits: Edit[] = [];
  let at = 0;
  for (const { added, removed, value } of diffArrays(before, after)) {
    const last = edits.at(-1);
    const edit = last?.end === at ? last : { start: at, end: at, lines: [] };
    if (!added) at += value.length;
    if (!added && !removed) continue;
    if (added) edit.lines.push(...value);
    edit.end = at;
    if (edit !== last) edits.push(edit);
  }
  return edits;
}

/** Applies the changes that two people made to `base`. It is undefined if they chose the same place differently. */
export function merged(base: string, ours: string, theirs: string) {
  const lines = base.split("\n");
  const both = [ours, theirs].flatMap((it) => editsOf(lines, it.split("\n")));
  const edits = [...new Map(both.map((it) => [JSON.stringify(it), it])).values()].sort((a, b) => b.start - a.start);
  if (edits.some((it, at) => it.end >= (edits[at - 1]?.start ?? Infinity))) return undefined;
  for (const { start, end, lines: put } of edits) lines.splice(start, end - start, ...put);
  return lines.join("\n");
}

/** Each place where two texts differ, with three lines around it. A line begins with -, + or a space. */
export const changedPlaces = (before: string, after: string) =>
  structuredPatch("", "", `${before.trimEnd()}\n`, `${after.trimEnd()}\n`, "", "", { context: 3 }).hunks.map(
    (it) => it.lines,
  );
