import { useQuery } from "@tanstack/react-query";
import { BadgeCheck } from "lucide-react";
import { useState } from "react";
import { ToggleButton, ToggleButtonGroup } from "react-aria-components";
import { api, bodyOf } from "../../api/client";
import type { Schemas } from "../../api/types";
import { counted, t } from "../../language";
import "../../styles/compare.css";
import { Button } from "../../ui/Button";
import { Section } from "../../ui/Page";
import { Empty, Loaded, Notice } from "../../ui/States";
import { type Change, ChangeCard, type Opening, Position } from "./ChangeCard";

type Result = Schemas["DraftComparison"];
const AT_ONCE = 100;

const FILTERS: [id: string, label: string, keeps: (change: Change) => boolean][] = [
  ["all", t("All", "全部"), () => true],
  ["moves", t("Move a position", "改变立场"), (it) => !!it.positions?.some((position) => position.moves)],
  ["uncovered", t("For you to read", "需人工审阅"), (it) => !!it.uncovered],
  ["untracked", t("Not tracked", "未标记修订"), (it) => !!it.untracked],
];

const nameOf = (side: Schemas["ComparedVersion"]) =>
  side.is_rejected_form
    ? t(`${side.document}, with its tracked changes rejected`, `${side.document}（拒绝修订后）`)
    : t(`${side.document}, version ${side.version}`, `${side.document}（第 ${side.version} 版）`);

function Changes({ changes, ...opening }: { changes: Change[] } & Opening) {
  const [most, setMost] = useState(AT_ONCE);
  const left = changes.length - most;
  return (
    <>
      {changes.slice(0, most).map((it) => (
        <ChangeCard key={[it.old?.start, it.new?.start].join()} change={it} {...opening} />
      ))}
      {left > 0 && (
        <Button
          label={t(`Show more (${left} left)`, `显示更多（还有 ${left} 处）`)}
          onPress={() => setMost(most * 2)}
        />
      )}
    </>
  );
}

function Notices({ result }: { result: Result }) {
  const authors = result.authors?.join(t(", ", "、"));
  return (
    <>
      {[result.old, result.new].map(
        (side, at) =>
          !!side.unread?.length && (
            <Notice key={at} tone="warn">
              {t(`Not read in ${nameOf(side)}, and so not compared: `, `${nameOf(side)}中未读取、因而未比对的内容：`)}
              {side.unread.join("; ")}
            </Notice>
          ),
      )}
      {result.tracking === "unchecked" && (
        <Notice tone="warn">
          {t(
            "The later draft's tracked changes were read as accepted. Only a DOCX is checked for untracked ones.",
            "新稿的修订已按接受处理。只有 DOCX 才能核查未标记的修改。",
          )}
        </Notice>
      )}
      {!!authors && (
        <Notice>
          {t(`Tracked changes by ${authors}. `, `修订人：${authors}。`)}
          {!result.untracked?.length &&
            !result.old.is_rejected_form &&
            t("Every change was tracked.", "所有修改均已标记为修订。")}
        </Notice>
      )}
    </>
  );
}

function Shown({ result, ...opening }: { result: Result } & Opening) {
  const [chosen, choose] = useState("all");
  const filters = FILTERS.map(([id, label, keeps]) => ({ id, label, changes: result.changes.filter(keeps) })).filter(
    (it) => it.changes.length,
  );
  const shown = filters.find((it) => it.id === chosen) ?? filters[0];
  const isPartial = !!(result.old.unread?.length || result.new.unread?.length);
  return (
    <>
      <Notices result={result} />
      {!!result.untracked?.length && (
        <Section
          title={t(
            `${counted(result.untracked.length, "change", "")} made without tracking`,
            `${result.untracked.length} 处修改未标记为修订`,
          )}
          text={t(
            "These would remain if you rejected every tracked change.",
            "即使拒绝对方的全部修订，这些修改仍会保留。",
          )}
        >
          <Changes changes={result.untracked} {...opening} />
        </Section>
      )}
      {!!result.positions?.length && (
        <Section title={t("Positions that move", "立场变化")}>
          <div className="card stack">
            {result.positions.map((it) => (
              <Position key={it.item} of={it} />
            ))}
          </div>
        </Section>
      )}
      <Section
        title={counted(result.changes.length, "change", "处变更")}
        text={`${nameOf(result.old)} → ${nameOf(result.new)}`}
        actions={
          filters.length > 1 && (
            <ToggleButtonGroup
              className="segments"
              aria-label={t("Show", "显示")}
              disallowEmptySelection
              selectedKeys={[shown?.id ?? "all"]}
              onSelectionChange={(keys) => choose(String([...keys][0]))}
            >
              {filters.map((it) => (
                <ToggleButton key={it.id} id={it.id}>
                  {it.label} · {it.changes.length}
                </ToggleButton>
              ))}
            </ToggleButtonGroup>
          )
        }
      >
        {shown ? (
          <Changes key={shown.id} changes={shown.changes} {...opening} />
        ) : (
          <Empty
            icon={isPartial ? undefined : BadgeCheck}
            title={isPartial ? t("No changes in what was read", "已读取的部分没有变更") : t("No changes", "没有变更")}
            text={t("Numbering and layout are not compared.", "编号和版式不在比对之列。")}
          />
        )}
      </Section>
    </>
  );
}

/** The changes from one version to another, with each side's passage one click away. */
export function Comparison({ of, ...opening }: { of: Schemas["ComparisonRequest"] } & Opening) {
  const query = useQuery({
    queryKey: ["/v1/comparisons", of],
    queryFn: ({ signal }) => bodyOf(api.POST("/v1/comparisons", { body: of, signal })),
    refetchOnWindowFocus: false,
  });
  return <Loaded query={query}>{(result) => <Shown result={result} {...opening} />}</Loaded>;
}
