import { Download } from "lucide-react";
import { useState } from "react";
import { download } from "../../api/client";
import { usePages } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { t } from "../../language";
import { Act } from "../../ui/Button";
import { asText, moment } from "../../ui/format";
import { useSettled } from "../../ui/hooks";
import { Search } from "../../ui/Inputs";
import { Section } from "../../ui/Page";
import { Table } from "../../ui/Table";

type Entry = Schemas["NamedAuditEntry"];

const ID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
// These are for programs that check the export.
const UNREADABLE = ["hash", "epoch"];
const DOCUMENT = t("A deleted or hidden document");
/** What a subject without a name was, by the first part of its event. */
const NAMELESS: Record<string, string> = {
  document: DOCUMENT,
  version: DOCUMENT,
  purge: DOCUMENT,
  matter: t("A deleted or hidden matter"),
  key: t("A removed member's key"),
  run: t("A run"),
  invitation: t("An invitation"),
  code: t("A code"),
  schedule: t("A schedule"),
  reminder: t("A reminder"),
  feed: t("A calendar feed"),
};

function detailsOf({ detail, names, subject }: Entry) {
  return Object.entries(detail).flatMap(([field, value]) => {
    const text = names[String(value)] ?? asText(value);
    if (UNREADABLE.includes(field) || ID.test(text) || (field === "name" && text === names[subject])) return [];
    return `${field.replaceAll("_", " ")}: ${text === "None" ? t("none") : text}`;
  });
}

function subjectOf({ subject, actor, event, names, detail }: Entry) {
  // A playbook has no id, so its entries are filed under the tenant's.
  if (event.startsWith("playbook.") && typeof detail.playbook === "string") return detail.playbook;
  // An operator's change to the platform has no subject but its author.
  if (subject === actor && !/^(member|user|password|login|identity|key)\./.test(event)) return "—";
  return names[subject] ?? NAMELESS[event.split(".")[0] ?? ""] ?? "—";
}

export function Audit() {
  const [typed, setTyped] = useState("");
  const entries = usePages(
    "/v1/audit",
    { query: { event: useSettled(typed.trim()) || undefined, limit: 50 } },
    { steady: true },
  );
  return (
    <Section
      title={t("Audit log")}
      text={t("It is chained and signed. “jurat audit verify” checks an export.")}
      actions={
        entries.data && (
          <>
            <Search label={t("Event, such as matter")} value={typed} onChange={setTyped} />
            <Act icon={Download} label={t("Export")} act={() => download("/v1/audit/export", "audit.jsonl")} />
          </>
        )
      }
    >
      <Table
        pages={entries}
        by={(it) => it.id}
        empty={t("No such events")}
        columns={[
          [t("When"), (it) => moment(it.at), "tight"],
          [
            t("Event"),
            (it) => (
              <>
                <span className="mono">{it.event}</span>
                <small>{detailsOf(it).join(" · ")}</small>
              </>
            ),
          ],
          [t("By"), (it) => (it.actor ? (it.names[it.actor] ?? t("An operator")) : "Jurat")],
          [
            t("Subject"),
            (it) => (
              <span className="breakable" title={it.subject}>
                {subjectOf(it)}
              </span>
            ),
          ],
        ]}
      />
    </Section>
  );
}
