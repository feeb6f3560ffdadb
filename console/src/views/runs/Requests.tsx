/** What a run asks of a person: an approval, an answer, or what became of an action. */
import { Check, Pencil, X } from "lucide-react";
import { Link } from "react-router";
import { api } from "../../api/client";
import { useGet, usePages } from "../../api/queries";
import { useRights } from "../../api/rights";
import type { Request, Schemas } from "../../api/types";
import { t } from "../../language";
import { State } from "../../ui/Badge";
import { FormButton, REASON } from "../../ui/Dialogs";
import { Form } from "../../ui/Form";
import { asText, moment, shortId } from "../../ui/format";
import { Code } from "../../ui/Page";

/** Shows characters that would hide or reorder what is being approved. */
const revealed = (text: string) =>
  text.replaceAll(
    /(?![\n\r\t])[\p{Cc}\p{Cf}]/gu,
    (it) => `<U+${it.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}>`,
  );

/** The rules that Jurat comes with. A tenant's own are shown as they were written. */
const REASONS = new Map(
  Object.entries({
    "a high-risk call needs approval": "高风险调用需要审批",
    "a model that has read a document needs approval to send its own words out":
      "模型读过文档后，对外发送其撰写的内容需要审批",
    "a model that has read untrusted content needs approval to choose an address":
      "模型读过不可信内容后，自行选择网址需要审批",
    "a model that has read untrusted content needs approval to write": "模型读过不可信内容后，执行写操作需要审批",
    "a run that has read restricted or withheld text needs approval to call out":
      "运行读过受限或已撤下的文本后，对外调用需要审批",
  }).map(([rule, chinese]) => [rule, t(rule, chinese)]),
);

function Origin({ run, node, more }: { run: string; node: string; more: string }) {
  return (
    <small>
      <Link to={`/runs/${run}`}>
        {t("Run", "运行")} {shortId(run)}
      </Link>{" "}
      · {node} · {more}
    </small>
  );
}

export function Approval({ request: { id, run, node, question, approvers, expires_at } }: { request: Request }) {
  const decide = (decision: Schemas["ApprovalDecision"]["decision"]) => (given: Partial<Schemas["ApprovalDecision"]>) =>
    api.POST("/v1/approvals/{approval}/decision", { params: { path: { approval: id } }, body: { decision, ...given } });
  const reason = { ...REASON, optional: true };
  const sent = question.sends ?? (question.arguments && asText(question.arguments));
  return (
    <section className="card stack asking" aria-label={t("Approval", "审批")}>
      <div className="row">
        <h2 className="wrapped grow">{revealed(question.prompt)}</h2>
        {question.effect_class !== "READ_ONLY" && <State of={question.effect_class} />}
      </div>
      {sent && (
        <>
          <small>
            {question.sends
              ? t(
                  "Exactly this will leave Jurat. Secrets appear by name.",
                  "以下内容将原样发送到 Jurat 之外，密钥仅显示名称。",
                )
              : t("It will be called with exactly this.", "将使用以下参数调用。")}
          </small>
          <Code>{revealed(sent)}</Code>
        </>
      )}
      {question.why && (
        <small>{t("Asked because: ", "审批原因：") + (REASONS.get(question.why) ?? question.why)}</small>
      )}
      {approvers.length > 0 && <small>{t("Approvers: ", "审批人：") + approvers.join(", ")}</small>}
      <Origin run={run} node={node} more={t(`expires ${moment(expires_at)}`, `${moment(expires_at)} 到期`)} />
      <div className="row">
        <FormButton
          look="primary"
          icon={Check}
          label={t("Approve", "批准")}
          verb={t("Approve", "批准")}
          fields={[reason]}
          submit={decide("grant")}
        />
        <FormButton
          icon={X}
          label={t("Deny", "拒绝")}
          verb={t("Deny", "拒绝")}
          verbLook="danger"
          fields={[reason]}
          submit={decide("deny")}
        />
        {question.action && (
          <FormButton
            look="quiet"
            icon={Pencil}
            label={t("Edit", "修改")}
            fields={[
              { name: "arguments", label: t("Arguments", "参数"), kind: "json", initial: question.arguments },
              reason,
            ]}
            submit={decide("edit")}
          >
            <p className="muted">
              {t("This makes a new action, which needs its own approval.", "修改后将生成新的操作，需重新审批。")}
            </p>
          </FormButton>
        )}
      </div>
    </section>
  );
}

