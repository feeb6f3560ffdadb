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
    # A series of verbs, each with an object of its own.
    r"|\bor \w+ (?:it|them)\b|\bnot \w+ (?:the|any|its) [^,]+, "
    r"(?!(?:in|on|at|for|during|with\w*) )\w+ (?:the|any|its)\b"
)
_DEPENDS = re.compile(
    r"\b(?:such|said|foregoing|preceding|however|these|those|also|further\w*|above)\b"
    r"|^(?:otherwise|(?:if )?(?:it|they))\b"
    r"|\b(?:this|that) (?!agreement|contract|section|clause|article|the\b|i[st]\b|an?\b)"
    r"|[上前]述|前款|该|此|否则|但|如违反"
)
_CONDITION = re.compile(
    r"\b(?:if|where|when|should|because|in order|in the event|to (?:comply|protect|prevent|avoid))\b"
    r"|[的时],|如|若"
)
_BACKWARDS = re.compile(
    r"\b(?:day|week|month)s?'? (?:before|prior|in advance|ahead)\b|前[^,;]{1,8}[日天月]内|提前"
)
_WINDOW = re.compile(
    r"\b(?:within|no more than|no earlier than) (?:\S+ ){1,6}?"
    r"(?:day|week|month)s? (?:before|prior|preceding)\b"
    r"|前[^,;前]{1,12}[日天月]内"
)
_RECITAL = re.compile(r"\bwhereas\b|^鉴于")
_ANYONE_ELSE = re.compile(r"third[ -]part|any other|anyone else|第三[方人]|其他")
_GRANT = re.compile(r"\b(?:grant|appoint)s?\b|授予|授权|指定|委托")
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


def end_of_clause(reading: Reading, at: int) -> int | None:
    """Returns the last sentence of a paragraph or of its list, if a term can be added after it."""
    lead_in = reading.sentences[at].lead_in
    items = reading.items_of(at if lead_in is None else lead_in)
    last = paragraph_of(reading, max([at, *items]))[-1]
    words = reading.quote(last)
    is_a_term = not (is_row(words) or _RECITAL.search(fold(reading.statement(at))))
    return last if is_a_term and _CLOSED.search(words) else None


def has_a_condition(sentence: str) -> bool:
    return bool(_CONDITION.search(fold(sentence)))


def counts_backwards(sentence: str) -> bool:
    """Whether a period in a sentence runs up to an event, and not from one."""
    return bool(_BACKWARDS.search(one_line(fold(sentence))))


def windows_in(sentence: str) -> list[str]:
    """Returns the periods before an event within which a party may act. A shorter one helps nobody."""
    return _WINDOW.findall(one_line(fold(sentence)))


def depends_on_earlier_words(sentence: str) -> bool:
    return bool(_DEPENDS.search(fold(sentence)))


def carries_other_terms(reading: Reading, at: int, item: PlaybookItem, wording: str) -> bool:
    """Whether putting the wording in a sentence's place may take away something that is not the item's."""
    start, end = words_of(reading, at)
    words, kind = reading.text[start:end], type_of(item)
    folded, covered = one_line(fold(words)), one_line(fold(f"{wording} {item.title} {item.question}"))
    if width(words) > _LONGEST or _MORE_TERMS.search(folded) or find_dates(words):
        return True
    if kind.form is Form.EXCLUSIVITY and _GRANT.search(folded):
        return True
    provisions = [it for it in provisions_of(reading, words, frozenset()) if not it.is_proviso]
    if kind.form is Form.EXCLUSIVITY:
        provisions = [it for it in provisions if not _ANYONE_ELSE.search(it.text)]
    if len(provisions) > 1 and not (kind.act and all(kind.act.search(it.text) for it in provisions)):
        return True
    others = (it for it in _distinct_kinds() if it != kind)
    return any(it.names_the_act(folded) and not it.names_the_act(covered) for it in others)


@cache
def _distinct_kinds() -> set[ClauseType]:
    """Returns the kinds of clause whose words seldom occur in passing, as "terminate" and "pay" do."""
    kinds = {type_of(item) for playbook in starters().values() for item in playbook.items}
    return {it for it in kinds if it.act and it.form in _DISTINCT_FORMS}
