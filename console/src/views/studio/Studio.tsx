import { useQuery } from "@tanstack/react-query";
import { ArrowLeft, Download, History, LayoutGrid, Play, Undo2, Upload } from "lucide-react";
import { useMemo, useState } from "react";
import { FileTrigger } from "react-aria-components";
import { useNavigate, useParams } from "react-router";
import { stringify } from "yaml";
import { address, api, bodyOf, exactJson, once, save } from "../../api/client";
import { get, useAction, useGet } from "../../api/queries";
import { useRights } from "../../api/rights";
import type { Schemas } from "../../api/types";
import { t } from "../../language";
import { useVersionedSave } from "../../shell/Conflicts";
import { Rename } from "../../shell/Rename";
import { Badge } from "../../ui/Badge";
import { Act, Button } from "../../ui/Button";
import { FormButton, Remove } from "../../ui/Dialogs";
import { useSettled } from "../../ui/hooks";
import { Page } from "../../ui/Page";
import { Empty, Failure, Loading, Notice } from "../../ui/States";
import { Unsaved } from "../../ui/Unsaved";
import { Outcome } from "../runs/Spans";
import { useTrace } from "../runs/trace";
import { Canvas } from "./Canvas";
import { added, changedWithin, type Graph, holds, newId, placed, readGraph, within } from "./graph";
import { Inspector } from "./Inspector";
import { FIELD_LABELS, KINDS } from "./kinds";
import { TestRun } from "./TestRun";
import { useDraft } from "./useDraft";

const asYaml = (graph: Graph) => stringify(JSON.parse(exactJson(graph)));

/** Why the server would refuse this graph, and the node that it names. */
function useFault(graph: Graph) {
  const settled = useSettled(graph, 400);
  const { data, error } = useQuery({
    queryKey: ["fault", JSON.stringify(settled, (name, it: unknown) => (name === "at" ? undefined : it))],
    queryFn: () => bodyOf(api.POST("/v1/graph-checks", { body: { graph: settled } })),
    placeholderData: (last) => last,
  });
  const [, node, why] = data?.fault?.match(/^Node '([^']+)'[:,] (.*)$/s) ?? [];
  const empty = FIELD_LABELS[why?.match(/^(\w+): Field required\.$/)?.[1] ?? ""];
  if (empty) return { node, why: t("Fill in “{field}”.", { field: empty }) };
  return { node, why: why ?? data?.fault ?? error?.message };
}

