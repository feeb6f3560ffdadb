import { ArrowRight } from "lucide-react";
import type { Schemas } from "../../api/types";
import { t } from "../../language";
import { type Place, whereIs } from "../../reader/Reader";
import { Badge } from "../../ui/Badge";
import type { Tone } from "../../ui/words";

export type Change = Schemas["PassageChange"];
export interface Opening {
  opened?: Place;
  open: (place: Place) => void;
}

const KINDS = {
  inserted: t("Inserted", "新增"),
  deleted: t("Deleted", "删除"),
  changed: t("Changed", "修改"),
  moved: t("Moved", "移动"),
};
const MARKS = { struck: t("struck through", "删除线"), hidden: t("hidden", "隐藏文字") };
const VERDICTS: Record<Schemas["ItemVerdict"]["verdict"], [string, Tone]> = {
  meets: [t("Meets", "符合"), "good"],
  departs: [t("Departs", "偏离"), "bad"],
  missing: [t("Missing", "缺失"), "bad"],
  not_found: [t("Not seen", "未见"), "plain"],
  found: [t("Found", "已找到"), "plain"],
  unclear: [t("Unclear", "无法判断"), "warn"],
};

function Verdict({ of: { verdict, fallback } }: { of: Schemas["ItemVerdict"] }) {
  const [text, tone] = VERDICTS[verdict];
  if (fallback) return <Badge tone="warn">{t(`Meets fallback ${fallback}`, `符合第 ${fallback} 备选立场`)}</Badge>;
  return <Badge tone={tone}>{text}</Badge>;
}

export function Position({ of }: { of: Schemas["PositionChange"] }) {
  const isSame = of.old.verdict === of.new.verdict && of.old.fallback === of.new.fallback;
  return (
    <div className="row">
      <strong>{of.title}</strong>
      <Verdict of={of.old} />
      {isSame ? (
        <small>{t("in both drafts", "前后一致")}</small>
      ) : (
        <>
          <ArrowRight role="img" aria-label={t("becomes", "变为")} />
          <Verdict of={of.new} />
        </>
      )}
      {!isSame && of.position && <small>{t(`Our position: ${of.position}`, `我方立场：${of.position}`)}</small>}
    </div>
  );
}

function Words({ of: { kind, text, mark } }: { of: Schemas["ChangedWords"] }) {
  const Tag = kind === "deleted" ? "del" : kind === "inserted" ? "ins" : "span";
  return (
    <Tag className={mark ?? undefined}>
      {mark && <small>{MARKS[mark]}</small>}
      {text}
    </Tag>
  );
}

export function ChangeCard({ change, opened, open }: { change: Change } & Opening) {
  const sides = [
    [t("Before", "原稿"), change.old],
    [t("After", "新稿"), change.new],
  ] as const;
  return (
    <article className={`card stack passage ${change.kind}`}>
      <header className="row">
        <h3>{change.moved && change.kind === "changed" ? t("Moved and changed", "移动并修改") : KINDS[change.kind]}</h3>
        {!!change.authors?.length && <small>{change.authors.join(", ")}</small>}
        {change.untracked && <Badge tone="bad">{t("Not tracked", "未标记修订")}</Badge>}
        {change.uncovered && (
          <Badge tone="warn">{t("Not settled by the playbook: read it", "手册无法判断，请人工审阅")}</Badge>
        )}
      </header>
      <p>
        {change.words.map((it, at) => (
          <Words key={at} of={it} />
        ))}
      </p>
      {change.positions?.map((it) => (
        <Position key={it.item} of={it} />
      ))}
      <footer className="row">
        {sides.map(
          ([label, cited]) =>
            cited && (
              <button key={label} className="link" aria-pressed={cited === opened} onClick={() => open(cited)}>
                {[label, whereIs(cited)].filter(Boolean).join(" · ")}
              </button>
            ),
        )}
      </footer>
    </article>
  );
}
