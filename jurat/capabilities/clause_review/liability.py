"""Reads a limit on liability: whose it is, and whether it is a sum, a multiple of fees or unlimited."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from jurat.capabilities.clause_review.grammar.provision import PARTY, Mood, Provision, opposite, side_of
from jurat.capabilities.clause_review.provisions import provisions_of
from jurat.capabilities.playbooks.fees import Fees, fees_in
from jurat.capabilities.tasks import Side
from jurat.text.amounts import find_amounts
from jurat.text.characters import fold, one_line
from jurat.text.definitions import Definition
from jurat.text.placeholders import REDACTION
from jurat.text.reading import Reading

_LIABILITY = re.compile(
    r"\bliab(?:le|ility|ilities)\b(?! (?:insurance|polic|cover|company))|\bdamages\b|\brecover|责任|赔偿"
)
_ANOTHER_SUBJECT = re.compile(r"insurance|liquidated damages|违约金(?!.*赔偿)|保险")
_CEILING = re.compile(
    r"(?P<above>\bexceed(?:s|ing)?\b|\b(?:more|greater|higher) than\b|\bin excess of\b"
    r"|\b(?:above|beyond)\b(?= the| an? | \S?\d))"
    r"|(?<!not )(?<!not be )\b(?:limited|capped|restricted)(?:,[^,]{1,80},| in (?:the )?aggregate"
    r"| \w+ly)? (?:to|at)\b"
    r"|\bup to\b|\bmaximum (?:\w+ ){0,3}(?:of|amount)\b|不得?应?超[过出]|不得?高于"
    r"|(?:上限|限额|最高额?)[为是:：]|[以仅]限于|以(?=[^，。；]{2,60}为上?限)"
)
_A_MAXIMUM = re.compile(r"\b(?:maximum|total|aggregate|entire|cumulative)\b.{0,40}\bliability\b")
_UNLIMITED = re.compile(
    r"liability\b[^;]{0,120}\b(?:unlimited|uncapped|not (?:be )?(?:limited|capped)(?! to))"
    r"|\b(?:unlimited|uncapped) liability"
    r"|不设上限|[无没]有?上限|不受.{0,6}限制|无限责任"
)
_WHOSE = re.compile(
    rf"((?:{PARTY}(?:'s)?,? (?:and|or|nor) )?{PARTY})(?:'s|(?= (?:total|aggregate|maximum|liability)))"
    r"(?: (?!(?:shall|will|may|for|under|is|to)\b)[\w',/-]+){0,9}? liabilit"
    r"|\bliabilit\w+ (?:\w+ )?(?:of|(?<=incurred )by|(?<=owed )by) (?:neither |either "
    rf"|each of )?({PARTY}(?: (?:and|or) {PARTY})?)"
)
_A_LIABILITY = re.compile(r"(?:'s|\b(?:total|aggregate|maximum)) liability\b[^,]*$")
_A_STRANGERS = re.compile(r"[a-z]'s (?:\w+ ){0,3}liability")
_RECOVERS = re.compile(
    r"(?:be entitled to |have the right to )?(?:recover|claim|seek|receive|collect|waives?)\b"
)
_AN_AMOUNT = re.compile(r"\b(?:amounts?|sums?|value|cost|cap|limit)\b|金额|数额")
_A_REMEDY = re.compile(
    r"\W*(?:\w+\W+){0,6}?(?:repair|replac|re-?perform|correct|refund|credit|direct|actual damages)"
)
_PICKS = re.compile(
    r"\b(?P<greater>greater|higher|larger|greatest)\b(?! than)|(?P<han>较高|孰高|较大)"
    r"|\b(?:lesser|lower|smaller)\b(?! than)|较低|孰低|较小"
)
_EXCLUSION = re.compile(
    r"consequential|indirect|incidental|punitive|special|lost profits|loss of|间接|利润|可得利益"
)
_GIVES_UP = re.compile(r"waive|disclaim|exclude|be (?:\w+ )?(?:excluded|disclaimed|waived)")
_DIRECT_ONLY = re.compile(
    r"(?:\bonly\b.{0,40}|(?:limited to|other than) (?:\S+ )?)(?:direct|actual) (?:damages|loss)"
    r"|仅.{0,12}直接损失"
)
_MOST_WORDS = 240


@dataclass(frozen=True)
class Cap:
    words: str
    """The limit as it is written, or the meaning of the defined term that stands for it."""
    side: Side | None = None
    """Whose liability it limits, for the parties that were read as "us"."""
    is_unlimited: bool = False
    sum: str | None = None
    """A sum in the form `5000 USD`."""
    multiple: Decimal | None = None
    """How many times the fees."""
    months: Decimal | None = None
    """The months whose fees are meant, if it names a period."""
    picks: Literal["greater", "lesser"] | None = None
    """Which counts, where it gives two amounts."""
    definition: Definition | None = None
    sentence: int = 0
    parties: frozenset[int] = frozenset()
    """Whose liability it limits. Empty if the sentence does not tell."""

    @property
    def is_mutual(self) -> bool:
        return self.side == "both"

    @property
    def fees(self) -> Fees | None:
        return None if self.multiple is None else Fees(self.multiple, self.months)


def caps_in(contract: Reading, sentences: Iterable[int]) -> list[Cap]:
    """Returns the caps that some sentences state. An exclusion of kinds of loss is none."""
    caps: dict[tuple[str, frozenset[int]], Cap] = {}
    for at in sentences:
        if not _LIABILITY.search(fold(statement := contract.statement(at))):
            continue
        readings = [(it, caps_of(contract, statement, frozenset({it}))) for it in sorted(contract.everyone)]
        for place, cap in enumerate(readings[0][1]):
            sides = [(party, own[place].side) for party, own in readings if place < len(own)]
            parties = frozenset(party for party, side in sides if side in ("us", "both"))
            caps.setdefault((cap.words, parties), replace(cap, sentence=at, parties=parties))
    return list(caps.values())


def caps_of(contract: Reading, statement: str, ours: frozenset[int]) -> list[Cap]:
    """Returns the caps in one statement, with `ours` read as "us"."""
    return list(_caps(contract, statement, provisions_of(contract, statement, ours)))


def excludes_losses(provision: Provision) -> bool:
    if provision.mood in (Mood.NEED_NOT, Mood.MUST_NOT) or _GIVES_UP.match(provision.predicate):
        return bool(_EXCLUSION.search(provision.text) or _DIRECT_ONLY.search(provision.text))
    return bool(_DIRECT_ONLY.search(provision.text))


def whose_liability(provision: Provision) -> Side | None:
    if provision.actors and _RECOVERS.match(provision.predicate):
        return opposite(provision.actor)
    is_of_another = provision.predicate.startswith("that ") or _A_LIABILITY.search(provision.head)
    if provision.actors and not (provision.is_passive or is_of_another):
        return provision.actor
    named = _WHOSE.search(provision.text)
    return side_of("".join(re.findall(PARTY, named[1] or named[2])) if named else provision.owners)


def _caps(contract: Reading, statement: str, provisions: Iterable[Provision]) -> Iterator[Cap]:
    side, is_on_liability = None, False
    for provision in provisions:
        text = provision.text
        # "Its liability" and a bare "and shall not exceed" go on from the verb before.
        goes_on = is_on_liability and len(provision.head) < 12
        is_on_liability = goes_on or bool(_LIABILITY.search(text))
        # The liability of someone who is no known party is not that of whoever was last named.
        side = whose_liability(provision) or (None if _A_STRANGERS.search(provision.head) else side)
        if not is_on_liability or _ANOTHER_SUBJECT.search(provision.head + provision.predicate[:40]):
            continue
        if re.search(r"\bnothing\b", provision.head):
            continue
        if provision.mood is Mood.MUST and provision.predicate.startswith("pay"):
            continue
        if _UNLIMITED.search(text):
            yield Cap("unlimited", side, is_unlimited=True)
        elif cap := next(filter(None, (_valued(contract, statement, it) for it in _limits(provision))), None):
            yield replace(cap, side=side)


def _limits(provision: Provision) -> Iterator[str]:
    """Yields the words after each phrase that sets a ceiling."""
    is_negative = provision.mood in (Mood.MUST_NOT, Mood.NEED_NOT)
    text = provision.text
    liability = _LIABILITY.search(text)
    for ceiling in _CEILING.finditer(text, liability.start() if liability else 0):
        if (
            is_negative
            or not ceiling["above"]
            or text.endswith(("not ", "not to ", "no "), 0, ceiling.start())
        ):
            yield text[ceiling.end() :]
    if (
        not is_negative
        and _A_MAXIMUM.search(provision.head)
        and provision.predicate.startswith(("be ", "equal"))
    ):
        yield provision.predicate.removeprefix("be ")


def _valued(contract: Reading, statement: str, limit: str) -> Cap | None:
    """Returns the cap that some words state, following a defined term to its meaning."""
    limit = limit[: _MOST_WORDS * 2].strip(" ,:")
    if _A_REMEDY.match(limit) and not find_amounts(limit):
        return None
    words = _as_written(statement, limit)
    for definition in _terms_opening(contract, limit):
        meaning = one_line(contract.text[definition.start : definition.end])
        if (cap := _stated(meaning)) and (cap.sum or cap.months or not fees_in(limit)):
            return replace(cap, definition=definition) if not _stated_itself(limit) else _stated(words)
    if cap := _stated(words):
        return cap
    return (
        Cap(words[:_MOST_WORDS].rstrip(" .;,。；"))
        if REDACTION.search(limit[:80]) or _AN_AMOUNT.search(limit[:60])
        else None
    )


def _stated_itself(limit: str) -> bool:
    fees = fees_in(limit)
    return bool(find_amounts(limit) or (fees and (fees.months or fees.multiple != 1)))


def _terms_opening(contract: Reading, limit: str) -> Iterator[Definition]:
    """Yields the defined terms with which a limit may begin, the longest first."""
    limit = re.sub(r"^(?:an amount equal to |the |applicable )+", "", limit)
    ends = [it.start() for it in re.finditer(r"\b|(?<=[^\x00-\x7f])", limit[:50])]
    yield from filter(None, (contract.definition_of(limit[:end]) for end in reversed(ends) if end))


def _stated(words: str) -> Cap | None:
    sums = [it.value for it in find_amounts(words) if not it.value.endswith("%")]
    fees, picks = fees_in(words), _PICKS.search(fold(words))
    if sums and not picks:
        fees = None
    if not (sums or fees):
        return None
    return Cap(
        words[:_MOST_WORDS].rstrip(" .;,。；"),
        sum=sums[0] if sums else None,
        multiple=fees.multiple if fees else None,
        months=fees.months if fees else None,
        picks=None if not picks else "greater" if picks["greater"] or picks["han"] else "lesser",
    )


def _as_written(statement: str, marked: str) -> str:
    """Returns the statement's own words for a stretch of its marked text."""
    written = one_line(statement)
    pattern = ".{1,80}?".join(map(re.escape, re.split(rf"(?:neither )?{PARTY}(?:'s)?", marked)[:6]))
    found = list(re.finditer(pattern, fold(written)))
    return written[found[-1].start() : found[-1].end()] if found else re.sub(PARTY, "…", marked)
