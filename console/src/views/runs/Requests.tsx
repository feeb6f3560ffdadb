/** What a run asks of a person: an approval, an answer, or what became of an action. */
import { Check, Pencil, X } from "lucide-react";
import { Link } from "react-router";
import { api, bodyOf } from "../../api/client";
import { useGet, usePages } from "../../api/queries";
import { useRights } from "../../api/rights";
import type { Request, Schemas } from "../../api/types";
import { t } from "../../language";
import { State } from "../../ui/Badge";
import { FormButton, REASON } from "../../ui/Dialogs";
import { Form } from "../../ui/Form";
import { asText, moment } from "../../ui/format";
import { Code } from "../../ui/Page";
import { Notice } from "../../ui/States";
import { toast } from "../../ui/Toasts";
import { Follows, revealed } from "./Preview";

export const runName = ({ agent, reference }: { agent?: string | null; reference?: string | null }) =>
  [agent, reference].filter(Boolean).join(" · ");

/** The node at a position, which also counts calls and approvals within it. */
const stepOf = (position: string) => t("step {node}", { node: position.replace(/\/approval-\d+$/, "") });

function Origin({ run, name, facts }: { run: string; name?: string; facts: (string | null)[] }) {
  return (
    <small>
      <Link to={`/runs/${run}`}>{name || t("Open the run")}</Link> · {facts.filter(Boolean).join(" · ")}
    </small>
  );
}

function RequestOrigin({ request }: { request: Request }) {
  const { run, node, started_by, expires_at } = request;
  const facts = [
    stepOf(node),
    started_by && t("started by {started_by}", { started_by }),
    t("expires {time}", { time: moment(expires_at) }),
  ];
  return <Origin run={run} name={runName(request)} facts={facts} />;
}

/** Says who can decide, to someone who cannot. */
function Awaited({ request: { approvers, absent_approvers: absent } }: { request: Request }) {
  const { user } = useRights();
  const able = approvers.filter((it) => !absent.includes(it) && it !== user).join(", ");
  if (able) return <Notice>{t("Waiting for {approvers}.", { approvers: able })}</Notice>;
  if (!absent.length) return <Notice>{t("You may not decide this now. Ask an admin.")}</Notice>;
  return (
    <Notice tone="warn">
      {t(
        "Nobody can decide this, as it waits for someone who is no member or only a viewer: {absent}. An admin can make them a member, or cancel the run.",
        { absent: absent.join(t(", ")) },
      )}
    </Notice>
  );
}

const DECIDED = {
  grant: t("Approved"),
  deny: t("Denied"),
  edit: t("Edited. The new action needs its own approval."),
};

function Decisions({ request }: { request: Request }) {
  const { id, question } = request;
  const { user } = useRights();
  const decide = (decision: keyof typeof DECIDED) => async (given: Partial<Schemas["ApprovalDecision"]>) => {
    const body = { decision, ...given };
    const { answer } = await bodyOf(
      api.POST("/v1/approvals/{approval}/decision", { params: { path: { approval: id } }, body }),
    );
    if (answer?.by === user) toast(DECIDED[decision]);
    else toast(t("{by} had already decided the same.", { by: answer?.by }), "news");
  };
  const reason = { ...REASON, optional: true };
  const heading = <p className="wrapped">{headingOf(request)}</p>;
  return (
    <div className="row">
      <FormButton
        look="primary"
        icon={Check}
        label={t("Approve")}
        verb={t("Approve")}
        fields={[reason]}
        submit={decide("grant")}
      >
        {heading}
      </FormButton>
      <FormButton
        icon={X}
        label={t("Deny")}
        verb={t("Deny")}
        verbLook="danger"
        fields={[reason]}
        submit={decide("deny")}
      >
        {heading}
      </FormButton>
      {question.action && (
        <FormButton
          look="quiet"
          icon={Pencil}
          label={t("Edit", { context: "a request" })}
          fields={[{ name: "arguments", label: t("Arguments"), kind: "json", initial: question.arguments }, reason]}
          submit={decide("edit")}
        >
          <p className="muted">{t("This makes a new action, which needs its own approval.")}</p>
        </FormButton>
      )}
    </div>
  );
}

export const headingOf = ({ question: { tool, prompt } }: Request) =>
  tool ? t("May the run call {tool}?", { tool }) : revealed(prompt.trim().split("\n")[0] ?? "");

