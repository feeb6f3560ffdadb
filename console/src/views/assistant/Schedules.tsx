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
  ["* * 1-5", t("Every weekday")],
  ["* * *", t("Every day")],
  ["* * 1", t("Every Monday")],
  ["1 * *", t("On the first of each month")],
  ["once", t("Once")],
  ["cron", t("By a cron expression")],
];

/** A cron expression, in the words that the form has for it if there are any. */
function Repeats({ cron }: { cron: string }) {
  const [, minute = "", hour = "", days] = /^(\d+) (\d+) (.*)$/.exec(cron) ?? [];
  const repeat = REPEATS.find(([it]) => it === days)?.[1];
  if (!repeat) return <code>{cron}</code>;
  return t("{repeat} at {time}", { repeat, time: `${hour.padStart(2, "0")}:${minute.padStart(2, "0")}` });
}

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
      label={t("New schedule")}
      submit={submit}
      fields={[
        NAME,
        !!agents.length && { name: "agent", label: t("Agent"), options: agents, optional: true },
        { name: "instruction", label: t("Instruction"), kind: "area", when: (it) => !it.agent },
        { name: "input", label: t("Input"), kind: "json", optional: true, when: (it) => !!it.agent },
        { name: "repeat", label: t("Repeat"), options: REPEATS },
        {
          name: "time",
          label: t("At"),
          kind: "time",
          initial: "09:00",
          when: (it) => /\*/.test(`${it.repeat}`),
        },
        { name: "at", label: t("At"), kind: "datetime-local", when: (it) => it.repeat === "once" },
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
      empty={t("It has not been due yet")}
      columns={[
        [t("Due"), (it) => moment(it.due_at), "tight"],
        [t("Outcome"), (it) => <State of={it.status ?? it.outcome} />],
        [t("Details"), (it) => (it.run ? <Link to={`/runs/${it.run}`}>{t("Run")}</Link> : it.detail)],
      ]}
    />
  );
}

export function Schedules() {
  const schedules = usePages("/v1/schedules", {}, { every: 15_000 });
  return (
    <Section
      title={t("Schedules")}
      text={t("They act with your rights at the time, and you are told the result.")}
      actions={<NewSchedule />}
    >
      <Table
        pages={schedules}
        by={(it) => it.id}
        empty={<Empty icon={CalendarClock} title={t("Nothing is scheduled")} />}
        columns={[
          [
            t("Name"),
            (it) => (
              <>
                {it.name}
                <small>{it.instruction ?? it.agent}</small>
              </>
            ),
          ],
          [
            t("Repeats"),
            (it) => (
              <>
                {it.cron ? <Repeats cron={it.cron} /> : t("Once")}
                <small>{it.time_zone}</small>
              </>
            ),
          ],
          [t("Next"), (it) => moment(it.due_at) || "—", "tight"],
          [
            "",
            ({ id, name }) => (
              <>
                <Opens label={t("Log")}>
                  {(close) => (
                    <Dialog wide title={name} close={close}>
                      <Log schedule={id} />
                    </Dialog>
                  )}
                </Opens>
                <Remove
                  what={name}
                  text={t("Its log goes too. A run that it has started goes on.")}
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
