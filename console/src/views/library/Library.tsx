import { Library as Icon, Plus } from "lucide-react";
import { useState } from "react";
import { Link, useNavigate } from "react-router";
import { address, api } from "../../api/client";
import { fieldProblem } from "../../api/problems";
import { exists, usePages } from "../../api/queries";
import { useSpaceRights } from "../../api/spaceRights";
import { t } from "../../language";
import { State } from "../../ui/Badge";
import { Button } from "../../ui/Button";
import { FormDialog, NAME } from "../../ui/Dialogs";
import { number } from "../../ui/format";
import { Page } from "../../ui/Page";
import { Empty } from "../../ui/States";
import { Table } from "../../ui/Table";
import { Dropping } from "./Dropping";
import { withinFolder } from "./revisions";
import { type Chosen, upload } from "./uploads";

const EVERYONE = "everyone";

export default function Library() {
  const { writes, writableSpaces: spaces } = useSpaceRights();
  const navigate = useNavigate();
  const collections = usePages("/v1/collections");
  const [chosen, setChosen] = useState<Chosen[]>();
  const folder = chosen?.[0]?.name.match(/^([^/]+)\//)?.[1];

  async function create({ name, space }: { name: string; space?: string }) {
    const params = { path: { collection: name } };
    if (await exists("/v1/collections/{collection}/readiness", params)) {
      throw fieldProblem(
        "name",
        t("There is a collection of that name already. To add to it, open it and drop the files there."),
      );
    }
    await api.PUT("/v1/collections/{collection}", { params, body: { space } });
    void upload(name, withinFolder(name, chosen ?? [], []));
    await navigate(address`/library/${name}`);
  }

  return (
    <Page
      title={t("Library")}
      actions={
        writes && <Button look="primary" icon={Plus} label={t("New collection")} onPress={() => setChosen([])} />
      }
    >
      {writes && <Dropping take={setChosen} />}
      <Table
        pages={collections}
        by={(it) => it.name}
        empty={
          <Empty
            icon={Icon}
            title={t("No collections yet")}
            text={t("A collection holds documents that are searched and reviewed together.")}
          />
        }
        columns={[
          [t("Collection"), (it) => <Link to={address`/library/${it.name}`}>{it.name}</Link>],
          [t("Space"), (it) => it.space],
          [t("Classification"), (it) => <State of={it.classification} />],
          [t("Documents", { context: "count" }), (it) => number(it.documents), "number"],
        ]}
      />
      {chosen && (
        <FormDialog
          title={
            chosen.length
              ? t("A new collection for {count, plural, one {# file} other {# files}}", { count: chosen.length })
              : t("New collection")
          }
          verb={chosen.length ? t("Upload") : t("Create")}
          close={() => setChosen(undefined)}
          submit={create}
          fields={[
            { ...NAME, initial: folder },
            spaces.some((it) => it !== EVERYONE) && {
              name: "space",
              label: t("Space"),
              options: spaces,
              initial: spaces.find((it) => it === EVERYONE),
              hint: t("Only a space's members can see what is in it."),
            },
          ]}
        />
      )}
    </Page>
  );
}
