import { useState } from "react";
import { t } from "../../language";
import { Badge } from "../../ui/Badge";
import { day } from "../../ui/format";
import { Check } from "../../ui/Inputs";
import { type Deadline, keyOf, timeLeft, titleOf, toneOf } from "./kinds";

export interface Choosing {
  /** The key of the deadline that is open. */
  opened?: string;
  open: (deadline: Deadline) => void;
}

export function DeadlineList({ items, opened, open }: Choosing & { items: Deadline[] }) {
  return (
    <div className="items">
      {items.map((it) => (
        <button key={keyOf(it)} className="item deadline" aria-pressed={keyOf(it) === opened} onClick={() => open(it)}>
          <time dateTime={it.date}>{day(it.date)}</time>
          <span className="grow">
            {titleOf(it)}
            <small>{it.document}</small>
          </span>
          <Badge tone={toneOf(it)}>{timeLeft(it)}</Badge>
        </button>
      ))}
    </div>
  );
}

/** Shows only each contract's next deadline of a kind at first, so that one that renews monthly hides no other. */
export function ComingDeadlines({ items, ...choosing }: Choosing & { items: Deadline[] }) {
  const [showsAll, showAll] = useState(false);
  const firsts = new Map(items.toReversed().map((it) => [`${it.kind} ${it.document}`, it]));
  const [next, later] = [new Set(firsts.values()), items.length - firsts.size];
  return (
    <>
      {later > 0 && (
        <Check
          label={t("Show those of later renewals too ({later})", { later })}
          checked={showsAll}
          onChange={showAll}
        />
      )}
      <DeadlineList items={items.filter((it) => showsAll || next.has(it))} {...choosing} />
    </>
  );
}
