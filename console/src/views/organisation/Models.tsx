import { Cpu, Pencil, PlugZap, Plus } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { api, bodyOf, once } from "../../api/client";
import { fieldProblem } from "../../api/problems";
import { useAction, useGet, usePages } from "../../api/queries";
import { useRights } from "../../api/rights";
import type { ItemOf, Schemas } from "../../api/types";
import { t } from "../../language";
import { Badge } from "../../ui/Badge";
import { Act } from "../../ui/Button";
import { FormButton, NAME, Remove } from "../../ui/Dialogs";
import type { Field } from "../../ui/Form";
import { Check } from "../../ui/Inputs";
import { Section } from "../../ui/Page";
import { Empty, Notice } from "../../ui/States";
import { type Paged, Table } from "../../ui/Table";
import { toast } from "../../ui/Toasts";

type Model = ItemOf<"/v1/providers">;

const ROLES = {
  chat: t("Chat"),
  judge: t("Judge"),
  voice: t("Voice"),
  embedding: t("Embedding"),
  rerank: t("Reranking"),
};

export const NO_MORE_CALLS = t("Calls go to the next model, if there is one.");

type Spec = Schemas["ProviderSpec"];
type Stored = Promise<{ data?: Schemas["AddedProvider"] }>;

/** Tells how a test call went. A failure is returned, so that it stays in the dialog until it is read. */
function outcomeOf(check?: Schemas["ConnectionCheck"] | null) {
  if (check?.ok) toast(t("The model answered a test call."));
  if (!check || check.ok) return undefined;
  return (
    <Notice tone="bad">
      <p>{t("A test call failed, as {error}", { error: check.error })}</p>
      <p>{t("The model is saved, and will be called. Edit it to mend its address or key, or delete it.")}</p>
    </Notice>
  );
}

const fieldsOf = (was?: Model): (Field<Spec> | false)[] => [
  !was && NAME,
  {
    name: "base_url",
    label: t("Address"),
    kind: "url",
    initial: was?.base_url,
    hint: t("Any server that speaks OpenAI's API, ending in /v1."),
  },
  { name: "model", label: t("The model's name there"), initial: was?.model },
  {
    name: "api_key",
    label: t("API key"),
    kind: "new-password",
    optional: true,
    hint: was?.has_key ? t("Leave it empty to keep the key. A new address needs it again.") : undefined,
  },
  {
    name: "roles",
    label: t("Used for"),
    kind: "checks",
    options: Object.entries(ROLES),
    initial: was?.roles ?? ["chat"],
  },
  {
    name: "priority",
    label: t("Priority"),
    kind: "number",
    initial: was?.priority ?? 100,
    hint: t("Lower is tried first."),
  },
  {
    name: "context_tokens",
    label: t("Context size, in tokens"),
    kind: "number",
    optional: true,
    initial: was?.context_tokens,
    hint: t("Give it for Ollama, and for any small model."),
  },
  {
    name: "parameters",
    label: t("Extra parameters, as JSON"),
    kind: "json",
    optional: true,
    hint: was && t("Leave it empty to keep them."),
  },
];

export function AddModel({ taken, submit }: { taken: Model[]; submit: (spec: Spec, key: string) => Stored }) {
  const tried = useRef("");
  async function add(spec: Spec, key: string) {
    if (tried.current !== key + spec.name && taken.some((it) => it.name === spec.name))
      throw fieldProblem("name", t("There is a model of that name already. To change it, edit it."));
    tried.current = key + spec.name;
    return outcomeOf((await submit(spec, key)).data?.check);
  }
  return <FormButton<Spec> look="primary" icon={Plus} label={t("Add a model")} submit={add} fields={fieldsOf()} />;
}

export function EditModel({ model, submit }: { model: Model; submit: (changes: Partial<Spec>) => Stored }) {
  return (
    <FormButton<Spec>
      bare
      onlyChanges
      icon={Pencil}
      label={t("Edit {name}", { name: model.name })}
      submit={async (changes) => outcomeOf((await submit(changes)).data?.check)}
      fields={fieldsOf(model)}
    />
  );
}

/** A model that has not failed may never have been called, so it is not shown as working. */
function Failures({ breaker, failures, last_failure }: Model) {
  if (!failures) return <span className="muted">{t("None", { context: "empty list" })}</span>;
  const [tone, words] = (
    {
      CLOSED: ["warn", t("The last call failed")],
      HALF_OPEN: ["warn", t("On trial")],
      OPEN: ["bad", t("Paused after failures")],
    } as const
  )[breaker];
  return (
    <>
      <Badge tone={tone}>{words}</Badge>
      <small>{last_failure}</small>
    </>
  );
}

export function ModelTable({ pages, buttons }: { pages: Paged<Model>; buttons?: (model: Model) => ReactNode }) {
  return (
    <Table
      pages={pages}
      by={(it) => it.owner + it.name}
      empty={
        <Empty
          icon={Cpu}
          title={t("No chat model")}
          text={t("Search, quoted answers and reviews work without one. Written answers and agents need one.")}
        />
      }
      columns={[
        [
          t("Name"),
          (it) => (
            <>
              {it.name} {it.owner === "operator" && <Badge>{t("Shared")}</Badge>}{" "}
              {!it.in_use && <Badge tone="warn">{t("Not used")}</Badge>}
            </>
          ),
        ],
        [
          t("Model"),
          (it) => (
            <>
              {it.model}
              <small>{it.base_url}</small>
            </>
          ),
        ],
        [t("Used for"), (it) => it.roles.map((role) => ROLES[role]).join(", ")],
        [t("Recent failures"), (it) => <Failures {...it} />],
        [t("Priority"), (it) => it.priority, "number"],
        !!buttons && ["", buttons],
      ]}
    />
  );
}

function Buttons(model: Model) {
  const { name } = model;
  const params = { path: { name } };
  async function test() {
    const { ok, error } = await bodyOf(api.POST("/v1/providers/{name}/check", { params }));
    if (!ok) throw new Error(t("A test call failed, as {error}", { error }));
  }
  return (
    <>
      <Act
        bare
        icon={PlugZap}
        label={t("Test {name}", { name })}
        act={test}
        done={t("The model answered a test call.")}
      />
      <EditModel model={model} submit={(body) => api.PATCH("/v1/providers/{name}", { params, body })} />
      <Remove what={name} text={NO_MORE_CALLS} act={() => api.DELETE("/v1/providers/{name}", { params })} />
    </>
  );
}

function OperatorsModels() {
  const settings = useGet("/v1/model-settings").data;
  const choose = useAction(
    (use_operator_models: boolean) => api.PUT("/v1/model-settings", { body: { use_operator_models } }),
    t("Saved"),
  );
  if (!settings) return null;
  return (
    <div className="field">
      <Check label={t("Use the operator's models")} checked={settings.use_operator_models} onChange={choose.mutate} />
      <small>
        {t(
          "When yours fail or have no such role, questions and passages go to the operator's providers, and are billed.",
        )}
      </small>
    </div>
  );
}

export function Models() {
  const { administers } = useRights();
  const models = usePages("/v1/providers", {}, { every: 10_000 });
  return (
    <Section
      title={t("Models")}
      text={t("In the order in which they are tried.")}
      actions={
        administers && (
          <AddModel
            taken={models.items.filter((it) => it.owner === "tenant")}
            submit={(body, key) => api.POST("/v1/models", { params: once(key), body })}
          />
        )
      }
    >
      <ModelTable
        pages={models}
        buttons={administers ? (it) => it.owner === "tenant" && <Buttons {...it} /> : undefined}
      />
      {administers && <OperatorsModels />}
    </Section>
  );
}
