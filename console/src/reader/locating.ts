/** Finds a quotation among the words that pdf.js laid on a page, whose spaces and hyphens differ from ours. */

const LEAST_PIECE = 16;

const lettersOf = (text: string) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

export interface Sought {
  before: string;
  quote: string;
  after: string;
}

function agreement(page: string, from: number, step: 1 | -1, context: string) {
  let length = 0;
  while (length < context.length && page[from + step * length] === context.at(step > 0 ? length : -1 - length))
    length++;
  return length;
}

/** Where the same words occur twice, those around them decide. */
function whole(page: string, { before, quote, after }: Sought) {
  let best: { at: number; fit: number } | undefined;
  for (let at = page.indexOf(quote); at >= 0; at = page.indexOf(quote, at + 1)) {
    const fit = agreement(page, at - 1, -1, before) + agreement(page, at + quote.length, 1, after);
    if (!best || fit > best.fit) best = { at, fit };
  }
  return best?.at;
}

/** For a quotation that a footnote, a column or the page's end interrupts. */
function inPieces(page: string, quote: string) {
  const pieces: [number, number][] = [];
  for (let from = 0; from + LEAST_PIECE <= quote.length;) {
    const opening = quote.slice(from, from + LEAST_PIECE);
    const at = page.indexOf(opening);
    const length = at < 0 || at !== page.lastIndexOf(opening) ? 0 : agreement(page, at, 1, quote.slice(from));
    if (length) pieces.push([at, at + length]);
    from += length || 1;
  }
  return pieces;
}

export function locate(words: HTMLElement[], sought: Sought) {
  let page = "";
  const places: { node: Node; start: number; end: number }[] = [];
  for (const { firstChild: node } of words) {
    let start = 0;
    for (const character of node?.textContent ?? "") {
      const letters = lettersOf(character);
      for (let unit = 0; node && unit < letters.length; unit++)
        places.push({ node, start, end: start + character.length });
      page += letters;
      start += character.length;
    }
  }
  const quote = lettersOf(sought.quote);
  const at = quote
    ? whole(page, { before: lettersOf(sought.before), quote, after: lettersOf(sought.after) })
    : undefined;
  const spans = at === undefined ? inPieces(page, quote) : [[at, at + quote.length]];
  const ranges: Range[] = [];
  for (const [from, to] of spans) {
    let range: Range | undefined;
    for (const { node, start, end } of places.slice(from, to)) {
      if (range?.startContainer !== node) {
        ranges.push((range = new Range()));
        range.setStart(node, start);
      }
      range.setEnd(node, end);
    }
  }
  return { ranges, isWhole: at !== undefined };
}