function Editing({ saved }: { saved: Schemas["SavedAgent"] }) {
  const { builds } = useRights();
  const writes = !!useGet("/v1/me").data?.writable_spaces.includes(saved.space);
  const navigate = useNavigate();
  const { name } = saved;
  const params = { path: { name } };
  const { graph: whole, change: changeWhole, undo } = useDraft(saved.graph);
  const saving = useVersionedSave<Graph>({
    opened: { version: saved.version, value: saved.graph },
    draft: whole,
    show: replace,
    latest: () => get("/v1/agents/{name}", params).then(({ version, graph }) => ({ version, value: graph })),
    // It stays in the space that it is in now. One that is saved anew goes back to where it was.
    put: (graph, replaces) =>
      bodyOf(
        api.PUT("/v1/agents/{name}", {
          params: { ...params, query: { replaces } },
          body: { graph, space: replaces ? undefined : saved.space },
        }),
      ),
    toText: asYaml,
    fromText: readGraph,
  });
  const { version, value: kept } = saving.kept;
  const [path, setPath] = useState<string[]>([]);
  const [chosen, choose] = useState<string>();
  const [test, setTest] = useState<{ run: string; given: object }>();
  const graph = useMemo(() => placed(within(whole, path)), [whole, path]);
  const node = graph.nodes?.find((it) => it.id === chosen);
  const spans = useTrace(test?.run);
  const fault = useFault(whole);
  const isChanged = JSON.stringify(whole) !== JSON.stringify(kept);

  const change = (how: (graph: Graph) => Graph) => changeWhole((was) => changedWithin(was, path, how));
  // Inside a map, the first item stands for all.
  const spanOf = (id: string) => spans.get([...path.map((it) => `${it}/0`), id].join("/"));
  const span = node && spanOf(node.id);

  function open(inside: string[]) {
    setPath(inside);
    choose(undefined);
  }

  function replace(by: Graph) {
    open([]);
    changeWhole(() => by);
  }

  function add(kind: string) {
    const id = newId(graph, kind);
    change((was) => added(was, id, kind, node));
    choose(id);
  }

  async function run(given: { message?: string; more?: object }, key: string) {
    const input = { ...(given.message && { message: given.message }), ...given.more };
    const { id } = await bodyOf(
      api.POST("/v1/runs", { params: once(key), body: { graph: whole, input, reference: name } }),
    );
    setTest({ run: id, given });
    choose(undefined);
  }

  const importing = useAction(async (file: File) => replace(readGraph(await file.text())));
  const last = (test?.given ?? {}) as Parameters<typeof run>[0];
  const actions = (
    <>
      {writes && (
        <Button
          bare
          icon={Undo2}
          label={t("Undo")}
          isDisabled={!undo}
          onPress={() => {
            choose(undefined);
            undo?.();
          }}
        />
      )}
      {writes && (
        <Button bare icon={LayoutGrid} label={t("Tidy up")} onPress={() => change((was) => placed(was, true))} />
      )}
      <FormButton<{ version: string }>
        bare
        icon={History}
        label={t("Versions")}
        verb={t("Open")}
        fields={[
          {
            name: "version",
            label: t("Version"),
            options: Array.from({ length: saved.version }, (_, back) => String(saved.version - back)),
            hint: t("Save it again to make it the latest."),
          },
        ]}
        submit={async ({ version }) =>
          replace((await get("/v1/agents/{name}", { ...params, query: { version } })).graph)
        }
      />
      {writes && (
        <FileTrigger
          acceptedFileTypes={[".yaml", ".yml", ".json"]}
          onSelect={(files) => files?.[0] && importing.mutate(files[0])}
        >
          <Button bare icon={Upload} label={t("Import")} />
        </FileTrigger>
      )}
      <Act bare icon={Download} label={t("Export")} act={async () => save(`${name}.yaml`, new Blob([asYaml(whole)]))} />
      {writes && (
        <>
          {!isChanged && (
            <Rename
              name={name}
              hint={t("Its schedules follow. Programs must use the new name.")}
              rename={(to) =>
                api
                  .PATCH("/v1/agents/{name}", { params, body: { name: to } })
                  .then(() => navigate(address`/studio/${to}`, { replace: true }))
              }
            />
          )}
          <Remove
            what={name}
            text={t("All its versions are deleted. Its runs stay.")}
            act={() =>
              api.DELETE("/v1/agents/{name}", { params }).then(() => navigate("/studio", { state: { saved: true } }))
            }
          />
          {builds && (
            <FormButton
              icon={Play}
              label={t("Test run")}
              verb={t("Run")}
              submit={run}
              fields={[
                {
                  name: "message",
                  label: t("Message"),
                  optional: true,
                  initial: last.message,
                  hint: "{{ input.message }}",
                },
                {
                  name: "more",
                  label: t("Other input, as JSON"),
                  kind: "json",
                  optional: true,
                  initial: last.more,
                },
              ]}
            >
              <p className="muted">{t("It runs as drawn, and its tools really act.")}</p>
            </FormButton>
          )}
          <Act look="primary" label={t("Save")} isDisabled={!isChanged} act={saving.save} />
        </>
      )}
    </>
  );

  return (
    <Page
      full
      title={name}
      parent={["/studio", t("Studio")]}
      actions={actions}
      badges={
        <Badge tone={isChanged ? "warn" : "plain"}>
          {isChanged ? t("Unsaved") : t("Version {version}", { version })}
        </Badge>
      }
    >
      {isChanged && <Unsaved />}
      {saving.conflict}
      {writes && (
        <div className="index kinds" role="toolbar" aria-label={t("Add a node")}>
          {Object.entries(KINDS).map(([kind, { label, icon }]) => (
            <Button key={kind} look="quiet" icon={icon} label={label} onPress={() => add(kind)} />
          ))}
        </div>
      )}
      <div className="pane">
        {path.length > 0 && (
          <div className="toolbar">
            <Button
              look="quiet"
              icon={ArrowLeft}
              label={t("Inside {path}", { path: path.join(" / ") })}
              onPress={() => open(path.slice(0, -1))}
            />
          </div>
        )}
        <Canvas
          key={path.join("/")}
          graph={graph}
          change={writes ? change : undefined}
          chosen={chosen}
          choose={choose}
          statusOf={(id) => spanOf(id)?.status}
          faultOf={(it) => (fault.node && holds(it, fault.node) ? fault.why : undefined)}
        />
      </div>
      <div className="inspector stack" tabIndex={0}>
        {fault.why && !graph.nodes?.some((it) => fault.node && holds(it, fault.node)) && (
          <Notice tone="bad">
            {fault.node} {fault.why}
          </Notice>
        )}
        {node && test && span && <Outcome run={test.run} span={span} />}
        {node ? (
          <fieldset disabled={!writes}>
            <Inspector
              key={node.id}
              whole={whole}
              graph={graph}
              node={node}
              change={change}
              choose={choose}
              enter={() => open([...path, node.id])}
            />
          </fieldset>
        ) : test ? (
          <TestRun run={test.run} />
        ) : (
          <Empty
            icon={LayoutGrid}
            title={t("Choose a node to set it up")}
            text={t("A new node follows the one that is chosen. Drag from the dot under a node to connect it.")}
          />
        )}
      </div>
    </Page>
  );
}

export default function Studio() {
  const { name = "" } = useParams();
  const { data, error, refetch } = useGet("/v1/agents/{name}", { path: { name } }, { fresh: true });
  if (data) return <Editing key={name} saved={data} />;
  return <Page title={name}>{error ? <Failure error={error} retry={refetch} /> : <Loading />}</Page>;
}
