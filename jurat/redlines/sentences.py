"""Tells whether a sentence can be replaced whole, and where its words begin after any number or caption."""

import re
from functools import cache

from jurat.capabilities.clause_review.clause_types import ClauseType, Form, type_of
from jurat.capabilities.clause_review.provisions import provisions_of
from jurat.capabilities.playbooks.schema import PlaybookItem, starters
from jurat.text.captions import split_caption
from jurat.text.characters import fold, one_line, width
from jurat.text.dates import find_dates
from jurat.text.fields import is_row
from jurat.text.reading import Reading
from jurat.text.sections import opening_section

_LABEL = re.compile(r"(?:[•●▪*-]\s|[(（]\w{1,4}[)）]|[A-Za-z][.)]\s|\d+(?:\.\d+)+(?=\s*[^\s\da-z%]))\s*")
_CLOSED = re.compile(r"""[.。]["”’)）]*\Z""")
_MORE_TERMS = re.compile(
    r"[;；]|\((?:a|i|1|一)\).*\((?:b|ii|2|二)\)|\bprovided\b(?! (?:by|in|under|to)\b)"
    r"|\bexcept\b|\bsubject to\b"
    r"|\b(?:or|and) (?:if|becomes?|is|fails?|ceases?|upon|in the event)\b|\([^()]{0,20}[\"“]|但|除.{1,30}外"
)
_DEPENDS = re.compile(
    r"\b(?:such|said|foregoing|preceding|however|otherwise|these|those|it|they|also|further\w*|above)\b"
    r"|\b(?:this|that) (?!agreement|contract)|[上前]述|前款|该|此|否则|但|如违反"
)
_DISTINCT_FORMS = (Form.RESTRICTION, Form.EXCLUSIVITY, Form.DUTY, Form.CAP)
_LONGEST = 450


def words_of(reading: Reading, at: int) -> tuple[int, int]:
    """Returns the span of a sentence without its number and its caption."""
    sentence, words = reading.sentences[at], reading.quote(at)
    if sentence.opens and (opening := opening_section(words)):
        words = words[opening.end :]
    if label := _LABEL.match(words):
        words = words[label.end() :]
    caption = split_caption(words)
    if caption.words and caption.words == sentence.heading and caption.body.strip() and not is_row(words):
        words = caption.body.lstrip()
    return (sentence.end - len(words) if words else sentence.start), sentence.end


def paragraph_of(reading: Reading, at: int) -> range:
    """Returns the sentences of the paragraph that holds one, without its number or caption."""

    def adjoins(first: int) -> bool:
        if not 0 <= first < len(reading.sentences) - 1:
            return False
        one, other = reading.sentences[first : first + 2]
        is_parted = "\n" in reading.text[one.end : other.start] or one.block != other.block
        return not (is_parted or one.is_heading or other.is_heading)

    first = last = at
    while adjoins(first - 1):
        first -= 1
    while adjoins(last):
        last += 1
    return range(first, last + 1)


def stands_alone(reading: Reading, at: int) -> bool:
    """Whether a sentence is a whole one, and no item or lead-in of a list, or row of a table."""
    words = reading.quote(at)
    is_listed = reading.sentences[at].lead_in is not None or bool(reading.items_of(at))
    return bool(_CLOSED.search(words)) and not (is_listed or is_row(words) or len(reading.whole(at)) > 1)


def depends_on_earlier_words(sentence: str) -> bool:
    return bool(_DEPENDS.search(fold(sentence)))


def carries_other_terms(reading: Reading, at: int, item: PlaybookItem, wording: str) -> bool:
    """Whether putting the wording in a sentence's place may take away something that is not the item's."""
    start, end = words_of(reading, at)
    words, kind = reading.text[start:end], type_of(item)
    folded, covered = one_line(fold(words)), one_line(fold(f"{wording} {item.title} {item.question}"))
    if width(words) > _LONGEST or _MORE_TERMS.search(folded) or find_dates(words):
        return True
    provisions = [it for it in provisions_of(reading, words, frozenset()) if not it.is_proviso]
    if len(provisions) > 1 and not (kind.act and all(kind.act.search(it.text) for it in provisions)):
        return True
    others = (it for it in _distinct_kinds() if it != kind)
    return any(it.names_the_act(folded) and not it.names_the_act(covered) for it in others)


@cache
def _distinct_kinds() -> set[ClauseType]:
    """Returns the kinds of clause whose words seldom occur in passing, as "terminate" and "pay" do."""
    kinds = {type_of(item) for playbook in starters().values() for item in playbook.items}
    return {it for it in kinds if it.act and it.form in _DISTINCT_FORMS}
