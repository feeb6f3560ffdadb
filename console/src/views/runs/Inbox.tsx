import { Link } from "react-router";
import { api } from "../../api/client";
import { usePages } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { t } from "../../language";
import { FormButton, REASON } from "../../ui/Dialogs";
import { moment } from "../../ui/format";
import { Page, Section } from "../../ui/Page";
import { Empty, Loaded } from "../../ui/States";
import { More, Table } from "../../ui/Table";
import { Approval, Input, Unknown } from "./Requests";
import { useWaiting } from "./waiting";

export default function Inbox() {
  const { approvals, inputs, unknown, count } = useWaiting();
  const granted = usePages("/v1/approvals", { query: { status: "GRANTED", limit: 10, newest_first: true } });
  return (
    <Page title={t("Inbox", "待办")}>
      <Loaded query={approvals}>
        {() => (
          <>
            {approvals.items.map((it) => (
              <Approval key={it.id} request={it} />
            ))}
            {!count && inputs.isSuccess && unknown.isSuccess && (
              <Empty
                title={t("Nothing is waiting for you", "没有待办事项")}
                text={t(
                  "Approvals, questions from agents and actions with an unknown outcome come here.",
                  "审批、智能体的提问以及结果未知的操作会显示在这里。",
                )}
              />
            )}
          </>
        )}
      </Loaded>
      <More pages={approvals} />
      {approvals.isSuccess && (
        <Loaded query={inputs}>{() => inputs.items.map((it) => <Input key={it.id} request={it} />)}</Loaded>
      )}
      <More pages={inputs} />
      {approvals.isSuccess && (
        <Loaded query={unknown}>{() => unknown.items.map((it) => <Unknown key={it.id} effect={it} />)}</Loaded>
      )}
      <More pages={unknown} />
      {granted.items.length > 0 && (
        <Section title={t("Approved", "已批准")}>
          <Table
            pages={granted}
            by={(it) => it.id}
            empty=""
            columns={[
              [t("Request", "请求"), (it) => <Link to={`/runs/${it.run}`}>{it.question.prompt.split("\n")[0]}</Link>],
              [
                t("By", "审批人"),
                (it) => (
                  <>
                    {it.answer?.by}
                    <small>{it.answer?.reason}</small>
                  </>
                ),
              ],
              [t("Asked", "发起时间"), (it) => moment(it.created_at), "tight"],
              [
                "",
                (it) =>
                  it.question.action && (
                    <FormButton<Schemas["Reason"]>
                      look="quiet"
                      label={t("Revoke", "撤销")}
                      verb={t("Revoke", "撤销")}
                      fields={[{ ...REASON, hint: t("What has been sent stays sent.", "已发出的内容无法撤回。") }]}
                      submit={(body) =>
                        api.POST("/v1/approvals/{approval}/revocation", { params: { path: { approval: it.id } }, body })
                      }
                    />
                  ),
              ],
            ]}
          />
        </Section>
      )}
    </Page>
  );
}
