import { Activity } from "lucide-react";
import { Link } from "react-router";
import type { Schemas } from "../../api/types";
import { t } from "../../language";
import { State } from "../../ui/Badge";
import { moment, shortId } from "../../ui/format";
import { Pick } from "../../ui/Inputs";
import { Empty } from "../../ui/States";
import { type Paged, Table } from "../../ui/Table";
import { worded } from "../../ui/words";
import { runName } from "./Requests";

const STATUSES = worded(
  "RUNNING",
  "WAITING_APPROVAL",
  "WAITING_INPUT",
  "WAITING_RECONCILIATION",
  "COMPLETED",
  "ABSTAINED",
  "FAILED",
  "CANCELLED",
);

export function StatusFilter(props: { value: string; onChange: (status: string) => void }) {
  return <Pick label={t("Status")} options={[["", t("Any status")], ...STATUSES]} {...props} />;
}

export function RunTable({ pages }: { pages: Paged<Schemas["Run"]> }) {
  return (
    <Table
      pages={pages}
      by={(it) => it.id}
      empty={<Empty icon={Activity} title={t("No runs")} text={t("Reviews, deliveries and agents all appear here.")} />}
      columns={[
        [
          t("Run"),
          (it) => (
            <>
              <Link to={`/runs/${it.id}`}>{runName(it) || it.session || t("An unsaved agent")}</Link>
              <small>{[it.agent_version && `v${it.agent_version}`, shortId(it.id)].filter(Boolean).join(" · ")}</small>
            </>
          ),
        ],
        [t("Status"), (it) => <State of={it.status} />],
        [t("Started"), (it) => moment(it.created_at), "tight"],
      ]}
    />
  );
}
