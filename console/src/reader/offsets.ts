/** Jurat's offsets count code points. JavaScript's count UTF-16 units, of which an emoji or 𠮷 has two. */

export function unitsAt(text: string, codePoints: number) {
  let at = 0;
  for (let left = codePoints; left > 0 && at < text.length; left--) at += (text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1;
  return at;
}

/** Ordered spans of a text that starts at the code point `origin`, in UTF-16 units of that text. */
export function inUnits<S extends { start: number; end: number }>(text: string, spans: readonly S[], origin = 0) {
  let [units, passed] = [0, origin];
  function reach(offset: number) {
    for (; passed < offset && units < text.length; passed++) units += (text.codePointAt(units) ?? 0) > 0xffff ? 2 : 1;
    return units;
  }
  return spans.map((it) => ({ ...it, start: reach(it.start), end: reach(it.end) }));
}

export const codePointsAt = (text: string, units: number) => Array.from(text.slice(0, units)).length;

const BLOCK = 1500;

/** Pieces for a virtual list. Each ends after a line where it can, and never inside a character. */
export function blocksOf(text: string) {
  const blocks: { start: number; end: number }[] = [];
  for (let start = 0; start < text.length;) {
    const line = text.slice(start + BLOCK, start + 4 * BLOCK).indexOf("\n");
    let end = Math.min(text.length, line < 0 ? start + 4 * BLOCK : start + BLOCK + line + 1);
    if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end++;
    blocks.push({ start, end });
    start = end;
  }
  return blocks;
}
