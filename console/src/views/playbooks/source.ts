/** Changes to a playbook's YAML that keep its comments and its order. */
import { type Document, isMap, isSeq, parseDocument } from "yaml";

export type Written = Record<string, unknown>;
export type Values = Record<string, string | string[]>;
export type Path = (string | number)[];

// Every scalar stays the text that was typed: `1.10` is a clause's number, and not 1.1.
const parsed = (source: string) => parseDocument(source, { schema: "failsafe" });

function edited(source: string, how: (document: Document) => void) {
  const document = parsed(source);
  how(document);
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}

/** The text as the form would write it, so that two people's versions differ only in what they changed. */
export const laidOut = (source: string) => (parsed(source).errors.length ? source : edited(source, () => {}));

/** Undefined where the text is not yet a playbook that a form could show. */
export function itemsOf(source: string) {
  const document = parsed(source);
  const items = document.get("items");
  if (document.errors.length || !isSeq(items) || !items.items.every(isMap)) return undefined;
  return items.toJSON() as Written[];
}

/** Sets keys of an item, or of what is at `path` in it. An empty value removes its key. */
export const withFields = (source: string, at: number, path: Path, values: Values) =>
  edited(source, (document) => {
    const position = ["items", at, "position"];
    const short = document.getIn(position);
    if (path[0] === "position" && !isMap(short))
      document.setIn(position, document.createNode(short ? { clause: short } : {}));
    const owner = document.getIn(["items", at, ...path]);
    if (!isMap(owner)) return;
    // A paragraph is hard to read between braces.
    if (values.wording || !owner.items.length) owner.flow = false;
    for (const [key, value] of Object.entries(values)) {
      if (value.length) owner.set(key, document.createNode(value));
      else owner.delete(key);
    }
    const left = document.getIn(position);
    if (isMap(left) && !left.items.length) document.deleteIn(position);
  });

/** Adds, removes or reorders an item's fallbacks. `how` is given their nodes, and returns the new list. */
export const withFallbacks = (source: string, at: number, how: (fallbacks: unknown[]) => unknown[]) =>
  edited(source, (document) => {
    const path = ["items", at, "fallbacks"];
    const old = document.getIn(path);
    const fallbacks = how(isSeq(old) ? old.items : []);
    if (fallbacks.length) document.setIn(path, document.createNode(fallbacks));
    else document.deleteIn(path);
  });

export function withNewItem(source: string, title: string) {
  const ids = new Set(itemsOf(source)?.map((it) => it.id));
  let number = ids.size + 1;
  while (ids.has(`item-${number}`)) number++;
  return edited(source, (document) => document.addIn(["items"], document.createNode({ id: `item-${number}`, title })));
}

export const withoutItem = (source: string, at: number) =>
  edited(source, (document) => document.deleteIn(["items", at]));
