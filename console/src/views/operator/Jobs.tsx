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
      title={t("Dead jobs", "持续失败的后台任务")}
      text={t(
        "Background work that keeps failing, and is now tried only every ten minutes. Mend the cause, then retry it.",
        "这些后台任务反复失败，现仅每十分钟尝试一次。请先排除原因，再重试。",
      )}
    >
      <Table
        pages={jobs}
        by={(it) => it.id}
        empty={t("None", "暂无")}
        columns={[
          [
            t("Job and tenant", "任务和租户"),
            (it) => (
              <>
                <span className="mono" title={it.key}>
                  {it.kind}
                </span>
                <small>{it.tenant}</small>
              </>
            ),
            "tight",
          ],
          [t("Last error", "最近的错误"), (it) => <span className="breakable">{it.error}</span>],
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
