import { type Place, whereIs } from "./Reader";

/** Chooses which of several passages a reader shows. */
export function PlaceChips({
  places,
  chosen,
  choose,
}: {
  places: readonly Place[];
  chosen?: Place;
  choose: (at: number) => void;
}) {
  if (places.length < 2) return null;
  return (
    <div className="row nowrap places">
      {places.map((it, at) => (
        <button key={at} className="chip" aria-pressed={it === chosen} title={it.document} onClick={() => choose(at)}>
          {it.quote === undefined ? it.document : `[${at + 1}] ${whereIs(it) || it.document}`}
        </button>
      ))}
    </div>
  );
}
