import { GitCompareArrows, MessageSquareQuote, Settings } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { Link, useNavigate, useParams } from "react-router";
import { address, api } from "../../api/client";
import { useAll, useGet, useRefreshOnChange } from "../../api/queries";
import { InCollections, useSpaceRights } from "../../api/spaceRights";
import type { GetPath, Schemas } from "../../api/types";
import { t } from "../../language";
import { type Place, ReaderBeside } from "../../reader/Reader";
import { State } from "../../ui/Badge";
import { FormButton, Remove } from "../../ui/Dialogs";
import { useParam } from "../../ui/hooks";
import { Page, Scrolled, Tabs } from "../../ui/Page";
import { Loaded, Loading, Notice } from "../../ui/States";
import { worded } from "../../ui/words";
import { NewMatter } from "../matters/Terms";
import { Documents } from "./Documents";
import { SearchModels } from "./SearchModels";
import { useBatch } from "./uploads";

const Register = lazy(() => import("./Register"));
const Deadlines = lazy(() => import("../deadlines/Deadlines"));
const Notes = lazy(() => import("./Notes"));
const Graph = lazy(() => import("./Graph"));
const TABS = [
  ["documents", t("Documents")],
  ["register", t("Register")],
  ["deadlines", t("Deadlines")],
  ["notes", t("Notes")],
  ["graph", t("Graph")],
] as const;
const SHOWING_STATES: GetPath[] = [
  "/v1/collections/{collection}/documents",
  "/v1/collections/{collection}/history/{name}",
];

export default function Collection() {
  const { collection = "", tab } = useParams();
  return (
    <InCollections value={[collection]}>
      <Opened key={`${collection}/${tab}`} collection={collection} tab={tab} />
    </InCollections>
  );
}

function MattersAffected({ collection }: { collection: string }) {
  const matters = useAll("/v1/matters", { query: { collection } }, { fresh: true });
  return (
    <Loaded query={matters}>
      {() =>
        matters.items.length > 0 && (
          <Notice tone="warn">
            {t(
              "These matters draw on it. They lose its contracts, with the findings and decisions that are not admitted, and their admitted reports go out of date:",
            )}
            <ul>
              {matters.items.map((it) => (
                <li key={it.name}>{it.name}</li>
              ))}
            </ul>
          </Notice>
        )
      }
    </Loaded>
  );
}

function Administering({ collection }: { collection: string }) {
  const navigate = useNavigate();
  const params = { path: { collection } };
  const summary = useAll("/v1/collections").items.find((it) => it.name === collection);
  const spaces = useAll("/v1/spaces").items.map((it) => it.name);
  return (
    <>
      <FormButton<Schemas["Placement"]>
        bare
        icon={Settings}
        isDisabled={!summary}
        label={t("Collection settings")}
        submit={(body) => api.PUT("/v1/collections/{collection}", { params, body })}
        fields={[
          { name: "space", label: t("Space"), options: spaces, initial: summary?.space },
          {
            name: "classification",
            label: t("Classification"),
            options: worded("public", "internal", "confidential", "restricted"),
            initial: summary?.classification,
            hint: t("The policy decides which models may see each."),
          },
        ]}
      />
      <SearchModels collection={collection} />
      <Remove
        what={collection}
        text={t("Its documents are deleted with it. Versions that are held or cited in an admitted report are kept.")}
        act={() => api.DELETE("/v1/collections/{collection}", { params }).then(() => navigate("/library"))}
      >
        <MattersAffected collection={collection} />
      </Remove>
    </>
  );
}

function Opened({ collection, tab }: { collection: string; tab?: string }) {
  const { startsRuns, administers } = useSpaceRights();
  const { done, total } = useBatch(collection);
  const readiness = useGet(
    "/v1/collections/{collection}/readiness",
    { path: { collection } },
    { every: 2000, until: (it) => !it.pending && done === total },
  );
  useRefreshOnChange(readiness.data, SHOWING_STATES);
  const [chosen, open] = useState<Place>();
  const [name, setName] = useParam("open");
  const linked = useGet(
    "/v1/collections/{collection}/documents/{name}",
    { path: { collection, name } },
    { enabled: !!name },
  );
  const place = chosen ?? linked.data;

  function close() {
    open(undefined);
    if (name) setName("");
  }

  const actions = readiness.data && (
    <>
      <Link className="button" to={address`/ask?in=${collection}`}>
        <MessageSquareQuote />
        {t("Ask")}
      </Link>
      <Link className="button" to={address`/compare?in=${collection}`}>
        <GitCompareArrows />
        {t("Compare")}
      </Link>
      {startsRuns && <NewMatter collection={collection} label={t("Review")} />}
      {administers && <Administering collection={collection} />}
    </>
  );
  return (
    <Page
      full
      title={collection}
      parent={["/library", t("Library")]}
      badges={<State of={readiness.data?.pending || done < total ? "pending" : readiness.data?.outcome} />}
      actions={actions}
      tabs={<Tabs base={address`/library/${collection}`} tabs={TABS} />}
    >
      {tab === "register" || tab === "deadlines" ? (
        <Suspense fallback={<Loading />}>
          {tab === "register" ? <Register collection={collection} /> : <Deadlines collection={collection} />}
        </Suspense>
      ) : (
        <div className="pane">
          <Loaded query={readiness}>
            {(ready) => (
              <Suspense fallback={<Loading />}>
                {tab === "graph" ? (
                  <Graph collection={collection} open={open} />
                ) : (
                  <Scrolled>
                    {tab === "notes" ? (
                      <Notes collection={collection} />
                    ) : (
                      <Documents collection={collection} readiness={ready} open={open} />
                    )}
                  </Scrolled>
                )}
              </Suspense>
            )}
          </Loaded>
        </div>
      )}
      <ReaderBeside place={place} close={close} />
    </Page>
  );
}
