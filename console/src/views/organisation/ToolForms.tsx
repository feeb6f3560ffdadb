import { Pencil, Plus } from "lucide-react";
import { useState } from "react";
import { api, once } from "../../api/client";
import { fieldProblem } from "../../api/problems";
import { exists, get, useAll } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { t } from "../../language";
import { useFieldCheck } from "../../shell/Conflicts";
import { State } from "../../ui/Badge";
import { Dialog, FormButton, FormDialog, NAME, Opens } from "../../ui/Dialogs";
import type { Field } from "../../ui/Form";
import { Failure, Notice } from "../../ui/States";
import { worded } from "../../ui/words";

type Registrable = Schemas["HttpDefinition"] | Schemas["WebhookDefinition"] | Schemas["MailDefinition"];
type Typed = Record<string, unknown>;

export const HEADERS = {
  name: "headers",
  label: t("Headers, as JSON"),
  kind: "json",
  optional: true,
  hint: '{"Authorization": "Bearer {secret:NAME}"}',
} as const;

const ofKind =
  (...kinds: string[]) =>
  (typed: Typed) =>
    kinds.includes(String(typed.kind));
const isMail = ofKind("smtp");
const overHttp = ofKind("http", "webhook");

const FIELDS: Field<Typed>[] = [
  {
    name: "description",
    label: t("What it does, for models"),
    kind: "area",
    optional: true,
    when: ofKind("http", "webhook", "smtp"),
  },
  {
    name: "method",
    label: t("Method"),
    options: ["POST", "GET", "PUT", "PATCH", "DELETE"],
    when: ofKind("http"),
  },
  { name: "url", label: t("Address"), when: overHttp },
  { name: "secret", label: t("Name of its signing secret"), when: ofKind("webhook") },
  { ...HEADERS, when: overHttp },
  {
    name: "parameters",
    label: t("Its arguments, as a JSON Schema"),
    kind: "json",
    optional: true,
    when: overHttp,
  },
  { name: "host", label: t("Server"), when: isMail },
  { name: "port", label: t("Port"), kind: "number", initial: 587, when: isMail },
  { name: "security", label: t("Encryption"), options: ["starttls", "tls", "none"], when: isMail },
  { name: "sender", label: t("From", { context: "sender" }), kind: "email", when: isMail },
  { name: "username", label: t("User name"), optional: true, when: isMail },
  {
    name: "password_secret",
    label: t("Name of its password's secret"),
    optional: true,
    when: isMail,
  },
  {
    name: "recipient_domains",
    label: t("The only domains that it may write to"),
    kind: "list",
    optional: true,
    when: isMail,
  },
  {
    name: "effect_class",
    label: t("What a call does"),
    options: worded("NON_IDEMPOTENT_WRITE", "READ_ONLY", "IDEMPOTENT_WRITE", "IRREVERSIBLE_OR_HIGH_RISK"),
    hint: t("A high-risk call always needs approval."),
  },
  {
    name: "retry_safety",
    label: t("May it be sent again?"),
    options: worded("SAFE_IF_NOT_SENT", "REQUIRES_RECONCILIATION", "SAFE_WITH_REMOTE_IDEMPOTENCY", "MANUAL_ONLY"),
  },
  {
    name: "reconcile_url",
    label: t("Where to ask whether it happened"),
    optional: true,
    hint: t("It holds '{key}'. 200 means yes, and 404 no."),
  },
  { name: "timeout_s", label: t("Time limit, in seconds"), kind: "number", initial: 30 },
  {
    name: "approvers",
    label: t("Approvers"),
    kind: "list",
    optional: true,
    hint: t("If none: owners, admins and whoever started the run."),
  },
  { name: "second_person", label: t("Whoever started the run may not approve"), kind: "check" },
];

/** A mistyped approver would be found out only when a call fails for want of one. */
async function checkApprovers({ approvers }: Typed) {
  if (!Array.isArray(approvers)) return;
  const { items, next } = await get("/v1/members", { query: { limit: 1000 } });
  const absent = approvers.filter((name) => !items.some((it) => it.user === name && it.role !== "viewer")).join(", ");
  if (absent && !next)
    throw fieldProblem(
      "approvers",
      t("An approver must be a member, and more than a viewer. Check: {absent}", { absent }),
    );
}

const tried = new Set<string>();

async function register(typed: Typed, key: string) {
  const name = String(typed.name);
  if (!tried.has(key + name) && (await exists("/v1/tools/{name}", { path: { name } }))) {
    throw fieldProblem("name", t("There is a tool of that name already. To change it, edit it."));
  }
  await checkApprovers(typed);
  tried.add(key + name);
  const { data } = await api.POST("/v1/tools", { params: once(key), body: typed as unknown as Registrable });
  return (
    <Notice>
      {t("It is registered. Its guarantee: ")}
      <State of={String(data?.guarantee)} />
    </Notice>
  );
}

export function AddTool() {
  return (
    <FormButton<Typed>
      look="primary"
      icon={Plus}
      label={t("Add a tool")}
      submit={register}
      fields={[
        {
          name: "kind",
          label: t("Kind"),
          options: [
            ["http", "HTTP"],
            ["webhook", t("Signed webhook")],
            ["smtp", t("Mail")],
          ],
        },
        NAME,
        ...FIELDS,
      ]}
    />
  );
}

const LABELS = Object.fromEntries(FIELDS.map((it) => [it.name, it.label]));

function Editing({ tool, close }: { tool: Typed; close: () => void }) {
  const [was] = useState(tool);
  const name = String(was.name);
  const check = useFieldCheck(was, LABELS);
  async function save(body: Typed) {
    await checkApprovers(body);
    const now = (await get("/v1/tool-definitions", {})).items.find((it) => it.name === name);
    const replaces = now && check(body, { version: Number(now.version), value: now });
    await api.PATCH("/v1/tools/{name}", { params: { path: { name }, query: { replaces } }, body });
  }
  return (
    <FormDialog<Typed>
      onlyChanges
      title={name}
      close={close}
      fields={FIELDS.map((it) => it.when?.(was) !== false && { ...it, initial: was[it.name], when: undefined })}
      submit={save}
    />
  );
}

function Editor({ name, close }: { name: string; close: () => void }) {
  const versions = useAll("/v1/tools/{name}/versions", { path: { name } }, { fresh: true });
  const tool: Typed | undefined = versions.hasNextPage ? undefined : versions.items.at(-1);
  if (tool) return <Editing tool={tool} close={close} />;
  return (
    versions.error && (
      <Dialog title={name} close={close}>
        <Failure error={versions.error} retry={versions.refetch} />
      </Dialog>
    )
  );
}

export function EditTool({ name }: { name: string }) {
  return (
    <Opens bare icon={Pencil} label={t("Edit {name}", { name })}>
      {(close) => <Editor name={name} close={close} />}
    </Opens>
  );
}
