import { GraduationCap } from "lucide-react";
import { Link } from "react-router";
import { usePages } from "../../api/queries";
import { t } from "../../language";
import { Badge } from "../../ui/Badge";
import { moment, number } from "../../ui/format";
import { Section } from "../../ui/Page";
import { Empty } from "../../ui/States";
import { Table } from "../../ui/Table";
import { word } from "../../ui/words";

export function Evaluations() {
  const evaluations = usePages("/v1/evaluations");
  return (
    <Section
      title={t("Evaluations", "评估")}
      text={t(
        "A provider is qualified for a task when it scores 0.75 on enough labelled cases.",
        "提供方在足量标注样本上得分达到 0.75，即被认定可胜任该任务。",
      )}
    >
      <Table
        pages={evaluations}
        by={(it) => it.number}
        empty={
          <Empty
            icon={GraduationCap}
            title={t("Nothing has been evaluated", "还没有评估记录")}
            text={t(
              "Let a playbook learn from your decisions, or compare two providers in an experiment.",
              "可让审阅手册从您的决定中学习，或在实验中对比两个提供方。",
            )}
          />
        }
        columns={[
          [
            t("Task", "任务"),
            (it) => (
              <>
                {it.task}
                <small>{it.capability}</small>
              </>
            ),
          ],
          [
            t("Provider", "提供方"),
            (it) => (
              <>
                {word(it.provider)}
                <small>{it.provider_version}</small>
              </>
            ),
          ],
          [
            t("Score", "得分"),
            (it) => <Link to={`/quality/experiments?open=${it.experiment}`}>{it.grade.score?.toFixed(3) ?? "—"}</Link>,
            "number",
          ],
          [t("Cases", "样本数"), (it) => number(it.grade.cases), "number"],
          [
            t("Result", "结果"),
            ({ grade: { qualifies } }) => (
              <Badge tone={qualifies ? "good" : qualifies === null ? "plain" : "bad"}>
                {qualifies
                  ? t("Qualified", "合格")
                  : qualifies === null
                    ? t("Too few cases", "样本不足")
                    : t("Not qualified", "不合格")}
              </Badge>
            ),
          ],
          [t("When", "时间"), (it) => moment(it.created_at), "tight"],
        ]}
      />
    </Section>
  );
}
