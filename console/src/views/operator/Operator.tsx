import { api } from "../../api/client";
import { usePages } from "../../api/queries";
import { useRights } from "../../api/rights";
import type { Schemas } from "../../api/types";
import { t } from "../../language";
import { PlacePage } from "../../shell/PlacePage";
import { OPERATOR } from "../../shell/places";
import { State } from "../../ui/Badge";
import { Remove } from "../../ui/Dialogs";
import { moment, shortId } from "../../ui/format";
import { useParam } from "../../ui/hooks";
import { Page, Section } from "../../ui/Page";
import { Forbidden } from "../../ui/States";
import { Table } from "../../ui/Table";
import { AddModel, EditModel, ModelTable, NO_MORE_CALLS } from "../organisation/Models";
import { StatusFilter } from "../runs/RunTable";
import { Jobs } from "./Jobs";
import { LoginSettings } from "./LoginSettings";
import { Orders } from "./Orders";
import { Overview } from "./Overview";
import { Selling } from "./Selling";
import { Tenants } from "./Tenants";
import { Users } from "./Users";

function Runs() {
  const [status, setStatus] = useParam("status");
  const runs = usePages(
    "/v1/operator/runs",
    { query: { status: (status || undefined) as Schemas["RunStatus"], limit: 50 } },
    { every: 5000 },
  );
  return (
    <Section
      title={t("Runs of all tenants")}
      text={t("What a run read or said is seen only inside its tenant.")}
      actions={<StatusFilter value={status} onChange={setStatus} />}
    >
      <Table
        pages={runs}
        by={(it) => it.id}
        empty={t("No runs")}
        columns={[
          [
            t("Run"),
            (it) => (
              <span className="mono" title={it.id}>
                {shortId(it.id)}
              </span>
            ),
            "tight",
          ],
          [t("Tenant"), (it) => it.tenant],
          [t("Agent"), (it) => it.agent ?? "—"],
          [t("Status"), (it) => <State of={it.status} />],
          [t("Started"), (it) => moment(it.created_at), "tight"],
        ]}
      />
    </Section>
  );
}

function Models() {
  const models = usePages("/v1/operator/models", {}, { every: 5000 });
  return (
    <Section
      title={t("Shared models")}
      text={t(
        "Tenants with no model of their own call these, and so send them passages. Others do only if they choose to.",
      )}
      actions={<AddModel taken={models.items} submit={(body) => api.POST("/v1/operator/models", { body })} />}
    >
      <ModelTable
        pages={models}
        buttons={(model) => {
          const params = { path: { name: model.name } };
          return (
            <>
              <EditModel model={model} submit={(body) => api.PATCH("/v1/operator/models/{name}", { params, body })} />
              <Remove
                what={model.name}
                text={NO_MORE_CALLS}
                act={() => api.DELETE("/v1/operator/models/{name}", { params })}
              />
            </>
          );
        }}
      />
    </Section>
  );
}

const VIEWS = {
  overview: Overview,
  runs: Runs,
  jobs: Jobs,
  models: Models,
  tenants: Tenants,
  users: Users,
  login: LoginSettings,
  selling: Selling,
  orders: Orders,
};

export default function Operator() {
  const title = t("Operator");
  if (!useRights().operates)
    return (
      <Page title={title}>
        <Forbidden text={t("This is for those who operate the platform.")} />
      </Page>
    );
  return <PlacePage title={title} base="/operator" tabs={OPERATOR} views={VIEWS} />;
}
