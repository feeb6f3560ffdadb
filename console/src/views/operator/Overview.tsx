import { ExternalLink } from "lucide-react";
import { useGet } from "../../api/queries";
import { t } from "../../language";
import { Badge } from "../../ui/Badge";
import { number } from "../../ui/format";
import { Figures, Section } from "../../ui/Page";
import { Loaded } from "../../ui/States";
import { Rows } from "../../ui/Table";

export function Overview() {
  const overview = useGet("/v1/operator/overview", {}, { every: 10_000 });
  return (
    <Loaded query={overview}>
      {({ version, dashboard, services, tenants, users, runs_of_last_day: runs }) => (
        <>
          <Figures
            of={[
              [t("Tenants", "租户"), number(tenants)],
              [t("Users", "用户"), number(users)],
              [t("Runs in 24 hours", "24 小时内运行"), number(Object.values(runs).reduce((a, b) => a + b, 0))],
              [t("Of which failed", "其中失败"), number(runs.FAILED ?? 0)],
              [t("Version", "版本"), version],
            ]}
          />
          <Section
            title={t("Services", "服务")}
            actions={
              dashboard && (
                <a className="button" href={dashboard} target="_blank" rel="noreferrer">
                  <ExternalLink />
                  {t("Ray dashboard", "Ray 控制台")}
                </a>
              )
            }
          >
            <Rows
              items={services}
              by={(it) => it.name}
              empty=""
              columns={[
                [t("Service", "服务"), (it) => it.name],
                [
                  t("Health", "状态"),
                  (it) => (
                    <>
                      <Badge tone={it.fault ? "bad" : "good"}>{it.fault ? t("Down", "异常") : t("Up", "正常")}</Badge>
                      <small>{it.fault}</small>
                    </>
                  ),
                ],
                [t("Answered in", "响应时间"), (it) => `${it.milliseconds} ms`, "number"],
              ]}
            />
          </Section>
        </>
      )}
    </Loaded>
  );
}
