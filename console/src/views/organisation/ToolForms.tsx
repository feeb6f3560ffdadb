import { Plus, SlidersHorizontal } from "lucide-react";
import { api, once } from "../../api/client";
import { useAll } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { t } from "../../language";
import { State } from "../../ui/Badge";
import { FormButton, FormDialog, NAME, Opens } from "../../ui/Dialogs";
import type { Field } from "../../ui/Form";
import { Notice } from "../../ui/States";
import { worded } from "../../ui/words";

type Handling = Schemas["Handling"];
type Registrable = Schemas["HttpDefinition"] | Schemas["WebhookDefinition"] | Schemas["MailDefinition"];
type Typed = Record<string, unknown>;

export const HEADERS = {
  name: "headers",
  label: t("Headers, as JSON", "请求头（JSON）"),
  kind: "json",
  optional: true,
  hint: '{"Authorization": "Bearer {secret:NAME}"}',
} as const;

const writes = (typed: Typed) => typed.effect_class !== "READ_ONLY";
const isMail = (typed: Typed) => typed.kind === "smtp";
const overHttp = (typed: Typed) => !isMail(typed);

const handlingOf = (was: Partial<Handling>): Field<Typed>[] => [
  {
    name: "effect_class",
    label: t("What a call does", "调用的影响"),
    options: worded("NON_IDEMPOTENT_WRITE", "READ_ONLY", "IDEMPOTENT_WRITE", "IRREVERSIBLE_OR_HIGH_RISK"),
    initial: was.effect_class,
    hint: t("A high-risk call always needs approval.", "高风险调用始终需要审批。"),
  },
  {
    name: "retry_safety",
    label: t("May it be sent again?", "能否重发？"),
    options: worded("SAFE_IF_NOT_SENT", "REQUIRES_RECONCILIATION", "SAFE_WITH_REMOTE_IDEMPOTENCY", "MANUAL_ONLY"),
    initial: was.retry_safety,
  },
  {
    name: "reconcile_url",
    label: t("Where to ask whether it happened", "核对地址"),
    optional: true,
    initial: was.reconcile_url,
    hint: t("It holds {key}. 200 means yes, and 404 no.", "须包含 {key}。200 表示已执行，404 表示未执行。"),
    when: writes,
  },
  {
    name: "approvers",
    label: t("Approvers", "审批人"),
    kind: "list",
    optional: true,
    initial: was.approvers,
    when: writes,
  },
  {
    name: "second_person",
    label: t("Whoever started the run may not approve", "发起人不得自行审批"),
    kind: "check",
    initial: was.second_person,
    when: writes,
  },
];

async function register(typed: Typed, key: string) {
  const { data } = await api.POST("/v1/tools", { params: once(key), body: typed as unknown as Registrable });
  return (
    <Notice>
      {t("It is registered. Its guarantee: ", "已注册。执行保证：")}
      <State of={String(data?.guarantee)} />
    </Notice>
  );
}

export function AddTool() {
  return (
    <FormButton<Typed>
      look="primary"
      icon={Plus}
      label={t("Add a tool", "添加工具")}
      submit={register}
      fields={[
        {
          name: "kind",
          label: t("Kind", "类型"),
          options: [
            ["http", "HTTP"],
            ["webhook", t("Signed webhook", "签名 Webhook")],
            ["smtp", t("Mail", "邮件")],
          ],
        },
        { ...NAME, hint: t("A name that is taken gets a new version.", "同名工具将生成新版本。") },
        { name: "description", label: t("What it does, for models", "用途说明（供模型参考）"), optional: true },
        {
          name: "method",
          label: t("Method", "方法"),
          options: ["POST", "GET", "PUT", "PATCH", "DELETE"],
          when: (it) => it.kind === "http",
        },
        { name: "url", label: t("Address", "地址"), when: overHttp },
        {
          name: "secret",
          label: t("Name of its signing secret", "签名密钥的名称"),
          when: (it) => it.kind === "webhook",
        },
        { ...HEADERS, when: overHttp },
        {
          name: "parameters",
          label: t("Its arguments, as a JSON Schema", "参数（JSON Schema）"),
          kind: "json",
          optional: true,
          when: overHttp,
        },
        { name: "host", label: t("Server", "服务器"), when: isMail },
        { name: "port", label: t("Port", "端口"), kind: "number", initial: 587, when: isMail },
        { name: "security", label: t("Encryption", "加密"), options: ["starttls", "tls", "none"], when: isMail },
        { name: "sender", label: t("From", "发件人"), kind: "email", when: isMail },
        { name: "username", label: t("User name", "用户名"), optional: true, when: isMail },
        {
          name: "password_secret",
          label: t("Name of its password's secret", "密码对应的密钥名称"),
          optional: true,
          when: isMail,
        },
        ...handlingOf({}),
      ]}
    />
  );
}

function Reclassing({ name, close }: { name: string; close: () => void }) {
  const params = { path: { name } };
  const { data, error, items, hasNextPage } = useAll("/v1/tools/{name}/versions", params, { fresh: true });
  if ((!data || hasNextPage) && !error) return null;
  const cleared = { reconcile_url: null, approvers: [] };
  return (
    <FormDialog<Typed>
      title={name}
      close={close}
      fields={data ? handlingOf(items.at(-1) ?? {}) : []}
      submit={(typed) =>
        api.PUT("/v1/tools/{name}/handling", { params, body: { ...(writes(typed) && cleared), ...typed } as Handling })
      }
    >
      {error && <Notice tone="bad">{error.message}</Notice>}
    </FormDialog>
  );
}

export function Reclass({ name }: { name: string }) {
  return (
    <Opens bare icon={SlidersHorizontal} label={t(`How ${name} is handled`, `${name} 的处理方式`)}>
      {(close) => <Reclassing name={name} close={close} />}
    </Opens>
  );
}
