import { CalendarClock, Plus } from "lucide-react";
import { Link } from "react-router";
import { api, once } from "../../api/client";
import { useAll, useGet, usePages } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { t } from "../../language";
import { State } from "../../ui/Badge";
import { Dialog, FormButton, NAME, Opens, Remove } from "../../ui/Dialogs";
import { moment } from "../../ui/format";
import { Section } from "../../ui/Page";
import { Empty } from "../../ui/States";
import { Table } from "../../ui/Table";
import { timeZoneField } from "./zones";

type Typed = Omit<Schemas["NewSchedule"], "cron"> & { repeat: string; cron?: string; time?: string };

const REPEATS: [string, string][] = [
  ["* * 1-5", t("Every weekday", "每个工作日")],
  ["* * *", t("Every day", "每天")],
  ["* * 1", t("Every Monday", "每周一")],
  ["1 * *", t("On the first of each month", "每月一日")],
  ["once", t("Once", "仅一次")],
  ["cron", t("By a cron expression", "按 cron 表达式")],
];

function NewSchedule() {
  const agents = useAll("/v1/agents").items.map((it) => it.name);
  const zone = useGet("/v1/assistant").data?.time_zone;
  function submit({ repeat, time, ...plan }: Typed, key: string) {
    const [hour, minute] = time?.split(":").map(Number) ?? [];
    const body = time ? { ...plan, cron: `${minute} ${hour} ${repeat}` } : plan;
    return api.POST("/v1/schedules", { params: once(key), body });
  }
  return (
    <FormButton<Typed>
      look="primary"
      icon={Plus}
      label={t("New schedule", "新建日程")}
      submit={submit}
      fields={[
        NAME,
        !!agents.length && { name: "agent", label: t("Agent", "智能体"), options: agents, optional: true },
        { name: "instruction", label: t("Instruction", "指令"), kind: "area", when: (it) => !it.agent },
        { name: "input", label: t("Input", "输入"), kind: "json", optional: true, when: (it) => !!it.agent },
        { name: "repeat", label: t("Repeat", "重复"), options: REPEATS },
        {
          name: "time",
          label: t("At", "时间"),
          kind: "time",
          initial: "09:00",
          when: (it) => /\*/.test(`${it.repeat}`),
        },
        { name: "at", label: t("At", "时间"), kind: "datetime-local", when: (it) => it.repeat === "once" },
        { name: "cron", label: "Cron", hint: "0 9 * * 1-5", when: (it) => it.repeat === "cron" },
        timeZoneField(zone),
      ]}
    />
  );
}

function Log({ schedule }: { schedule: string }) {
  const firings = usePages("/v1/schedules/{schedule}/firings", { path: { schedule } }, { every: 5000 });
  return (
    <Table
      pages={firings}
      by={(it) => it.due_at}
      empty={t("It has not been due yet", "尚未到执行时间")}
      columns={[
        [t("Due", "计划时间"), (it) => moment(it.due_at), "tight"],
        [t("Outcome", "结果"), (it) => <State of={it.status ?? it.outcome} />],
        [t("Details", "详情"), (it) => (it.run ? <Link to={`/runs/${it.run}`}>{t("Run", "运行")}</Link> : it.detail)],
      ]}
    />
  );
}

export function Schedules() {
  const schedules = usePages("/v1/schedules", {}, { every: 15_000 });
  return (
    <Section
      title={t("Schedules", "日程")}
      text={t(
        "They act with your rights at the time, and you are told the result.",
        "按执行时您的权限运行，并通知您结果。",
      )}
      actions={<NewSchedule />}
    >
      <Table
        pages={schedules}
        by={(it) => it.id}
        empty={<Empty icon={CalendarClock} title={t("Nothing is scheduled", "还没有日程")} />}
        columns={[
          [
            t("Name", "名称"),
            (it) => (
              <>
                {it.name}
                <small>{it.instruction ?? it.agent}</small>
              </>
            ),
          ],
          [
            t("Repeats", "重复"),
            (it) => (
              <>
                {it.cron ? <code>{it.cron}</code> : t("Once", "仅一次")}
                <small>{it.time_zone}</small>
              </>
            ),
          ],
          [t("Next", "下次执行"), (it) => moment(it.due_at) || "—", "tight"],
          [
            "",
            ({ id, name }) => (
              <>
                <Opens label={t("Log", "记录")}>
                  {(close) => (
                    <Dialog wide title={name} close={close}>
                      <Log schedule={id} />
                    </Dialog>
                  )}
                </Opens>
                <Remove
                  what={name}
                  text={t(
                    "Its log goes too. A run that it has started goes on.",
                    "记录将一并删除；已开始的运行不受影响。",
                  )}
                  act={() => api.DELETE("/v1/schedules/{schedule}", { params: { path: { schedule: id } } })}
                />
              </>
            ),
          ],
        ]}
      />
    </Section>
  );
}
