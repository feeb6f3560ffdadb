import { RefreshCw } from "lucide-react";
import { useEffect } from "react";
import { Link, useNavigate, useParams } from "react-router";
import { address, api } from "../../api/client";
import { isRefusal } from "../../api/problems";
import { refresh, useGet } from "../../api/queries";
import { useRights } from "../../api/rights";
import { t } from "../../language";
import { Badge, State } from "../../ui/Badge";
import { Act } from "../../ui/Button";
import { Remove } from "../../ui/Dialogs";
import { Page, Scrolled, Tabs } from "../../ui/Page";
import { Loaded, Notice, Progress } from "../../ui/States";
import { word } from "../../ui/words";
import { hasEnded } from "../runs/trace";
import { Admit } from "./Admit";
import { Changes } from "./Changes";
import { Estimate } from "./Estimate";
import { blockedBy, type View } from "./findings";
import { Grid } from "./Grid";
import { Links } from "./Links";
import { Analyses, Report, Timeline } from "./Lists";
import { Products } from "./Products";
import { Redline } from "./Redline";
import { Reviewers } from "./Reviewers";
import { startReview, unfollow, useFollowed } from "./starting";
import { EditTerms } from "./Terms";

function Following({ matter, run }: { matter: string; run: string }) {
  const { data, error } = useGet(
    "/v1/runs/{run}",
    { path: { run } },
    { every: 1500, until: (it) => hasEnded(it.status) },
  );
  const steps = data?.steps.filter((it) => it.status === "ACCEPTED").length;
  const status = data?.status;
  const isGone = isRefusal(error);
  useEffect(() => {
    void refresh("/v1/matters").then(() => (status === "COMPLETED" || isGone) && unfollow(matter, run));
  }, [matter, run, status, steps, isGone]);
  if (!data || !hasEnded(data.status) || status === "COMPLETED")
    return <Progress label={t("Working through the documents…", "正在处理文档…")} />;
  return (
    <Notice tone="warn">
      <Link to={`/runs/${run}`}>{word(data.status)}</Link> {data.error}
    </Notice>
  );
}

const WITH_PANEL = new Map([
  ["grid", Grid],
  ["timeline", Timeline],
  ["analyses", Analyses],
  ["report", Report],
  ["changes", Changes],
  ["reviewers", Reviewers],
]);

function Content({ view, tab = "grid" }: { view: View; tab?: string }) {
  const Shown = WITH_PANEL.get(tab);
  if (Shown) return <Shown view={view} />;
  return (
    <div className="pane">
      <Scrolled>
        {tab === "links" ? (
          <Links matter={view.name} />
        ) : tab === "redline" ? (
          <Redline matter={view.name} />
        ) : (
          <Products matter={view.name} />
        )}
      </Scrolled>
    </div>
  );
}

export default function Matter() {
  const { matter = "", tab } = useParams();
  const { writes } = useRights();
  const navigate = useNavigate();
  const params = { path: { matter } };
  // Never loaded by itself: its hash must stand for the findings that are on the screen.
  const query = useGet("/v1/matters/{matter}", params);
  const run = useFollowed(matter);
  const view = query.data;
  const withCount = (label: string, cause: string) =>
    blockedBy(view, cause) ? `${label} · ${blockedBy(view, cause)}` : label;
  const needsReview = view?.blockers.some((it) => ["unreviewed", "flagged", "ask_more"].includes(it.cause));
  const tabs = [
    ["grid", t("Grid", "审阅表")],
    ["reviewers", t("Reviewers", "分工")],
    ["timeline", t("Timeline", "时间线")],
    ["analyses", t("Claims and disputes", "主张与争议")],
    ["report", t("Report", "报告")],
    ["links", withCount(t("Amendments", "关联文件"), "links")],
    ["changes", withCount(t("Changes", "变更"), "flagged")],
    ["redline", t("Redline", "修订稿")],
    ["products", t("Export and deliver", "导出与交付")],
  ] as const;

  return (
    <Page
      full
      title={matter}
      parent={["/matters", t("Matters", "事项")]}
      badges={
        view && (
          <>
            {view.version > 0 && <Badge>{t(`Version ${view.version}`, `第 ${view.version} 版`)}</Badge>}
            <State of={view.validity ?? "DRAFT"} />
            {view.readiness.outcome !== "READY" && <State of={view.readiness.outcome} />}
          </>
        )
      }
      actions={
        view &&
        writes && (
          <>
            <Act
              look={needsReview && !run ? "primary" : undefined}
              icon={RefreshCw}
              label={t("Review again", "重新审阅")}
              act={() => startReview(matter)}
            />
            <Admit view={view} isNext={!needsReview && view.validity !== "VALID"} />
            <EditTerms matter={matter} terms={view.terms} />
            {!view.version && (
              <Remove
                what={matter}
                text={t(
                  "Its findings and decisions are deleted. The documents stay.",
                  "其结论和决定将被删除，文档不受影响。",
                )}
                act={() => api.DELETE("/v1/matters/{matter}", { params }).then(() => navigate("/matters"))}
              />
            )}
          </>
        )
      }
      tabs={
        <>
          <Tabs base={address`/matters/${matter}`} tabs={tabs} />
          <Estimate matter={matter} />
          {run && (
            <div className="strip">
              <Following key={run} matter={matter} run={run} />
            </div>
          )}
        </>
      }
    >
      <Loaded query={query}>{(it) => <Content key={matter} view={it} tab={tab} />}</Loaded>
    </Page>
  );
}
