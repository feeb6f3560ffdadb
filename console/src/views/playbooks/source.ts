/** Changes to a playbook's YAML that keep its comments and its order. */
import { type Document, isMap, isSeq, parseDocument } from "yaml";

export type Written = Record<string, unknown>;

// Every scalar stays the text that was typed: `1.10` is a clause's number, and not 1.1.
const parsed = (source: string) => parseDocument(source, { schema: "failsafe" });

function edited(source: string, how: (document: Document) => void) {
  const document = parsed(source);
  how(document);
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}

/** Undefined where the text is not yet a playbook that a form could show. */
export function itemsOf(source: string) {
  const document = parsed(source);
  const items = document.get("items");
  if (document.errors.length || !isSeq(items) || !items.items.every(isMap)) return undefined;
  return items.toJSON() as Written[];
}

export const withField = (source: string, at: number, path: string[], value: string | string[]) =>
  edited(source, (document) => {
    const position = ["items", at, "position"];
    const short = document.getIn(position);
    if (path[0] === "position" && !isMap(short))
      document.setIn(position, document.createNode(short ? { clause: short } : {}));
    if (value.length) document.setIn(["items", at, ...path], document.createNode(value));
    else document.deleteIn(["items", at, ...path]);
    const left = document.getIn(position);
    if (isMap(left) && !left.items.length) document.deleteIn(position);
  });

export function withNewItem(source: string, title: string) {
  const ids = new Set(itemsOf(source)?.map((it) => it.id));
  let number = ids.size + 1;
  while (ids.has(`item-${number}`)) number++;
  return edited(source, (document) => document.addIn(["items"], document.createNode({ id: `item-${number}`, title })));
}

export const withoutItem = (source: string, at: number) =>
  edited(source, (document) => document.deleteIn(["items", at]));
