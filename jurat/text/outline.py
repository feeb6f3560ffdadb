"""Splits a contract into sentences, each with its section's number, its heading and its lead-in."""

import re
from bisect import bisect_right
from dataclasses import dataclass, replace

from jurat.text.breaks import REFERS, find_breaks
from jurat.text.captions import Caption, is_capitalised, names_a_clause, split_caption
from jurat.text.characters import HAN_RUN, one_line, width
from jurat.text.fields import is_labelled, is_row, row_label
from jurat.text.furniture import find_furniture
from jurat.text.headings import heading_number
from jurat.text.lists import find_lead_ins
from jurat.text.placeholders import REDACTION, VOID
from jurat.text.sections import Section, follows, opening_section
from jurat.text.sentences import Break, SentenceSpan, split_sentences

_HEADING_REACH = 25
"""How many sentences a heading covers. Past that, the section's end was probably missed."""
_LETTER = re.compile(r"[(（](\w{1,4})[)）]\s*")
_SIGNATURES = re.compile(r"(?i)in\s+witness\s+(?:whereof|of)|as\s+witness\b|[(（]?以下无正文")
_CLOSED = re.compile(r"""[.。!?][\"”’)）*]{0,3}\Z""")
_CHAPTER_RANK = 3


@dataclass(frozen=True)
class Sentence:
    start: int
    end: int
    section: str
    """The section's number, as `5.2` or `5.2.a`, or empty."""
    heading: str
    is_heading: bool
    """Whether it states no term: it is only a number or a caption, or it is furniture."""
    opens: bool
    """Whether it starts with a section number of its own."""
    continues: bool
    """Whether it is a later piece of a sentence that was too long."""
    block: int
    """An id shared by the sentences from one number or heading to the next."""
    lead_in: int | None
    """For an item of a list, the index of the sentence that leads into the list."""
    label: str
    """The clause as a citation names it, such as `8. Governing Law`, or empty."""
    is_furniture: bool
    """Whether it is a page number, a running header or footer, or in a table of contents."""


@dataclass(frozen=True, slots=True)
class _Clause:
    number: str = ""
    style: str = ""
    heading: str = ""
    label: str = ""


def read_outline(text: str) -> list[Sentence]:
    """Returns a text's sentences in order. They hold every visible character once."""
    furniture = find_furniture(text)
    edges = [(edge, Break.PARAGRAPH) for span in furniture for edge in span]
    spans = split_sentences(text, [*find_breaks(text), *edges])
    starts = [start for start, _ in furniture]
    skipped = [(at := bisect_right(starts, it.start)) > 0 and it.start < furniture[at - 1][1] for it in spans]
    lead_ins = find_lead_ins(text, spans, skipped)
    kept = [at for at, is_skipped in enumerate(skipped) if not is_skipped]
    walk = _Walk(text, [spans[at] for at in kept], [lead_ins[at] for at in kept])
    body = map(walk.sentence, range(len(kept)))
    return [walk.furniture(span) if it else next(body) for span, it in zip(spans, skipped, strict=True)]


def is_void(text: str) -> bool:
    """Whether a text is only a placeholder, as "7. Non-Compete. [Intentionally omitted]" is."""
    if len(text) > 200:
        return False
    rest = text[opening.end :] if (opening := opening_section(text)) else text
    tails = [
        rest,
        split_caption(rest).body,
        *(rest[at.start() :] for at in re.finditer(r"[\[【（(]", rest[:70])),
    ]
    return any(VOID.fullmatch(tail) for tail in tails)


