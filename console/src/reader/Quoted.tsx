import type { ReactNode } from "react";
import { inUnits } from "./offsets";
import { OmittedBadges, Words } from "./Omitted";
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
  const quote = place.quote ?? "";
  return (
    <button className="quoted" aria-pressed={!!isOpen} onClick={() => open(place)}>
      {place.columns && <small>{place.columns}</small>}
      <q>
        <Words text={quote} omitted={inUnits(quote, place.omitted ?? [], place.start)} />
      </q>
      <small>
        {number !== undefined && <span className="marker">{number}</span>}
        <span>{[place.document, whereIs(place)].filter(Boolean).join(" · ")}</span>
        <OmittedBadges omitted={place.omitted} />
        {children}
      </small>
    </button>
  );
}
