/** The fields of an item or of a position, each tied to one key of the playbook's YAML. */
import { t } from "../../language";
import { Labelled, OptionList, type Options } from "../../ui/Inputs";
import type { Values, Written } from "./source";

export interface Place {
  written: Written;
  change: (key: string, value: string | string[]) => void;
}

type Props = Place & { name: string; label: string; hint?: string };

/** One line, a paragraph, or a list with an entry on each line. */
export function Typed({ written, change, name, label, hint, as }: Props & { as?: "paragraph" | "list" }) {
  const defaultValue = [written[name] ?? ""].flat().join("\n");
  function onChange({ target: { value } }: { target: { value: string } }) {
    const lines = value.split("\n").map((it) => it.trim());
    change(name, as === "list" ? lines.filter(Boolean) : value.trim());
  }
  return (
    <Labelled label={label} hint={hint}>
      {(ties) =>
        as ? (
          <textarea {...ties} {...{ defaultValue, onChange }} rows={as === "list" ? 2 : 3} />
        ) : (
          <input {...ties} {...{ defaultValue, onChange }} />
        )
      }
    </Labelled>
  );
}

export function Chosen(props: { label: string; value: string; options: Options; choose: (value: string) => void }) {
  return (
    <Labelled label={props.label}>
      {(ties) => (
        <select {...ties} value={props.value} onChange={(event) => props.choose(event.target.value)}>
          <OptionList options={props.options} />
        </select>
      )}
    </Labelled>
  );
}

const CLAUSES: Options = [
  ["required", t("Required", "必须有")],
  ["optional", t("Optional", "可有可无")],
  ["forbidden", t("Forbidden", "不得有")],
];
const SIDES: Options = [
  ["binds us", t("Our duty or restriction", "我方的义务或限制")],
  ["binds them", t("Their duty or restriction", "对方的义务或限制")],
  ["benefits us", t("Our right or protection", "我方的权利或保护")],
  ["benefits them", t("Their right or protection", "对方的权利或保护")],
];

interface PositionProps {
  written: Written;
  /** Sets several keys at once, since choosing a side clears the other kind. */
  change: (values: Values) => void;
  isFallback?: boolean;
}

export function PositionFields({ written, change, isFallback }: PositionProps) {
  const place: Place = { written, change: (key, value) => change({ [key]: value }) };
  const side = ["benefits", "binds"].find((it) => written[it]);
  const unset = isFallback ? t("As in the position", "同我方立场") : "—";
  const isSet = !isFallback && Object.keys(written).length > 0;
  const clause = String(written.clause ?? (isSet ? "required" : ""));
  return (
    <>
      <Typed {...place} name="says" label={t("In words", "文字说明")} />
      <div className="pair">
        <Chosen
          label={t("The clause is", "该条款")}
          value={clause}
          options={isSet ? CLAUSES : [["", unset], ...CLAUSES]}
          choose={(value) => change({ clause: value })}
        />
        <Chosen
          label={t("It is about", "针对的是")}
          value={side ? `${side} ${String(written[side])}` : ""}
          options={[["", isFallback ? unset : t("Either side", "不分哪一方")], ...SIDES]}
          choose={(value) => {
            const [key, party = ""] = value.split(" ");
            change({ binds: key === "binds" ? party : "", benefits: key === "benefits" ? party : "" });
          }}
        />
        <Typed {...place} name="must_say" as="list" label={t("It must say", "必须包含")} />
        <Typed {...place} name="must_not_say" as="list" label={t("It must not say", "不得包含")} />
        <Typed
          {...place}
          name="at_least"
          label={t("At least", "不少于")}
          hint={t("A period or an amount, as in 30 days", "期限或金额，如 30 日")}
        />
        <Typed {...place} name="at_most" label={t("At most", "不超过")} hint={t("As in USD 50,000", "如 50,000 元")} />
      </div>
      <Typed
        {...place}
        name="wording"
        as="paragraph"
        label={t("Approved wording", "标准条款")}
        hint={t(
          "Write {us} and {them} for the parties. The contract's own names are filled in.",
          "用 {us} 表示我方，{them} 表示对方，使用时会填入合同中的称谓。",
        )}
      />
    </>
  );
}
