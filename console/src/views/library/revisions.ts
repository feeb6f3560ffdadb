/** Tells from their names which of a collection's documents a new file may be a revision of. */

// Each must stand apart from the name, so that "lease2" and "semifinal" stay as they are.
const MARKS =
  /(?:[\s_.-]+(?:v\d+(?:\.\d+)*|rev(?:ised|ision)? ?\d*|final|draft ?\d*|copy|signed|executed|clean|redline)|[\s_-]*[(（]\d{1,2}[)）]|[\s_(（-]*(?:(?:修订|修改|最终|签署|清洁)[版稿]|终稿|定稿|副本)[)）]?)$/;

const folded = (name: string) => name.normalize("NFC").toLowerCase();

/** A file's name without its folders, its ending, and marks such as "v2" or "(1)". */
export function stemOf(name: string) {
  let stem = folded(name)
    .replace(/^.*\//, "")
    .replace(/\.[^.]*$/, "");
  while (stem.search(MARKS) > 0) stem = stem.replace(MARKS, "");
  return stem;
}

/** A new version must keep its document's format, which is told by this. */
export const endingOf = (name: string) => /\.[^./]*$/.exec(folded(name))?.[0] ?? "";

const keyOf = (name: string) => `${stemOf(name)}/${endingOf(name)}`;

/**
 * A folder with its collection's name stands for the collection, so its files are named as `jurat ingest` names them.
 * A collection that has such a folder already keeps it.
 */
export function withinFolder<T extends { name: string }>(collection: string, sent: T[], existing: readonly string[]) {
  const folder = `${collection}/`;
  const isInside = (name: string) => name.normalize("NFC").startsWith(folder.normalize("NFC"));
  if (!sent.every((it) => isInside(it.name)) || existing.some(isInside)) return sent;
  return sent.map((it) => ({ ...it, name: it.name.slice(it.name.indexOf("/") + 1) }));
}

export interface Doubt {
  name: string;
  candidates: string[];
  /** The one candidate, if it has the same name but for leading folders. */
  likeliest?: string;
}

/** Returns the files that would become new documents, although one that is not being sent has much the same name. */
export function doubtsAbout(sent: readonly string[], existing: readonly string[]): Doubt[] {
  const [areSent, areThere] = [sent, existing].map((names) => new Set(names.map((it) => it.normalize("NFC"))));
  const others = new Map<string, string[]>();
  for (const name of existing.filter((it) => !areSent?.has(it.normalize("NFC"))))
    others.set(keyOf(name), [...(others.get(keyOf(name)) ?? []), name]);
  return sent.flatMap((name) => {
    const candidates = areThere?.has(name.normalize("NFC")) ? undefined : others.get(keyOf(name));
    if (!candidates) return [];
    const within = (inner: string, outer: string) => `/${folded(outer)}`.endsWith(`/${folded(inner)}`);
    const same = candidates.filter((it) => within(name, it) || within(it, name));
    return [{ name, candidates, likeliest: same.length === 1 ? same[0] : undefined }];
  });
}
