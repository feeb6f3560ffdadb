import { Code2, GraduationCap, ListChecks, Plus } from "lucide-react";
import { useMemo, useState } from "react";
import { useNavigate, useParams } from "react-router";
import { address, api, bodyOf } from "../../api/client";
import { get, useGet } from "../../api/queries";
import { useRights } from "../../api/rights";
import type { Got } from "../../api/types";
import { t } from "../../language";
import { useVersionedSave } from "../../shell/Conflicts";
import { Rename } from "../../shell/Rename";
import { Badge } from "../../ui/Badge";
import { Act, Button } from "../../ui/Button";
import { FormButton, Remove } from "../../ui/Dialogs";
import { percent } from "../../ui/format";
import { Page, Scrolled } from "../../ui/Page";
import { Failure, Loading, Notice } from "../../ui/States";
import { Unsaved } from "../../ui/Unsaved";
import { ItemForm } from "./ItemForm";
import { itemsOf, laidOut, withFallbacks, withFields, withNewItem, withoutItem } from "./source";
import { Trial } from "./Trial";

function Learn({ name }: { name: string }) {
  async function learn() {
    const said = await bodyOf(api.POST("/v1/playbooks/{name}/lessons", { params: { path: { name } } }));
    const scores = t("It scored {score}, against {oldScore} before. ", {
      score: percent(said.score),
      oldScore: percent(said.old_score),
    });
    return (
      <Notice tone={said.adopted ? "good" : "plain"}>
        {scores + (said.adopted ? t("Reviews now use it.") : t("That is no better, so nothing changes."))}
      </Notice>
    );
  }
  return (
    <FormButton icon={GraduationCap} label={t("Learn from decisions")} verb={t("Learn")} fields={[]} submit={learn}>
      <p>
        {t(
          "Jurat learns from the findings that were decided one by one, and keeps what it learns only if that does better.",
        )}
      </p>
    </FormButton>
  );
}

function Editing({ saved }: { saved: Got<"/v1/playbooks/{name}"> }) {
  const { builds } = useRights();
  const navigate = useNavigate();
  const params = { path: { name: saved.name } };
  const [source, setSource] = useState(saved.source);
  const { kept, save, conflict } = useVersionedSave({
    opened: { version: saved.version, value: saved.source },
    draft: source,
    show: (both) => go(0, both),
    latest: () => get("/v1/playbooks/{name}", params).then(({ version, source }) => ({ version, value: source })),
    put: (playbook, replaces) =>
      bodyOf(api.PUT("/v1/playbooks/{name}", { params: { ...params, query: { replaces } }, body: { playbook } })),
    toText: laidOut,
    fromText: (text) => text,
  });
  const items = useMemo(() => itemsOf(source), [source]);
  const [asText, setAsText] = useState(!items);
  const [at, setAt] = useState(0);
  const item = items?.[at];
  const isChanged = source !== kept.value;

  function go(to: number, changed: string) {
    setSource(changed);
    setAt(Math.max(0, to));
  }

  const actions = (
    <>
      <Button
        icon={asText ? ListChecks : Code2}
        label={asText ? t("Form") : "YAML"}
        isDisabled={!items}
        onPress={() => setAsText(!asText)}
      />
      {builds && <Learn name={saved.name} />}
      {builds && <Act look="primary" label={t("Save")} isDisabled={!isChanged} act={save} />}
      {builds && !saved.is_starter && !isChanged && (
        <Rename
          name={saved.name}
          hint={t(
            "Its matters and what it has learned follow. Admitted versions keep the old name, so their matters count as changed.",
          )}
          rename={(to) =>
            api
              .PATCH("/v1/playbooks/{name}", { params, body: { name: to } })
              .then(() => navigate(address`/playbooks/${to}`, { replace: true }))
          }
        />
      )}
      {builds && saved.version > 0 && (
        <Remove
          what={saved.name}
          text={t("What it has learned goes with it. A starter returns to its first wording.")}
          act={() =>
            api
              .DELETE("/v1/playbooks/{name}", { params })
              .then(() => navigate("/playbooks", { state: { saved: true } }))
          }
        />
      )}
    </>
  );
  return (
    <Page
      full
      title={saved.name}
      parent={["/playbooks", t("Playbooks")]}
      actions={actions}
      badges={isChanged && <Badge tone="warn">{t("Unsaved")}</Badge>}
    >
      {isChanged && <Unsaved />}
      {conflict}
      {asText || !items ? (
        <textarea
          className="mono whole"
          aria-label="YAML"
          spellCheck={false}
          readOnly={!builds}
          value={source}
          onChange={(event) => setSource(event.target.value)}
        />
      ) : (
        <>
          <nav className="index" aria-label={t("Items")}>
            {items.map((it, place) => (
              <button key={place} aria-current={place === at} onClick={() => setAt(place)}>
                {String(it.title || it.id)}
              </button>
            ))}
            {builds && (
              <Button
                look="quiet"
                icon={Plus}
                label={t("Add an item")}
                onPress={() => go(items.length, withNewItem(source, t("New item")))}
              />
            )}
          </nav>
          <div className="pane">
            <Scrolled>
              {item && (
                <ItemForm
                  key={`${at}/${items.length}`}
                  item={item}
                  change={(path, values) => setSource(withFields(source, at, path, values))}
                  rearrange={(how) => setSource(withFallbacks(source, at, how))}
                  remove={() => go(at - 1, withoutItem(source, at))}
                  isLocked={!builds}
                />
              )}
            </Scrolled>
          </div>
          {builds && item && <Trial name={saved.name} source={source} item={String(item.id)} />}
        </>
      )}
    </Page>
  );
}

export default function Editor() {
  const { name = "" } = useParams();
  const { data, error, refetch } = useGet("/v1/playbooks/{name}", { path: { name } }, { fresh: true });
  if (data) return <Editing key={name} saved={data} />;
  return <Page title={name}>{error ? <Failure error={error} retry={refetch} /> : <Loading />}</Page>;
}
