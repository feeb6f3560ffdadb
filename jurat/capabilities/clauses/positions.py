"""Whether a clause's words meet a playbook's position."""

import re
from dataclasses import dataclass
from decimal import Decimal

from jurat.capabilities.clauses.standing import Passage
from jurat.capabilities.clauses.wording import phrases_of, spelled
from jurat.capabilities.playbooks import Item, parts_of, quantity_of
from jurat.capabilities.quantities import Mention, days_in, find_amounts, find_periods

_DENIED = re.compile(r"(?: (?:not|no|never|neither|nor)(?: \S+){0,2}| [不非无未](?: \S){0,1})$")
_ENDLESS = re.compile(
    r"(?i)(?<!not )(?<!不)(?:\bperpetu\w+|\bindefinite\w*|\bforever\b|without limit (?:of|in) time"
    r"|永久|无限期|长期有效)"
)
_NOTICE = re.compile(r"(?i)notice|notif|通知")
_NOTICE_AFTER = re.compile(
    r"(?i)[\W]{0,3}s?\s*(?:of\s+)?(?:prior|before|advance|in advance|written|notice)|前"
)
_NOTICE_BEFORE = re.compile(
    r"(?i)(?:notice\s+(?:period\s+)?(?:of|is|shall be)(?:\s+\w+){0,3}|提前(?:至少)?|满前)\s*$"
)


@dataclass(frozen=True)
class Verdict:
    met: bool | None
    reason: str
    """A key of `summaries`."""
    wanted: str = ""
    stated: str = ""
    passage: Passage | None = None


def verdicts_on(item: Item, passages: list[Passage]) -> list[Verdict]:
    """One for each condition."""
    if not (position := item.position):
        return []
    verdicts = [_says(wording, passages, wanted=True) for wording in position.must_say]
    verdicts += [_says(wording, passages, wanted=False) for wording in position.must_not_say]
    about_notice = bool(_NOTICE.search(f"{item.title} {item.question} {position.says}"))
    for bound, limit in (("at_most", position.at_most), ("at_least", position.at_least)):
        if limit:
            verdicts.append(_within(bound, limit, passages, about_notice))
    return verdicts


def _says(wording: str, passages: list[Passage], *, wanted: bool) -> Verdict:
    doubt = None
    for passage in passages:
        text, said, is_denied = spelled(passage.text), [], False
        for phrases, written in zip(phrases_of(wording), parts_of(wording), strict=True):
            found = [
                (bool(_DENIED.search(text[max(0, match.start() - 60) : match.start()])), name)
                for phrase, name in zip(phrases, written, strict=True)
                for match in re.finditer(re.escape(phrase), text)
            ]
            if not found:
                break
            denied, name = min(found, key=lambda it: it[0])
            said.append(name)
            is_denied |= denied
        else:
            if not (is_denied or passage.is_doubtful):
                return Verdict(wanted, "says", stated=" … ".join(said), passage=passage)
            reason = "denies" if is_denied else "said"
            doubt = doubt or Verdict(None, reason, stated=" … ".join(said), passage=passage)
    return doubt or Verdict(not wanted, "does_not_say", wanted=wording)


def _within(bound: str, limit: str, passages: list[Passage], about_notice: bool) -> Verdict:
    unit, size = _measure(quantity_of(limit) or "")
    for passage in passages:
        mentions = _periods(passage.text, about_notice) if unit == "days" else _amounts(passage.text)
        mentions = [it for it in mentions if (_measure(it.value)[0] == "%") == (unit == "%")]
        stated = [(passage.text[it.start : it.end], *_measure(it.value)) for it in mentions]
        if unit == "days" and not about_notice and (endless := _ENDLESS.search(passage.text)):
            stated.append((endless[0], "days", Decimal("Infinity")))
        if not stated:
            continue
        words = ", ".join(dict.fromkeys(" ".join(it.split()) for it, _, _ in stated[:4]))
        outcomes = {
            None if other != unit else value <= size if bound == "at_most" else value >= size
            for _, other, value in stated
        }
        if passage.is_doubtful:
            return Verdict(None, "said", stated=words, passage=passage)
        met = outcomes.pop() if len(outcomes) == 1 else None
        reason = "incomparable" if met is None else f"{bound}_{'met' if met else 'broken'}"
        return Verdict(met, reason, limit, words, passage)
    return Verdict(None, "no_quantity", limit)


def _periods(text: str, about_notice: bool) -> list[Mention]:
    """A term and the notice that ends it often share a sentence."""
    periods = _without_former(text, find_periods(text))
    notices = [
        it
        for it in periods
        if _NOTICE_AFTER.match(text, it.end) or _NOTICE_BEFORE.search(text, max(0, it.start - 60), it.start)
    ]
    return (notices or periods) if about_notice else [it for it in periods if it not in notices]


def _amounts(text: str) -> list[Mention]:
    return _without_former(text, find_amounts(text))


def _without_former(text: str, mentions: list[Mention]) -> list[Mention]:
    """Leaves out the first of "from two years to five years"."""
    return [
        it
        for it, then in zip(mentions, [*mentions[1:], None], strict=False)
        if not (then and re.fullmatch(r"\s*(?:to|\w{0,2}[为至到])\s*", text[it.end : then.start]))
        or not re.search(r"(?:from|由|从)\s*$", text[max(0, it.start - 8) : it.start])
    ]


def _measure(value: str) -> tuple[str, Decimal]:
    if value.startswith("P"):
        return "days", Decimal(days_in(value))
    number, _, unit = value.replace("%", " %").partition(" ")
    return unit, Decimal(number)
