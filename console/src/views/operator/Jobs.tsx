import { RotateCw } from "lucide-react";
import { api } from "../../api/client";
import { usePages } from "../../api/queries";
import { t } from "../../language";
import { Act } from "../../ui/Button";
import { moment } from "../../ui/format";
import { Section } from "../../ui/Page";
import { Table } from "../../ui/Table";

export function Jobs() {
  const jobs = usePages("/v1/operator/jobs", {}, { every: 10_000 });
  return (
    <Section
      title={t("Dead jobs", "已停止的后台任务")}
      text={t(
        "Background work that kept failing, and is no longer tried. Mend the cause, then retry it.",
        "这些后台任务多次失败，已不再自动重试。请先排除原因，再重试。",
      )}
    >
      <Table
        pages={jobs}
        by={(it) => it.id}
        empty={t("None", "暂无")}
        columns={[
          [
            t("Job", "任务"),
            (it) => (
              <>
                <span className="mono">{it.kind}</span>
                <small className="clipped" title={it.key}>
                  {it.key}
                </small>
              </>
            ),
          ],
          [t("Tenant", "租户"), (it) => it.tenant],
          [t("Last error", "最近的错误"), (it) => it.error],
          [t("Attempts", "尝试次数"), (it) => it.attempts, "number"],
          [t("Failed", "失败时间"), (it) => moment(it.failed_at), "tight"],
          [
            "",
            ({ id }) => (
              <Act
                icon={RotateCw}
                label={t("Retry", "重试")}
                done={t("It is queued again.", "已重新排队。")}
                act={() => api.POST("/v1/operator/jobs/{job}/retry", { params: { path: { job: id } } })}
              />
            ),
          ],
        ]}
      />
    </Section>
  );
}
