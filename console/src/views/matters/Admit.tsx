import { Stamp } from "lucide-react";
import { useState } from "react";
import { Link, useNavigate } from "react-router";
import { address, api, once } from "../../api/client";
import { refresh, useAll } from "../../api/queries";
import { pause } from "../../api/streams";
import type { Schemas } from "../../api/types";
import { counted, t } from "../../language";
import { Act } from "../../ui/Button";
import { Dialog, REASON } from "../../ui/Dialogs";
import { Form } from "../../ui/Form";
import { toast } from "../../ui/Toasts";
import { Unread } from "../library/Unread";
import { AcceptAll } from "./AcceptAll";
import type { View } from "./findings";

const BLOCKERS: Record<Schemas["Blocker"]["cause"], [what: string, tab: string]> = {
  blocked: [t("No document has been read", "尚无已读取的文档"), "grid"],
  pending: [t("Documents still being read", "仍在读取的文档"), "grid"],
  empty: [t("Nothing has been asked", "尚未提出任何问题"), "grid"],
  flagged: [t("Flagged findings, to review again", "已标记、需重新审阅的结论"), "changes"],
  unreviewed: [t("Not reviewed yet", "尚未审阅"), "grid"],
  report: [t("Report sections that are out of date", "已过时的报告章节"), "report"],
  links: [t("Links to confirm or reject", "待确认的关联"), "links"],
  ask_more: [t("Findings on which more was asked", "要求补充的结论"), "grid?decision=ask_more"],
  undecided: [
    t("Findings to decide, in the grid and the other tabs", "待决定的结论（含其他页签）"),
    "grid?decision=undecided",
  ],
  partial: [t("Documents not read in full", "未完整读取的文档"), "grid"],
};

function Blocked({ view: { name: matter, blockers }, close }: { view: View; close: () => void }) {
  const undecided = useAll("/v1/matters/{matter}/findings", {
    path: { matter },
    query: { decision: "undecided", limit: 1000 },
  });
  return (
    <>
      <p>{t("These come first:", "请先处理：")}</p>
      <div className="items">
        {blockers.map(({ cause, count }) => (
          <Link key={cause} className="item" to={address`/matters/${matter}/` + BLOCKERS[cause][1]} onClick={close}>
            <span className="grow">{BLOCKERS[cause][0]}</span>
            {count > 0 && <strong>{count}</strong>}
          </Link>
        ))}
      </div>
      <div className="row end">
        <AcceptAll
          matter={matter}
          label={t("Accept the rest in bulk", "批量接受其余结论")}
          findings={undecided.hasNextPage || undecided.isFetching ? [] : undecided.items}
        />
      </div>
    </>
  );
}

function Admitting({ view, close }: { view: View; close: () => void }) {
  if (view.blockers.some((it) => it.cause !== "partial")) return <Blocked view={view} close={close} />;
  return <Signing key={view.blockers.length} view={view} close={close} />;
}

function Signing({ view: first, close }: { view: View; close: () => void }) {
  const navigate = useNavigate();
  // What was on the screen when this opened. If the matter moves on meanwhile, the server refuses.
  const [view] = useState(first);
  const { name: matter, input_hash, version, blockers } = view;
  const path = { matter };
  if (blockers.length) {
    return (
      <Form<Schemas["Reason"]>
        verb={t("Acknowledge", "确认知悉")}
        fields={[{ ...REASON, label: t("Why may the report go without them?", "为何可以不含这些内容？") }]}
        submit={({ reason }) =>
          api.POST("/v1/matters/{matter}/acknowledgements", { params: { path }, body: { input_hash, reason } })
        }
      >
        <Unread missing={view.readiness.missing} />
      </Form>
    );
  }
  async function admit(_: object, key: string) {
    await api.POST("/v1/matters/{matter}/admissions", {
      params: { path, ...once(key) },
      body: { expected_version: version, input_hash },
    });
    toast(t(`Admitted as version ${version + 1}.`, `已采纳为第 ${version + 1} 版。`));
    close();
    await navigate(address`/matters/${matter}/products`);
  }
  const findings = Object.values(view.findings).reduce((a, b) => a + b, 0);
  return (
    <Form
      fields={[]}
      verb={t(`Admit as version ${version + 1}`, `采纳为第 ${version + 1} 版`)}
      submit={admit}
      cancel={close}
    >
      <p>
        {t(
          `All is decided: ${counted(findings, "finding", "")} on ${counted(view.contracts, "contract", "")}. Jurat checks every quotation, and records the result in your name. It is never rewritten.`,
          `${view.contracts} 份合同的 ${findings} 项结论均已决定。Jurat 将核对每条引文，并以您的名义记录结果，此后不再改写。`,
        )}
      </p>
    </Form>
  );
}

export function Admit({ view, isNext }: { view: View; isNext: boolean }) {
  const [isOpen, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <Act
        look={isNext ? "primary" : undefined}
        icon={Stamp}
        label={t("Admit", "采纳")}
        act={() =>
          refresh("/v1/matters")
            .then(() => pause(0))
            .then(() => setOpen(true))
        }
      />
      {isOpen && (
        <Dialog title={t("Admit the review", "采纳审阅结果")} close={close}>
          <Admitting view={view} close={close} />
        </Dialog>
      )}
    </>
  );
}