function Approval({ request }: { request: Request }) {
  const { question, approvers, may_decide } = request;
  const sent = question.sends ?? (question.arguments && asText(question.arguments));
  const rest = question.prompt.trim().split("\n").slice(1).join("\n").trim();
  return (
    <section className="card stack asking" aria-label={t("Approval")}>
      <div className="row">
        <h2 className="wrapped grow">{headingOf(request)}</h2>
        {question.effect_class !== "READ_ONLY" && <State of={question.effect_class} />}
      </div>
      {rest && <p className="wrapped">{revealed(rest)}</p>}
      {sent && (
        <>
          <small>
            {question.sends
              ? t("Exactly this will leave Jurat. Secrets appear by name.")
              : t("It will be called with exactly this.")}
          </small>
          <Code>{revealed(sent)}</Code>
        </>
      )}
      <Follows request={request} />
      {question.why && <small>{t("Asked because: ") + question.why}</small>}
      {may_decide && approvers.length > 1 && <small>{t("Approvers: ") + approvers.join(", ")}</small>}
      <RequestOrigin request={request} />
      {may_decide ? <Decisions request={request} /> : <Awaited request={request} />}
    </section>
  );
}

function Input({ request }: { request: Request }) {
  const params = { path: { request: request.id } };
  return (
    <section className="card stack asking">
      <h2 className="wrapped">{revealed(request.question.prompt)}</h2>
      <RequestOrigin request={request} />
      {request.may_decide ? (
        <Form<Schemas["Given"]>
          focus={false}
          verb={t("Answer", { context: "to an agent" })}
          fields={[{ name: "value", label: t("Your answer"), kind: "area" }]}
          submit={(body) => api.POST("/v1/inputs/{request}/answer", { params, body })}
        />
      ) : (
        <Awaited request={request} />
      )}
    </section>
  );
}

export const RequestCards = ({ requests }: { requests: Request[] }) =>
  requests.map((it) =>
    it.kind === "approval" ? <Approval key={it.id} request={it} /> : <Input key={it.id} request={it} />,
  );

export function Unknown({ effect }: { effect: Schemas["Effect"] }) {
  const { reconciles } = useRights();
  const params = { path: { effect: effect.id } };
  const sent = useGet("/v1/effects/{effect}", params).data?.arguments;
  const resolve = (executed: boolean) => (given: Schemas["Resolution"]) =>
    api.POST("/v1/effects/{effect}/resolution", { params, body: { ...given, executed, attempts: effect.attempts } });
  const reason = { ...REASON, label: t("How do you know?") };
  return (
    <section className="card stack asking" aria-label={t("Unknown outcome")}>
      <h2>{t("Did {tool} do this?", { tool: effect.tool })}</h2>
      <p>{t("It may have been sent, and Jurat cannot find out. Look in the remote system, and say what you find.")}</p>
      {sent && <Code>{revealed(asText(sent))}</Code>}
      <small>{[effect.finding ?? effect.detail, `Idempotency-Key: ${effect.id}`].filter(Boolean).join(" · ")}</small>
      <Origin run={effect.run} facts={[stepOf(effect.position), moment(effect.created_at)]} />
      {reconciles ? (
        <div className="row">
          <FormButton
            label={t("It happened")}
            fields={[
              reason,
              { name: "remote_id", label: t("Its id there"), optional: true },
              {
                name: "result",
                label: t("The result for the run, as JSON"),
                kind: "json",
                optional: true,
              },
            ]}
            submit={resolve(true)}
          />
          <FormButton
            label={t("It did not happen")}
            fields={[reason, { name: "resend", label: t("Let the run send it again"), kind: "check", initial: true }]}
            submit={resolve(false)}
          />
        </div>
      ) : (
        <small>{t("An owner or an admin records the outcome.")}</small>
      )}
    </section>
  );
}

export function Asking({ run }: { run: string }) {
  const options = { every: 3000 };
  const approvals = usePages("/v1/approvals", { query: { run, status: ["PENDING"] } }, options);
  const inputs = usePages("/v1/inputs", { query: { run, status: ["PENDING"] } }, options);
  const unknown = usePages("/v1/effects", { query: { run, state: "MANUAL_RECONCILIATION" } }, options);
  return (
    <>
      <RequestCards requests={[...approvals.items, ...inputs.items]} />
      {unknown.items.map((it) => (
        <Unknown key={it.id} effect={it} />
      ))}
    </>
  );
}
