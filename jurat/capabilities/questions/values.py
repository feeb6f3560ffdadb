"""Extracts the date, amount, party, choice or words that one statement gives in answer to a question."""

import re
from collections.abc import Sequence

from jurat.capabilities.key_terms.places import PLACE, place_name
from jurat.capabilities.matching.prose import one_line, words_of
from jurat.capabilities.matching.replacements import current
from jurat.capabilities.questions.family import Family, Statement
from jurat.capabilities.questions.parsed_question import ParsedQuestion, Parties
from jurat.capabilities.questions.yes_no import acting, by_provisions, is_negative
from jurat.capabilities.tasks import Span
from jurat.text.amounts import find_amounts
from jurat.text.dates import find_dates
from jurat.text.mentions import Mention
from jurat.text.periods import days_in, find_periods

# What stands before a figure of each kind, and what stands after it.
_NOTICE = (
    r"提前\Z|at least \Z|届满前\Z",
    r"['’]?s?['’]? (?:\w+ ){0,3}notice|\W? (?:before|prior|in advance)|前?(?:书面)?通知",
)
_CEILING = (
    r"(?:up to|exceed|more than|limited to|capped at|maximum of) \Z|(?:超过|上限为)(?:[^，]{1,8}的)?\Z",
    r"为限",
)
_LONGEST_MEANING = 80
"""A defined term with a longer meaning stands for more than its figure."""
_RATE = re.compile(r"\brate\b|percent|interest|increase|raise|利率|比例|百分|税率|递增|涨")
_MONEY = re.compile(r"\b(?:price|rent|fees?|cost|deposit|salary|insurance)\b|总价|价款|租金|押金|多少钱|金额")
_LIMIT = re.compile(r"\b(?:cap|maximum|limit|most)\b|上限|最[多高]")
_UNITS = {"D": "days|[天日]", "M": "months|月", "Y": "years|年", "W": "weeks|周", "H": "hours|小时"}


def value_of(
    question: ParsedQuestion, family: Family, statement: Statement
) -> tuple[str, tuple[Span, ...]] | None:
    """Returns a statement's answer, with the span of any defined term that hides it.

    It is None if the statement has no value of the question's type, or several.
    """
    words, contract = statement.words, family.contracts[statement.document]
    match question.type:
        case "yes_no":
            yes = None if is_negative(question) else by_provisions(question, family.contract, words)
            return None if yes is None else (yes_or_no(yes), ())
        case "party":
            names = family.naming.names_of(_actors(question, family, words))
            return ("; ".join(names), ()) if names else None
        case "choice":
            choice = choice_of(question, family, words)
            return (choice, ()) if choice else None
        case "text" if not question.wants_period:
            return words, ()
    if figure := _figure(question, words):
        return figure, ()
    defined = [
        (figure, family.statement(statement.document, it.sentence).span)
        for it in contract.terms_in(statement.at)
        if not _mentions(question, words) and it.end - it.start <= _LONGEST_MEANING
        if (figure := _figure(question, one_line(contract.text[it.start : it.end])))
    ]
    return (defined[0][0], (defined[0][1],)) if len(defined) == 1 else None


def yes_or_no(yes: bool) -> str:
    return "yes" if yes else "no"


def count_of(question: ParsedQuestion, period: str) -> str | None:
    """Returns the number of a period, if the question asks how many of that unit there are."""
    count = re.fullmatch(r"PT?(\d+)([YMWDH])", period)
    return count[1] if count and re.search(_UNITS[count[2]], question.asked) else None


def choice_of(question: ParsedQuestion, family: Family, words: str) -> str | None:
    """Returns the one choice that some words state."""
    choices = question.choices
    sides = [
        family.naming.parse(f" {it}", "text").side or family.contract.party_indexes([it]) for it in choices
    ]
    if all(sides[:2]):
        actors = _actors(question, family, words)
        return next(
            (choice for choice, side in zip(choices, sides, strict=True) if side and side == actors), None
        )
    fitting = [choice for choice in choices if _states(question, words, choice)]
    fullest = [
        it for it in fitting if not any(it != other and it.lower() in other.lower() for other in fitting)
    ]
    return fullest[0] if len(fullest) == 1 else None


def places_in(words: str) -> set[str]:
    """Returns the known countries and states that some words name. England stands for Wales too."""
    return {place_name(it).removesuffix(" and Wales") for it in re.findall(PLACE, words.lower())}


def _actors(question: ParsedQuestion, family: Family, words: str) -> Parties:
    return frozenset(
        party
        for party in family.contract.everyone
        for provision in acting(question, family.contract, words, frozenset({party}))[:1]
        if provision.actor in ("us", "both") and provision.mood.name not in ("MUST_NOT", "NEED_NOT")
    )


def _mentions(question: ParsedQuestion, words: str) -> list[Mention]:
    if question.type == "date":
        return find_dates(words)
    if question.wants_period:
        return find_periods(words)
    amounts = find_amounts(words)
    if _RATE.search(question.asked) and not re.search(r"(?:hourly|daily|day) rate", question.asked):
        return [it for it in amounts if it.value.endswith("%")]
    return [it for it in amounts if not it.value.endswith("%")] if _MONEY.search(question.asked) else amounts


def _figure(question: ParsedQuestion, words: str) -> str | None:
    if not (mention := _pick(question, words, _mentions(question, words))):
        return None
    if not question.wants_period:
        return mention.value
    return (
        words[mention.start : mention.end] if question.type == "text" else count_of(question, mention.value)
    )


def _pick(question: ParsedQuestion, words: str, mentions: Sequence[Mention]) -> Mention | None:
    mentions = current(words, mentions)
    if question.wants_period and "notice" in question.details:
        mentions = [it for it in mentions if _is_cued(_NOTICE, words, it)]
    else:
        is_limit = bool(_LIMIT.search(question.asked))
        mentions = [it for it in mentions if _is_cued(_CEILING, words, it) == is_limit] or mentions
    return mentions[0] if len({it.value for it in mentions}) == 1 else None


def _is_cued(cue: tuple[str, str], words: str, mention: Mention) -> bool:
    before, after = cue
    return bool(
        re.search(before, words[max(0, mention.start - 50) : mention.start].lower())
        or re.match(after, words[mention.end : mention.end + 50].lower())
    )


def _states(question: ParsedQuestion, words: str, choice: str) -> bool:
    if periods := find_periods(choice):
        period = _pick(question, words, find_periods(words))
        exact = choice.strip() == choice[periods[0].start : periods[0].end]
        return bool(period and exact and days_in(period.value) == days_in(periods[0].value))
    if amounts := find_amounts(choice):
        return amounts[0].value in {it.value for it in current(words, find_amounts(words))}
    if places := places_in(choice):
        return places <= places_in(words)
    wanted = words_of(choice)
    denied = re.search(
        rf"(?:\bnon-? ?|\bnot (?:\w+ ){{0,3}}|[非不]){re.escape(choice.lower())}", words.lower()
    )
    stated = wanted <= words_of(words) or (not choice.isascii() and choice in words)
    return bool(wanted) and stated and not denied
