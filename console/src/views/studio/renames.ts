/** Renames a node or a branch's case, together with the edges and templates that refer to it. */
import { t } from "../../language";
import { type Graph, type GraphNode, withNode } from "./graph";

// A test holds this list, and the next, to those of jurat/runtime/plans.py.
const TEMPLATES = [
  "prompt",
  "system",
  "collection",
  "query",
  "documents",
  "filter",
  "args",
  "template",
  "items",
  "value",
];
// These have a meaning in templates.
const RESERVED = `input document item index loop self true false none True False None
  and or not in is if else elif endif for endfor set endset recursive`.split(/\s+/);
const OUTCOMES = ["else", "failed", "denied", "expired", "abstained"];

const STRING = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const NAME = String.raw`[\p{L}_][\p{L}\p{N}_]*`;
const TAGS = new RegExp(String.raw`\{#.*?#\}|\{\{(?:${STRING}|[^"'])*?\}\}|\{%(?:${STRING}|[^"'])*?%\}`, "gsu");
const TOKENS = new RegExp(String.raw`\s+|${STRING}|${NAME}|[=!<>]=|.`, "gsu");
const BINDINGS = new RegExp(String.raw`\{%[-+]?\s*(?:for\s+(.*?)\s+in\b|set\s+([^=%]*))`, "gsu");

/** One token of an expression, with the others that are no white space. `near(-1)` is the one before it. */
type Rewrite = (token: string, near: (distance: number) => string | undefined) => string;

function rewriteExpression(expression: string, rewrite: Rewrite) {
  const tokens = expression.match(TOKENS) ?? [];
  const solid = tokens.filter((it) => it.trim());
  let at = -1;
  return tokens
    .map((token) => {
      if (!token.trim()) return token;
      const here = ++at;
      return rewrite(token, (distance) => solid[here + distance]);
    })
    .join("");
}

function rewriteValue(value: unknown, rewrite: Rewrite): unknown {
  if (typeof value === "string")
    return value.replaceAll(TAGS, (tag) => (tag.startsWith("{#") ? tag : rewriteExpression(tag, rewrite)));
  if (Array.isArray(value)) return value.map((it) => rewriteValue(it, rewrite));
  if (!value || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([name, it]) => [name, rewriteValue(it, rewrite)]));
}

const casesOf = (node: GraphNode) => Object.entries((node.cases ?? {}) as Record<string, unknown>);

/** Rewrites every template that can see the node `id`. A map's graph can, unless it has its own of that id. */
function rewriteGraph(graph: Graph, id: string, rewrite: Rewrite): Graph {
  const rewriteNode = (node: GraphNode): GraphNode => {
    const changed = { ...node };
    for (const name of TEMPLATES) if (name in node) changed[name] = rewriteValue(node[name], rewrite);
    if (node.kind === "branch" && typeof node.cases === "object")
      changed.cases = Object.fromEntries(
        casesOf(node).map(([name, it]) => [name, typeof it === "string" ? rewriteExpression(it, rewrite) : it]),
      );
    if (node.graph && !node.graph.nodes?.some((it) => it.id === id))
      changed.graph = rewriteGraph(node.graph, id, rewrite);
    return changed;
  };
  return { ...graph, nodes: graph.nodes?.map(rewriteNode) };
}

const unquoted = (token: string) => (/^["']/.test(token) ? token.slice(1, -1) : undefined);

/** Whether the token at this distance is a variable, and no attribute, filter, test or keyword argument. */
function isVariable(near: Parameters<Rewrite>[1], at = 0) {
  const before = near(at - 1) === "not" && near(at - 2) === "is" ? "is" : near(at - 1);
  const isKeyword = near(at + 1) === "=" && before !== "set";
  return ![".", "|", "is"].includes(before ?? "") && !isKeyword;
}

export function renamedNode(graph: Graph, id: string, to: string): Graph {
  // An aggregate's output, like that of an output with no value, has its inputs under their ids.
  const gatherers = (graph.nodes ?? [])
    .filter((it) => it.kind === "aggregate" || (it.kind === "output" && it.value === undefined))
    .filter((it) => graph.edges?.some((edge) => edge.from === id && edge.to === it.id))
    .map((it) => it.id);
  const rewrite: Rewrite = (token, near) => {
    const isGathered = (at: number) => gatherers.includes(near(at) ?? "") && isVariable(near, at);
    if (token === id && (isVariable(near) || (near(-1) === "." && isGathered(-2)))) return to;
    const isKey = near(-1) === "[" ? isGathered(-2) : near(-1) === "(" && near(-2) === "get" && isGathered(-4);
    return isKey && unquoted(token) === id ? `${token[0]}${to}${token[0]}` : token;
  };
  const anew = (it: string) => (it === id ? to : it);
  // In templates, `input` is the run's input whether or not a node has that id.
  const rewritten = id === "input" ? graph : rewriteGraph(graph, id, rewrite);
  return {
    ...withNode(rewritten, id, (it) => ({ ...it, id: to })),
    edges: graph.edges?.map((it) => ({ ...it, from: anew(it.from), to: anew(it.to) })),
  };
}

const idsIn = (graph: Graph): string[] => (graph.nodes ?? []).flatMap((it) => [it.id, ...idsIn(it.graph ?? {})]);

/** Why the node cannot have this id, if it cannot. */
export function faultInId(graph: Graph, id: string, to: string) {
  if (to === id) return undefined;
  if (!new RegExp(`^${NAME}$`, "u").test(to) || to.length > 64)
    return t("Use up to 64 letters, digits and _, with a letter first.");
  const text = JSON.stringify(graph);
  const bound = [...text.matchAll(BINDINGS)].flatMap((it) => (it[1] ?? it[2] ?? "").split(/[\s,()]+/));
  if (idsIn(graph).includes(to)) return t("Another node has this id.");
  if (RESERVED.includes(to) || bound.includes(to)) return t("This name already has a meaning in templates.");
  return undefined;
}

export function renamedCase(graph: Graph, id: string, name: string, to: string): Graph {
  // A branch's output is the name of the case that it took, so templates compare it with that name.
  const rewrite: Rewrite = (token, near) => {
    if (unquoted(token) !== name) return token;
    const isBranch = (at: number) => near(at) === id && isVariable(near, at);
    const compares = (at: number) => ["==", "!="].includes(near(at) ?? "");
    let first = 0;
    while (near(first - 1) === "," && unquoted(near(first - 2) ?? "") !== undefined) first -= 2;
    const isListed = near(first - 2) === "in" && isBranch(near(first - 3) === "not" ? first - 4 : first - 3);
    const isCompared = (compares(-1) && isBranch(-2)) || (compares(1) && isBranch(2));
    return isCompared || isListed ? JSON.stringify(to) : token;
  };
  const withCases = (node: GraphNode) => ({
    ...node,
    cases: Object.fromEntries(casesOf(node).map(([it, test]) => [it === name ? to : it, test])),
  });
  return {
    ...withNode(rewriteGraph(graph, id, rewrite), id, withCases),
    edges: graph.edges?.map((it) => (it.from === id && it.when === name ? { ...it, when: to } : it)),
  };
}

/** Why the case cannot have this name, if it cannot. */
export function faultInCase(node: GraphNode, name: string, to: string) {
  if (to === name) return undefined;
  // JavaScript would move a case that is a number to the front, where it would be tried first.
  if (/^\d*$/.test(to)) return t("A case's name needs a letter.");
  if (OUTCOMES.includes(to) || casesOf(node).some(([it]) => it === to)) return t("This name is taken.");
  return undefined;
}