class _Walk:
    """Goes through the sentences in order, keeping the clause and the heading that they are under."""

    def __init__(self, text: str, spans: list[SentenceSpan], lead_ins: list[int | None]) -> None:
        self._spans = spans
        self._lead_ins = lead_ins
        self._words = [text[span.start : span.end] for span in spans]
        self._openings = _openings(self._words, spans)
        self._next_numbers = [""] * len(spans)
        for at in reversed(range(len(spans) - 1)):
            opening = self._openings[at + 1]
            self._next_numbers[at] = opening.number if opening else self._next_numbers[at + 1]
        self._clause = _Clause()
        self._around_list: _Clause | None = None
        self._captions: dict[str, str] = {}
        self._item = self._heading = self._paragraph_heading = ""
        self._last_inner = self._block = self._since = 0
        self._awaits_caption = self._was_heading = False

    def furniture(self, span: SentenceSpan) -> Sentence:
        continues = span.after is Break.PHRASE
        return Sentence(span.start, span.end, "", "", True, False, continues, self._block, None, "", True)

    def sentence(self, at: int) -> Sentence:
        start, end, after = self._spans[at]
        rest, opening = self._words[at], self._openings[at]
        awaited, opens = self._awaits_caption, False
        if after >= Break.PARAGRAPH or opening:
            self._paragraph_heading = ""
        if opening:
            rest, opens = rest[opening.end :], self._open(at, opening)
        elif after is not Break.PHRASE:
            rest = self._leave_the_clauses(at)
        if letter := _LETTER.match(rest):
            self._item, rest = letter[1].lower(), rest[letter.end() :]
            self._heading = self._clause.heading
        body = rest
        if after is not Break.PHRASE:
            body = self._read_caption(
                at, rest, opens=opens or (awaited and not letter), is_item=bool(letter or opening)
            )
        self._block += opens
        self._since += 1
        self._awaits_caption = not rest and not letter and (opens or not (opening or self._heading))
        self._was_heading = not any(map(str.isalpha, body)) and not REDACTION.search(body)
        # "Fee: $500" has no word after its caption, and is a term all the same.
        self._was_heading &= not (self._paragraph_heading and any(map(str.isdigit, body)))
        number = self._clause.number
        return Sentence(
            start,
            end,
            section=f"{number}.{self._item}" if number and self._item else number,
            heading=self._paragraph_heading or (self._heading if self._since <= _HEADING_REACH else ""),
            is_heading=self._was_heading,
            opens=opens,
            continues=after is Break.PHRASE,
            block=self._block,
            lead_in=self._lead_ins[at],
            label=self._clause.label,
            is_furniture=False,
        )

    def _open(self, at: int, opening: Section) -> bool:
        """Starts the clause that a number opens, or returns False if it numbers an item within one."""
        written = one_line(self._words[at][: opening.end]).strip("#*\"“'‘:：、．–—- ")
        style = _style(written)
        clause, number = self._clause, opening.number
        # A numbered list that is in no numbered clause has numbers of its own, until it ends.
        if self._lead_ins[at] is None:
            self._around_list = None
        elif not clause.number:
            self._around_list = clause
        if style in ("plain", "listed") and clause.number and not self._around_list:
            is_enclosed = clause.style == "article" or (clause.style, style) == ("listed", "plain")
            is_in_order = int(number) in (1, self._last_inner + 1)
            if self._lead_ins[at] is not None or (is_enclosed and (is_in_order or not written.isascii())):
                self._item, self._last_inner, self._heading = number, int(number), clause.heading
                return False
        self._captions.pop(number, None)
        inherited = self._captions.get(number.rpartition(".")[0], "") if "." in number else ""
        self._enter(_Clause(number, style, inherited, written))
        return True

    def _leave_the_clauses(self, at: int) -> str:
        """Ends a clause after its list, or at a schedule or the signatures. Returns the words left."""
        words = self._words[at].lstrip("#* ")
        if self._spans[at].after >= Break.PARAGRAPH and self._lead_ins[at] is None:
            if self._around_list:
                self._enter(self._around_list)
                self._around_list = None
            elif self._lead_ins[at - 1] is not None:
                self._item = ""
        division = heading_number(words) if self._spans[at].after >= Break.PARAGRAPH else None
        if _SIGNATURES.match(words):
            self._enter(_Clause())
        elif division and division.rank <= _CHAPTER_RANK and self._lead_ins[at] is None:
            caption, body = split_caption(division.rest)
            self._enter(_Clause(heading=caption, label=f"{one_line(division.text)} {caption}".strip()))
            return body
        else:
            return self._words[at]
        return words

    def _enter(self, clause: _Clause) -> None:
        self._clause, self._heading = clause, clause.heading
        self._item, self._last_inner, self._since = "", 0, 0

    def _read_caption(self, at: int, rest: str, *, opens: bool, is_item: bool) -> str:
        """Takes the caption that a sentence starts with, if any, and returns the words after it."""
        if is_row(rest) and not opens:
            self._paragraph_heading = row_label(rest) if self._spans[at].after >= Break.PARAGRAPH else ""
            self._block += 1
            return rest
        starts_paragraph = self._spans[at].after >= Break.PARAGRAPH
        if not (opens or is_item or starts_paragraph or len(rest) < 60 or rest[:4].isupper()):
            return rest
        caption = split_caption(rest)
        ends_paragraph = at + 1 == len(self._spans) or self._spans[at + 1].after >= Break.PARAGRAPH
        is_whole_item = self._lead_ins[at] is not None and not caption.body and ends_paragraph
        is_a_term = ends_paragraph and self._is_a_term(at, caption, opens or is_item)
        if not caption.words or is_whole_item or is_a_term:
            return rest
        if opens:
            self._captions[self._clause.number] = caption.words
            label = f"{self._clause.label} {caption.words}"
            self._clause = replace(self._clause, heading=caption.words, label=label)
        elif not is_item and not self._heads_what_follows(at, caption):
            if not starts_paragraph:
                return rest
            self._paragraph_heading = caption.words
            self._block += 1
            return caption.body
        elif not is_item:
            self._start_unnumbered(at, caption.words)
        self._heading, self._since = caption.words, 0
        self._block += not opens
        return caption.body

    def _is_a_term(self, at: int, caption: Caption, is_numbered: bool) -> bool:
        """Whether a few words with a full stop head nothing, as "7. Delaware law governs." does."""
        if caption.body or is_capitalised(caption.words) or not self._words[at].endswith("."):
            return False
        if not is_numbered or at + 1 == len(self._spans):
            return len(caption.words.split()) > 2
        number, following = self._clause.number, self._openings[at + 1]
        return following is not None and not f"{following.number}.".startswith((f"{number}.", "1."))

    def _heads_what_follows(self, at: int, caption: Caption) -> bool:
        """Tells a heading with no number from a line of an address, a field or a short sentence."""
        before = self._words[at - 1] if at else "."
        following = caption.body.strip() or (self._words[at + 1] if at + 1 < len(self._words) else "")
        ends_a_clause = _CLOSED.search(before) or is_row(before) or self._lead_ins[at - 1] is not None
        is_after_a_clause = ends_a_clause or self._openings[at - 1] or (self._was_heading and self._since < 2)
        is_before_prose = (width(following) > 40 or bool(_CLOSED.search(following))) and not following[
            0
        ].islower()
        stands_alone = not caption.body and not _CLOSED.search(self._words[at])
        if self._spans[at].after < Break.PARAGRAPH:
            looks_so = caption.words.isupper() or (not caption.body and caption.words.istitle())
            looks_so = looks_so and len(caption.words) > 3 and before[-2:-1].islower()
        elif caption.body and is_labelled(self._words[at]):
            looks_so = (
                is_capitalised(caption.words) and width(following) > 80 and bool(_CLOSED.search(following))
            )
        else:
            looks_so = stands_alone or is_capitalised(caption.words)
        return bool(is_after_a_clause and is_before_prose and looks_so and names_a_clause(caption.words))

    def _start_unnumbered(self, at: int, caption: str) -> None:
        """Starts a clause at a heading with no number, unless the numbers go on after it."""
        clause, following = self._clause, self._next_numbers[at]
        if clause.number and following and (follows(clause.number, following) or self._last_inner):
            return
        # The first line is the title.
        self._enter(_Clause(heading=caption, label=caption if at else ""))


def _openings(sentences: list[str], spans: list[SentenceSpan]) -> list[Section | None]:
    """Returns the number that opens each sentence, leaving out a reference that wrapped onto a new line."""
    openings: list[Section | None] = []
    number = before = ""
    for words, span in zip(sentences, spans, strict=True):
        opening = None if span.after is Break.PHRASE else opening_section(words)
        if opening and REFERS.search(before[-30:]) and not before.endswith((" and", " or")):
            opening = opening if follows(number, opening.number) else None
        openings.append(opening)
        number, before = opening.number if opening else number, words
    return openings


def _style(written: str) -> str:
    """Returns how a number is written: as "2.1", "Article 2" or "第二条", "二、", or "2."."""
    if re.search(r"\d\.\d", written):
        return "dotted"
    if written[:1].isdigit():
        return "plain"
    return "listed" if HAN_RUN.fullmatch(written) and "条" not in written else "article"
