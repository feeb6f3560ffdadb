import {
  Bot,
  Brain,
  Braces,
  Flag,
  GitFork,
  type LucideIcon,
  Merge,
  Network,
  Play,
  Repeat,
  Search,
  ShieldCheck,
  Wrench,
} from "lucide-react";
import { language, t } from "../../language";

interface Kind {
  label: string;
  icon: LucideIcon;
  /** The fields that are shown first. The first with a value sums the node up. */
  main: string[];
  fresh?: object;
  outcomes?: string[];
}

export const KINDS: Record<string, Kind> = {
  input: { label: t("Input"), icon: Play, main: ["prompt"], outcomes: ["expired"] },
  retriever: {
    label: t("Retriever"),
    icon: Search,
    main: ["collection", "query", "answer"],
    outcomes: ["abstained"],
  },
  memory: { label: t("Memory"), icon: Brain, main: ["turns", "facts", "summary"] },
  agent: { label: t("Agent"), icon: Bot, main: ["prompt", "system", "tools", "approve"] },
  coordinator: {
    label: t("Coordinator"),
    icon: Network,
    main: ["prompt", "specialists"],
    fresh: { specialists: [{ name: "researcher", description: "Finds what the documents say." }] },
  },
  tool: { label: t("Tool"), icon: Wrench, main: ["tool", "args"] },
  approval: {
    label: t("Approval"),
    icon: ShieldCheck,
    main: ["prompt", "approvers"],
    outcomes: ["granted", "denied", "expired"],
  },
  branch: { label: t("Branch"), icon: GitFork, main: ["cases"], fresh: { cases: { yes: "true" } } },
  map: {
    label: t("For each"),
    icon: Repeat,
    main: ["items", "concurrency"],
    fresh: { items: "{{ input.items }}", graph: { nodes: [{ id: "each", kind: "render", template: "{{ item }}" }] } },
  },
  aggregate: { label: t("Aggregate"), icon: Merge, main: [] },
  render: { label: t("Template"), icon: Braces, main: ["template"], fresh: { template: "{{ input }}" } },
  output: { label: t("Output"), icon: Flag, main: ["value", "abstain"] },
};

/** The server's schemas describe themselves only in English. */
export const descriptionOf = (schema?: { description?: string }) =>
  language === "en" ? schema?.description?.replaceAll("`", "") : undefined;

export const FIELD_LABELS: Record<string, string> = {
  description: t("Description"),
  prompt: t("Prompt", { context: "field of a node" }),
  expires_s: t("Expires, in seconds"),
  retries: t("Retries"),
  timeout_s: t("Timeout, in seconds"),
  turns: t("Turns"),
  facts: t("Facts", { context: "field of a node" }),
  summary: t("Summary"),
  collection: t("Collection"),
  query: t("Query"),
  answer: t("Answer", { context: "field of a node" }),
  extractive: t("Extractive"),
  limit: t("Limit"),
  routes: t("Routes"),
  rerank: t("Rerank"),
  documents: t("Documents"),
  filter: t("Filter"),
  require: t("Require"),
  tool: t("Tool"),
  args: t("Arguments"),
  system: t("System"),
  tools: t("Tools", { context: "field of a node" }),
  approve: t("Approve", { context: "field of a node" }),
  max_steps: t("Max steps"),
  output_schema: t("Output schema"),
  instructions: t("Instructions"),
  role: t("Role", { context: "field of a node" }),
  model: t("Model"),
  max_tokens: t("Max tokens"),
  temperature: t("Temperature"),
  autonomous: t("Autonomous"),
  specialists: t("Specialists"),
  specialist_timeout_s: t("Specialist timeout, in seconds"),
  approvers: t("Approvers"),
  template: t("Template"),
  items: t("Items"),
  concurrency: t("Concurrency"),
  max_failures: t("Max failures"),
  value: t("Value"),
  abstain: t("Abstain"),
};
