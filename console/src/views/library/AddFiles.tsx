/** Takes files for a collection, and asks first about any that may be a revision of a document that is there. */
import { useState } from "react";
import { fieldProblem } from "../../api/problems";
import { get } from "../../api/queries";
import { t } from "../../language";
import { FormDialog } from "../../ui/Dialogs";
import { Progress } from "../../ui/States";
import { toast } from "../../ui/Toasts";
import { Dropping } from "./Dropping";
import { type Doubt, doubtsAbout, stemOf, withinFolder } from "./revisions";
import { type Chosen, upload } from "./uploads";

/** Up to this many files are looked for one by one. For more, or a folder, it is quicker to list the collection. */
const FEW = 10;
// No document's name begins with a slash.
const SEPARATE = "/separate";

async function namesIn(collection: string, part?: string) {
  const names = [];
  let cursor: string | undefined;
  do {
    const query = { name: part, limit: 1000, cursor };
    const page = await get("/v1/collections/{collection}/documents", { path: { collection }, query });
    names.push(...page.items.map((it) => it.document));
    cursor = page.next ?? undefined;
  } while (cursor);
  return names;
}

interface Question {
  chosen: Chosen[];
  doubts: Doubt[];
}

function Asking({ collection, chosen, doubts, close }: Question & { collection: string; close: () => void }) {
  async function send(answers: Record<string, string>) {
    const targets = new Map<string, string>();
    doubts.forEach(({ name }, at) => {
      const target = answers[at] ?? SEPARATE;
      if ([...targets.values()].includes(target))
        throw fieldProblem(String(at), t("Another file is its new version already."));
      if (target !== SEPARATE) targets.set(name, target);
    });
    void upload(
      collection,
      chosen.map((it) => ({ ...it, name: targets.get(it.name) ?? it.name })),
    );
  }
  return (
    <FormDialog
      title={t("A new version, or a separate document?")}
      verb={t("Upload")}
      close={close}
      submit={send}
      fields={doubts.map(({ name, candidates, likeliest }, at) => ({
        name: String(at),
        label: name,
        initial: likeliest,
        options: [
          [SEPARATE, t("A separate document")],
          ...candidates.map((it): [string, string] => [it, t("A new version of {document}", { document: it })]),
        ],
      }))}
    >
      <p>
        {t(
          "This collection has a document with much the same name. A new version takes its place in reviews, and the earlier one is kept. A separate document is reviewed as another contract.",
        )}
      </p>
    </FormDialog>
  );
}

export function AddFiles({ collection }: { collection: string }) {
  const [questions, setQuestions] = useState<Question[]>([]);
  const [looking, setLooking] = useState(0);

  async function take(given: Chosen[]) {
    const stems = [...new Set(given.map((it) => stemOf(it.name)))].filter(Boolean);
    const parts = given.length > FEW || given.some((it) => it.name.includes("/")) ? [undefined] : stems;
    setLooking((count) => count + 1);
    try {
      const existing = [...new Set((await Promise.all(parts.map((it) => namesIn(collection, it)))).flat())];
      const chosen = withinFolder(collection, given, existing);
      const doubts = doubtsAbout(
        chosen.map((it) => it.name),
        existing,
      );
      if (doubts.length) setQuestions((were) => [...were, { chosen, doubts }]);
      else void upload(collection, chosen);
    } catch (error) {
      toast(t("Nothing was uploaded. ") + (error as Error).message, "bad");
    }
    setLooking((count) => count - 1);
  }

  const [question] = questions;
  return (
    <>
      <Dropping take={(chosen) => void take(chosen)} />
      {looking > 0 && <Progress label={t("Looking for earlier versions…")} />}
      {question && (
        <Asking
          key={question.doubts[0]?.name}
          {...{ collection, ...question }}
          close={() => setQuestions((were) => were.filter((it) => it !== question))}
        />
      )}
    </>
  );
}
