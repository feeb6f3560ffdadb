import type { ReactNode } from "react";
import { type Place, whereIs } from "./Reader";

export function Quoted({
  place,
  number,
  isOpen,
  open,
  children,
}: {
  place: Place;
  number?: number;
  isOpen?: boolean;
  open: (place: Place) => void;
  children?: ReactNode;
}) {
  return (
    <button className="quoted" aria-pressed={!!isOpen} onClick={() => open(place)}>
      <q>{place.quote}</q>
      <small>
        {number !== undefined && <span className="marker">{number}</span>}
        <span>{[place.document, whereIs(place)].filter(Boolean).join(" · ")}</span>
        {children}
      </small>
    </button>
  );
}
