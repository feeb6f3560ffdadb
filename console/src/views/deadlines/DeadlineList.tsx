import { Badge } from "../../ui/Badge";
import { day } from "../../ui/format";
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
