/** The grid itself. Only the rows in view exist, and the keyboard's focus stays on the whole. */
import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown, ArrowUp, EyeOff, MessageSquare, TriangleAlert } from "lucide-react";
import { type KeyboardEvent, useEffect, useRef } from "react";
import type { Schemas } from "../../api/types";
import { t } from "../../language";
import { HAS_HIDDEN_TEXT } from "../../reader/Omitted";
import { word } from "../../ui/words";
import { Cell } from "./Cell";
import { SEVERITIES } from "./findings";
import { kindOf } from "./Playbooks";

const ROW = 40;
const ROWS_AHEAD = 10;
const COMMENTED = <MessageSquare role="img" aria-label={t("Has comments")} />;
const MOVES: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-15, 0],
  PageDown: [15, 0],
  Home: [0, -1000],
  End: [0, 1000],
};

export const applies = ({ playbooks = [] }: Schemas["Column"], row: Schemas["GridRow"]) =>
  !playbooks.length || playbooks.includes(row.playbook ?? "");

export interface Sorting {
  sort?: string;
  descending?: boolean;
}

interface Props {
  rows: Schemas["GridRow"][];
  /** How many rows there are, loaded or not, if that is known. */
  total?: number;
  /** Loads the next rows. It is absent while none can be loaded. */
  loadMore?: () => unknown;
  columns: Schemas["Column"][];
  /** The cursor, or -1. */
  x: number;
  y: number;
  go: (row: number, column: number) => void;
  sorting: Sorting;
  sort: (sorting: Sorting) => void;
  assignments: Schemas["ContractAssignment"][];
  comments: Schemas["Comment"][];
}

export function Cells({ rows, total, loadMore, columns, x, y, go, sorting, sort, assignments, comments }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW,
    overscan: 4,
    scrollPaddingEnd: 2 * ROW,
  });
  const shown = list.getVirtualItems();
  const isMixed = new Set(columns.flatMap((it) => it.playbooks ?? [])).size > 1;

  const isNearEnd = (shown.at(-1)?.index ?? -Infinity) >= rows.length - ROWS_AHEAD;
  useEffect(() => {
    if (isNearEnd) loadMore?.();
  }, [isNearEnd, loadMore, rows.length]);

  useEffect(() => {
    if (y < 0) return;
    list.scrollToIndex(y);
    scroller.current?.querySelector(`[data-column="${x}"]`)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [x, y, list]);

  function onKeyDown(event: KeyboardEvent) {
    const move = MOVES[event.key];
    if (!move || event.altKey || event.metaKey) return;
    event.preventDefault();
    go(y < 0 ? 0 : y + move[0], x < 0 ? 0 : x + move[1]);
  }

  return (
    <div
      className="grid"
      ref={scroller}
      role="grid"
      tabIndex={0}
      aria-label={t("Contracts by playbook items")}
      aria-rowcount={total === undefined ? -1 : total + 1}
      aria-activedescendant={x >= 0 && shown.some((it) => it.index === y) ? "cursor" : undefined}
      onKeyDown={onKeyDown}
    >
      <div role="row" className="headings" aria-rowindex={1}>
        <div role="columnheader">
          {total === undefined
            ? t("More than {count, plural, one {# contract} other {# contracts}}", { count: rows.length })
            : t("{count, plural, one {# contract} other {# contracts}}", { count: total })}
        </div>
        {columns.map(({ id, title, question, playbooks, severity }, at) => (
          <div
            role="columnheader"
            key={id}
            data-column={at}
            aria-sort={sorting.sort === id ? (sorting.descending ? "descending" : "ascending") : undefined}
          >
            <button
              title={question}
              tabIndex={at === x ? 0 : -1}
              onClick={() =>
                sort(sorting.sort !== id ? { sort: id } : sorting.descending ? {} : { sort: id, descending: true })
              }
            >
              <span>{title}</span>
              {sorting.sort === id && (sorting.descending ? <ArrowDown /> : <ArrowUp />)}
            </button>
            <small>
              {[severity && SEVERITIES[severity], isMixed && playbooks?.join(", ")].filter(Boolean).join(" · ")}
            </small>
          </div>
        ))}
      </div>
      <div role="rowgroup" style={{ height: list.getTotalSize() }}>
        {shown.map(({ index, start }) => {
          const row = rows[index];
          if (!row) return null;
          const firstOwn = Math.max(
            0,
            columns.findIndex((it) => it.playbooks?.includes(row.playbook ?? "")),
          );
          const reviewer = assignments.find((it) => it.row === row.id)?.reviewer;
          const commented = new Set(comments.filter((it) => it.row === row.id).map((it) => it.column));
          const hiding = row.members
            .filter((it) => it.has_hidden_text)
            .map((it) => `${it.document}: ${HAS_HIDDEN_TEXT}`);
          return (
            <div role="row" key={row.id} aria-rowindex={index + 2} style={{ top: start }}>
              <div
                role="rowheader"
                title={[...row.members.map((it) => it.document), ...(row.missing ?? []), ...hiding].join("\n")}
                onClick={() => go(index, firstOwn)}
              >
                <span>
                  {row.document}
                  <small>{[reviewer, kindOf(row)].filter(Boolean).join(" · ")}</small>
                </span>
                {row.members.length > 1 && <small>+{row.members.length - 1}</small>}
                {commented.size > 0 && COMMENTED}
                {!!row.missing?.length && <EyeOff className="flag" role="img" aria-label={word("partly_read")} />}
                {hiding.length > 0 && <TriangleAlert className="flag" role="img" aria-label={HAS_HIDDEN_TEXT} />}
              </div>
              {columns.map((column, at) => (
                <div
                  role="gridcell"
                  key={column.id}
                  className={applies(column, row) ? undefined : "off"}
                  id={index === y && at === x ? "cursor" : undefined}
                  aria-selected={index === y && at === x}
                  onClick={() => go(index, applies(column, row) ? at : firstOwn)}
                >
                  <Cell finding={row.cells[column.id]} hasPosition={!!column.position} />
                  {commented.has(column.id) && COMMENTED}
                </div>
              ))}
            </div>
          );
        })}
      </div>
    </div>
  );
}
