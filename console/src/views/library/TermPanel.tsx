/** One key term with its working and its quotation in view, and the buttons that correct it. */
import { Pencil, Undo2, X } from "lucide-react";
import { useRef, useState } from "react";
import { api } from "../../api/client";
import { get } from "../../api/queries";
import { useSpaceRights } from "../../api/spaceRights";
import { t } from "../../language";
import { PlaceChips } from "../../reader/PlaceChips";
import { type Place, Reader } from "../../reader/Reader";
import { Badge } from "../../ui/Badge";
import { Act, Button } from "../../ui/Button";
import { FormButton, REASON } from "../../ui/Dialogs";
import { moment } from "../../ui/format";
import { Notice } from "../../ui/States";
import { type Heading, isPeriod, type Item, said, type Term, type TermName, TITLES, WORDS } from "./keyTerms";

const CORRECTION = "/v1/collections/{collection}/corrections/{term}/{name}";

function hintOf(name: TermName) {
  if (name === "parties") return t("Put a semicolon between them.");
  if (name.endsWith("_date")) return t("Such as 2027-09-13.");
  return isPeriod(name) ? t("Such as 90 days, or 2 years.") : undefined;
}

/** A term's value and its correction. A save over a change in either is refused at first. */
const inWords = (name: TermName, term: Term) =>
  [said(name, term), term.correction?.by, term.correction?.reason].filter(Boolean).join(" · ");

function Correcting({ collection, item, name }: { collection: string; item: Item; name: TermName }) {
  const { value, correction } = item[name];
  // The server refuses a change over any later correction than the one that was seen.
  const over = (seen: Term) => ({
    path: { collection, term: name, name: item.document },
    query: { after: seen.correction?.at ?? "none" },
  });
  const seen = useRef<Term>(item[name]);
  const choices = isPeriod(name) ? undefined : WORDS[name];
  const isInWords = !!value && typeof value === "string" && !!WORDS[name]?.[value];
  async function latest() {
    const asked = { path: { collection, name: item.document }, query: { wait: 0 } };
    seen.current = (await get("/v1/collections/{collection}/register/{name}", asked))[name];
    return inWords(name, seen.current);
  }
  return (
    <div className="row deciding">
      <FormButton<{ value?: string; isAbsent: boolean; reason: string }>
        icon={Pencil}
        label={t("Correct")}
        title={`${TITLES[name]} · ${item.document}`}
        replaces={{ shown: inWords(name, item[name]), latest }}
        fields={[
          {
            name: "value",
            label: t("Value", { context: "of a key term" }),
            options: choices && Object.entries(choices),
            initial: value && (isInWords ? value : said(name, item[name])),
            hint: hintOf(name),
            when: (typed) => !typed.isAbsent,
          },
          { name: "isAbsent", kind: "check", label: t("The contract has no such term") },
          REASON,
        ]}
        submit={({ value = null, reason }: { value?: string | null; reason: string }) =>
          api.PUT(CORRECTION, { params: over(seen.current), body: { value, reason } })
        }
      />
      {correction && (
        <Act
          icon={Undo2}
          label={t("Undo the correction")}
          act={() => api.DELETE(CORRECTION, { params: over(item[name]) })}
        />
      )}
    </div>
  );
}

function Corrected({ name, correction }: { name: Heading; correction: NonNullable<Term["correction"]> }) {
  const read = correction.extracted && said(name, correction.extracted);
  return (
    <>
      <small>{[correction.by, moment(correction.at), correction.reason].join(" · ")}</small>
      {read &&
        (correction.contract_changed ? (
          <Notice tone="warn">{t("Changed since it was corrected. Jurat now reads: {read}", { read })}</Notice>
        ) : (
          <p className="muted">{t("Jurat reads: {read}", { read })}</p>
        ))}
    </>
  );
}

export function TermPanel({
  collection,
  item,
  name,
  term,
  close,
}: {
  collection: string;
  item: Item;
  name: Heading;
  term: Term;
  close: () => void;
}) {
  const { writes } = useSpaceRights();
  const [chosen, choose] = useState(0);
  const { citations, working } = term.correction?.extracted ?? term;
  const uncited = item.members.filter((it) => !citations.some((cited) => cited.version_id === it.version_id));
  const places: Place[] = [...citations, ...uncited];
  const place = places[chosen] ?? places[0];
  return (
    <div className="beside">
      <section className="finding stack" aria-label={TITLES[name]} tabIndex={0}>
        <div className="row nowrap">
          <h2 className="grow">
            {TITLES[name]}
            {t(": ")}
            {said(name, term)}
          </h2>
          {term.correction && <Badge tone="busy">{t("Corrected")}</Badge>}
          <Button bare icon={X} label={t("Close the term")} onPress={close} />
        </div>
        {term.correction && <Corrected name={name} correction={term.correction} />}
        {working && <p className="wrapped">{working}</p>}
        {term.status === "not_seen" && (
          <Notice>{t("No passage about this was found. That does not prove that there is none.")}</Notice>
        )}
        {item.missing.map((it) => (
          <Notice key={it.document + it.reason} tone="warn">
            {it.document}: {it.reason}
          </Notice>
        ))}
        <PlaceChips places={places} chosen={place} choose={choose} />
      </section>
      {writes && name !== "counterparty" && <Correcting {...{ collection, item, name }} />}
      {place && <Reader place={place} />}
    </div>
  );
}
