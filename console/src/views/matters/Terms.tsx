import { Scale, Settings } from "lucide-react";
import { useRef } from "react";
import { useNavigate } from "react-router";
import { address } from "../../api/client";
import { useAll } from "../../api/queries";
import { useSpaceRights } from "../../api/spaceRights";
import { t } from "../../language";
import { FormButton, NAME } from "../../ui/Dialogs";
import type { Field } from "../../ui/Form";
import { inWords } from "../../ui/formValues";
import { worded } from "../../ui/words";
import { changeTerms, createMatter, latestTerms, reviewAfterChange, type SeenTerms, type Terms } from "./starting";

/** The choice of a playbook that stands for going by type. No playbook's name has a slash. */
const BY_TYPE = "/by-type";

type Typed = Omit<Terms, "sources" | "party"> & {
  party?: string;
  name: string;
  collection: string;
  statutes?: string;
  cases?: string;
};

export const PARTY = {
  name: "party",
  label: t("Our side"),
  kind: "area",
  optional: true,
  hint: t("Your company's name, as the contracts have it. For a group, put each name on a line of its own."),
} as const;

/** Names may hold commas, so only a line's end parts them. */
export const namesIn = (typed?: string) =>
  typed
    ?.split("\n")
    .map((it) => it.trim())
    .filter(Boolean) ?? null;

/** The terms that were typed, and no others. */
const termsOf = <T extends Pick<Typed, "playbook" | "party">>({ playbook, party, ...rest }: T) => ({
  ...rest,
  ...(party !== undefined && { party: namesIn(party) }),
  ...(playbook !== undefined && {
    playbook: playbook === BY_TYPE ? null : playbook,
    playbook_by_type: playbook === BY_TYPE,
  }),
});

function withLaw(sources: Terms["sources"], role: "statutes" | "cases", collection?: string | null) {
  if (collection === undefined) return sources;
  const was = sources.find((it) => it.role === role);
  return [...sources.filter((it) => it !== was), ...(collection ? [{ collection, role }] : [])];
}

/** A matter can draw only on a collection that its user may write to. */
function useWritableCollections() {
  const { writableSpaces } = useSpaceRights();
  const { items } = useAll("/v1/collections");
  return items.filter((it) => writableSpaces.includes(it.space)).map((it) => it.name);
}

const usePlaybooks = () => useAll("/v1/playbooks").items.map((it) => it.name);

function reviewFields(terms: Partial<Terms>, playbooks: string[]): Field<Typed>[] {
  return [
    {
      name: "playbook",
      label: t("Playbook"),
      options: [
        [BY_TYPE, t("By each contract's type and language")],
        ...playbooks.map((it): [string, string] => [it, it]),
      ],
      optional: true,
      initial: terms.playbook ?? (terms.playbook_by_type ? BY_TYPE : undefined),
      hint: t("Each of a playbook's items becomes a column."),
    },
    { ...PARTY, initial: [terms.party ?? []].flat().join("\n") },
    {
      name: "analyses",
      label: t("Across all documents"),
      kind: "checks",
      options: worded("timeline", "disputes", "events"),
      initial: terms.analyses,
    },
  ];
}

export function NewMatter({ collection, label }: { collection?: string; label: string }) {
  const navigate = useNavigate();
  const collections = useWritableCollections();
  const fields = reviewFields({ playbook_by_type: true, analyses: ["timeline"] }, usePlaybooks());
  async function create({ name, collection, ...terms }: Typed, key: string) {
    await createMatter(name, { ...termsOf(terms), sources: [{ collection }] }, key);
    await reviewAfterChange(name);
    await navigate(address`/matters/${name}`);
  }
  return (
    <FormButton<Typed>
      look="primary"
      icon={Scale}
      label={label}
      title={t("New matter")}
      verb={t("Start the review")}
      submit={create}
      fields={[
        { ...NAME, initial: collection },
        { name: "collection", label: t("Collection"), options: collections, initial: collection },
        ...fields,
      ]}
    />
  );
}

const lawIn = (terms: Terms, role: string) => terms.sources.find((it) => it.role === role)?.collection;

const methodFields = (terms: Terms, collections: string[]): Field<Typed>[] => [
  {
    name: "statutes",
    label: t("Statutes, for claims"),
    options: collections,
    optional: true,
    initial: lawIn(terms, "statutes"),
  },
  {
    name: "cases",
    label: t("Decided cases, for claims"),
    options: collections,
    optional: true,
    initial: lawIn(terms, "cases"),
  },
  {
    name: "provider",
    label: t("Reviewed by"),
    options: [["auto", t("The best there is")], ...worded("rules", "learned", "chat")],
    initial: terms.provider,
  },
  {
    name: "qualified_only",
    label: t("Only methods that passed a test on our own contracts"),
    kind: "check",
    initial: terms.qualified_only,
  },
  {
    name: "whole_text",
    label: t("A chat model reads each contract whole"),
    kind: "check",
    initial: terms.whole_text,
    hint: t("Otherwise it reads the passages that the local model chooses, which costs several times less."),
  },
  {
    name: "language",
    label: t("Language of reports"),
    options: [
      ["en", "English"],
      ["zh", "中文"],
    ],
    optional: true,
    initial: terms.language,
  },
];

export function EditTerms({ matter, terms }: { matter: string; terms: Terms }) {
  const [collections, playbooks] = [useWritableCollections(), usePlaybooks()];
  const fieldsOf = (of: Terms) => [...reviewFields(of, playbooks), ...methodFields(of, collections)];
  const seen = useRef<SeenTerms>(undefined);
  async function latest() {
    seen.current = await latestTerms(matter);
    return inWords(fieldsOf(seen.current.terms));
  }
  const change = ({ statutes, cases, ...typed }: Typed) =>
    changeTerms(
      matter,
      (now) => ({ ...termsOf(typed), sources: withLaw(withLaw(now.sources, "statutes", statutes), "cases", cases) }),
      seen.current,
    );
  return (
    <FormButton<Typed>
      bare
      icon={Settings}
      label={t("Terms of the matter")}
      verb={t("Save and review")}
      submit={change}
      onlyChanges
      replaces={{ shown: inWords(fieldsOf(terms)), latest }}
      fields={fieldsOf(terms)}
    />
  );
}