export function Input({ request: { id, run, node, question, expires_at } }: { request: Request }) {
  return (
    <section className="card stack asking">
      <h2 className="wrapped">{question.prompt}</h2>
      <Origin run={run} node={node} more={t(`expires ${moment(expires_at)}`, `${moment(expires_at)} 到期`)} />
      <Form<Schemas["Given"]>
        focus={false}
        verb={t("Answer", "答复")}
        fields={[{ name: "value", label: t("Your answer", "您的答复"), kind: "area" }]}
        submit={(body) => api.POST("/v1/inputs/{request}/answer", { params: { path: { request: id } }, body })}
      />
    </section>
  );
}

export function Unknown({ effect }: { effect: Schemas["Effect"] }) {
  const { administers } = useRights();
  const params = { path: { effect: effect.id } };
  const sent = useGet("/v1/effects/{effect}", params).data?.arguments;
  const resolve = (executed: boolean) => (given: Schemas["Resolution"]) =>
    api.POST("/v1/effects/{effect}/resolution", { params, body: { ...given, executed, attempts: effect.attempts } });
  const reason = { ...REASON, label: t("How do you know?", "依据是什么？") };
  return (
    <section className="card stack asking" aria-label={t("Unknown outcome", "结果未知")}>
      <h2>{t(`Did ${effect.tool} do this?`, `${effect.tool} 是否已执行此操作？`)}</h2>
      <p>
        {t(
          "It may have been sent, and Jurat cannot find out. Look in the remote system, and say what you find.",
          "请求可能已发出，但 Jurat 无法确认。请到对方系统中查看并记录结果。",
        )}
      </p>
      {sent && <Code>{revealed(asText(sent))}</Code>}
      <small>{[effect.finding ?? effect.detail, `Idempotency-Key: ${effect.id}`].filter(Boolean).join(" · ")}</small>
      <Origin run={effect.run} node={effect.position} more={moment(effect.created_at)} />
      {administers ? (
        <div className="row">
          <FormButton
            label={t("It happened", "已执行")}
            fields={[
              reason,
              { name: "remote_id", label: t("Its id there", "对方系统中的编号"), optional: true },
              {
                name: "result",
                label: t("The result for the run, as JSON", "返回给运行的结果（JSON）"),
                kind: "json",
                optional: true,
              },
            ]}
            submit={resolve(true)}
          />
          <FormButton
            label={t("It did not happen", "未执行")}
            fields={[
              reason,
              { name: "resend", label: t("Let the run send it again", "允许重新发送"), kind: "check", initial: true },
            ]}
            submit={resolve(false)}
          />
        </div>
      ) : (
        <small>{t("An owner or an admin records the outcome.", "结果须由所有者或管理员记录。")}</small>
      )}
    </section>
  );
}

export function Asking({ run }: { run: string }) {
  const options = { every: 3000 };
  const approvals = usePages("/v1/approvals", { query: { run, status: "PENDING" } }, options);
  const inputs = usePages("/v1/inputs", { query: { run, status: "PENDING" } }, options);
  const unknown = usePages("/v1/effects", { query: { run, state: "MANUAL_RECONCILIATION" } }, options);
  return (
    <>
      {approvals.items.map((it) => (
        <Approval key={it.id} request={it} />
      ))}
      {inputs.items.map((it) => (
        <Input key={it.id} request={it} />
      ))}
      {unknown.items.map((it) => (
        <Unknown key={it.id} effect={it} />
      ))}
    </>
  );
}
