import type { Finding, Schemas } from "../../api/types";
import { t } from "../../language";
import { FormDialog, REASON } from "../../ui/Dialogs";
import type { Field } from "../../ui/Form";
import { worded } from "../../ui/words";
import { decide } from "./findings";

type Typed = Pick<Schemas["DecisionRequest"], "reason" | "status" | "value" | "summary"> & {
  position?: "met" | "departs";
  quote?: string;
};

const OF_A_CELL = ["found", "not_found", "unclear", "redacted"];
const STATUSES: Record<string, string[]> = {
  clause_review: OF_A_CELL,
  question: OF_A_CELL,
  statement_check: ["supported", "contradicted", "not_mentioned"],
  evidence: ["for", "against"],
};
const TITLES = {
  modify: t("Modify the finding", "修改结论"),
  reject: t("Reject the finding", "驳回结论"),
  ask_more: t("Ask for more", "要求补充"),
};

interface Props {
  matter: string;
  kind: keyof typeof TITLES;
  finding: Finding;
  column: Schemas["Column"];
  /** Words that the user marked in the document. */
  selected?: Schemas["Quote"];
  close: () => void;
  done: () => void;
}

const cites = (said: { status?: unknown }) => !["not_found", "not_mentioned"].includes(String(said.status));

function correctionsOf({ finding: { conclusion: was }, column, selected }: Props): (Field<Typed> | false)[] {
  const opensList = !column.in_grid && column.capability !== "statement_check" && !was.citations?.length;
  const onlyWords = column.capability === "report" || opensList;
  const statuses = onlyWords ? undefined : STATUSES[column.capability];
  const likeliest = statuses?.includes(was.status) && (cites(was) || !selected) ? was.status : undefined;
  return [
    !!statuses && { name: "status", label: t("Finding", "结论"), options: worded(...statuses), initial: likeliest },
    !onlyWords &&
      (column.capability === "question" || !!was.value) && {
        name: "value",
        label: t("Answer", "答案"),
        initial: was.value,
        optional: true,
        hint: t("As in: yes, no, 2026-03-01, 5000 USD.", "例如：yes、no、2026-03-01、5000 CNY。"),
        when: (it) => (it.status ?? "found") === "found",
      },
    !!column.position && {
      name: "position",
      label: t("The playbook's position", "手册立场"),
      optional: true,
      options: [
        ["met", t("Met", "符合")],
        ["departs", t("Not met", "不符合")],
      ],
      hint: t(
        "Left blank, it stays unless the finding or its quotation changes.",
        "留空则保持不变，除非结论或引文改变。",
      ),
    },
    !onlyWords && {
      name: "quote",
      label: t("Quote instead", "改为引用"),
      kind: "area",
      optional: true,
      initial: selected?.quote,
      hint: t(
        "The contract's own words. You can also select them in the text first.",
        "须为合同原文。也可先在正文中选中。",
      ),
      when: cites,
    },
    {
      name: "summary",
      label: t("Comment in the report", "报告中的说明"),
      kind: "area",
      optional: true,
      initial: column.in_grid ? undefined : was.summary,
    },
  ];
}

export function DecisionDialog(props: Props) {
  const { matter, kind, finding, selected, close, done } = props;

  async function submit({ reason, position, quote, ...rest }: Typed, key: string) {
    const quotes = quote ? [selected?.quote.trim() === quote ? selected : { quote }] : undefined;
    await decide(
      matter,
      finding,
      { decision: kind, reason, ...rest, quotes, position_met: position && position === "met" },
      key,
    );
    done();
  }

  const reason =
    kind === "ask_more"
      ? { ...REASON, label: t("What should the next review look for?", "下次审阅应查找什么？") }
      : { ...REASON, optional: true };
  return (
    <FormDialog<Typed>
      title={TITLES[kind]}
      verb={kind === "reject" ? t("Reject", "驳回") : t("Save", "保存")}
      close={close}
      submit={submit}
      fields={[...(kind === "modify" ? correctionsOf(props) : []), reason]}
    />
  );
}
