import { Trash2 } from "lucide-react";
import { t } from "../../language";
import { Button } from "../../ui/Button";
import { Labelled, OptionList } from "../../ui/Inputs";
import type { Written } from "./source";

const WORDING = t(
  "One on each line. “assign | transfer + consent” needs assign or transfer, and also consent.",
  "每行一条。“转让 | 让与 + 同意”表示须出现“转让”或“让与”，且出现“同意”。",
);

export function ItemForm({
  item,
  change,
  remove,
  isLocked,
}: {
  item: Written;
  change: (path: string[], value: string | string[]) => void;
  remove: () => void;
  isLocked: boolean;
}) {
  const position = (typeof item.position === "string" ? { clause: item.position } : (item.position ?? {})) as Written;
  const at = ([first = "", second]: string[]) => (second ? position[second] : item[first]) ?? "";
  const line = (path: string[], label: string, hint?: string) => (
    <Labelled label={label} hint={hint}>
      {(ties) => (
        <input
          {...ties}
          defaultValue={String(at(path))}
          onChange={(event) => change(path, event.target.value.trim())}
        />
      )}
    </Labelled>
  );
  const lines = (path: string[], label: string, hint?: string) => (
    <Labelled label={label} hint={hint}>
      {(ties) => (
        <textarea
          {...ties}
          rows={2}
          defaultValue={[at(path)].flat().join("\n")}
          onChange={(event) =>
            change(
              path,
              event.target.value
                .split("\n")
                .map((it) => it.trim())
                .filter(Boolean),
            )
          }
        />
      )}
    </Labelled>
  );
  return (
    <fieldset className="form narrow" disabled={isLocked}>
      <h2>{t("The clause", "条款")}</h2>
      <div className="pair">
        {line(["title"], t("Heading", "标题"))}
        {line(["id"], t("Id", "标识"))}
      </div>
      {line(["question"], t("Question", "问题"))}
      {lines(["look_for"], t("Words that mark it", "识别用语"), WORDING)}
      {lines(["ignore"], t("Words that mark something else", "排除用语"))}
      <h2>{t("Our position", "我方立场")}</h2>
      {line(["position", "says"], t("In words", "文字说明"))}
      <Labelled label={t("The clause is", "该条款")}>
        {(ties) => (
          <select
            {...ties}
            value={String(position.clause ?? (item.position ? "required" : ""))}
            onChange={(event) => change(["position", "clause"], event.target.value)}
          >
            {!item.position && <option value="">—</option>}
            <OptionList
              options={[
                ["required", t("Required", "必须有")],
                ["optional", t("Optional", "可有可无")],
                ["forbidden", t("Forbidden", "不得有")],
              ]}
            />
          </select>
        )}
      </Labelled>
      <div className="pair">
        {lines(["position", "must_say"], t("It must say", "必须包含"))}
        {lines(["position", "must_not_say"], t("It must not say", "不得包含"))}
        {line(
          ["position", "at_least"],
          t("At least", "不少于"),
          t("A period or an amount, as in 30 days", "期限或金额，如 30 日"),
        )}
        {line(["position", "at_most"], t("At most", "不超过"), t("As in USD 50,000", "如 50,000 元"))}
      </div>
      <div className="row">
        <Button icon={Trash2} label={t("Remove this item", "删除此条目")} isDisabled={isLocked} onPress={remove} />
      </div>
    </fieldset>
  );
}
