"""Extracts the date, amount, party, choice or words that one sentence gives in answer to a question."""

import re
from collections.abc import Sequence

from jurat.capabilities.matching.prose import words_of
from jurat.capabilities.questions.parsed_question import ParsedQuestion
from jurat.capabilities.questions.sides import Sides
from jurat.capabilities.questions.topics import law_in, law_key
from jurat.text.amounts import find_amounts
from jurat.text.dates import find_dates
from jurat.text.mentions import Mention
from jurat.text.periods import days_in, find_periods

MASK = re.compile(
    r"(?i)\[[ *●•]{0,12}[*●•][ *]{0,3}\]|\*{3,}|\[[^\]]{0,20}(?:redacted|omitted)[^\]]{0,20}\]|[█■]{2,}"
    r"|\bX{3,}\b|[\[【（]已?(?:隐去|脱敏|略)[\]】）]"
)
_REPLACED = re.compile(
    r"""(?i)["”'’]? (?:is |are |shall be )?(?:hereby )?(?:deleted and )?"""
    r"""(?:(?:replaced|substituted) (?:by|with)|(?:changed|amended|increased|reduced|extended) to)\b"""
    r"""|[”"]?，?现?(?:变更|调整|修改|延长|缩短|增加|减少|提高|降低|改)[为至到]"""
)
_FORMERLY = re.compile(
    r"""(?i)(?:instead of|rather than|in place of"""
    r"""|(?:chang|increas|reduc|extend|amend|mov|postpon)\w+ (?:\w+ ){0,4}from) ["“]?\Z"""
)
_CUES = {
    "start": (
        r"(?:start|begin|commenc|effect|from)[a-z ]{0,20}\Z|[自从]\Z|生效日期?[为：]\Z",
        r"""\W{0,3}(?:the )?["“](?:effective|commencement)|起|生效""",
    ),
    "end": (
        r"(?:until|through|\bto|expir\w+|\bend\w*|terminat\w+)(?: date)?"
        r"(?: (?:on|is|at|and including))?:? \Z|[至到]\Z|到期日[为：]\Z",
        r"止|到期|届满",
    ),
    "notice": (
        r"提前\Z|at least \Z|届满前\Z",
        r"['’]?s?['’]? (?:\w+ ){0,3}notice|\W? (?:before|prior|in advance)|前?(?:书面)?通知",
    ),
    "extension": (
        r"(?:renew|extend|successive|additional)[a-z ]{0,40}\Z|(?:续[约期展]?|顺延|延长)\Z",
        r" (?:renewal|periods?|terms?)",
    ),
    "duration": (r"(?:term|continues?|remains?)[a-z\"” ]{0,40}\Z|期限?[为：]\Z", r" term"),
    "payment terms": (r"(?:within|net|to) \Z|[为至]\Z", r"内"),
    "limit": (
        r"(?:up to|exceed|more than|limited to|capped at|maximum of) \Z|(?:超过|上限为)(?:[^，]{1,8}的)?\Z",
        r"为限",
    ),
}
_RATE = re.compile(r"\brate\b|percent|interest|利率|比例|百分|税率")
_MONEY = re.compile(r"\b(?:price|rent|fees?|cost|deposit|salary|insurance)\b|总价|价款|租金|押金|多少钱|金额")
_LIMIT = re.compile(r"\b(?:cap|maximum|limit|most)\b|上限|最[多高]")
_UNITS = {"D": "days|[天日]", "M": "months|月", "Y": "years|年", "W": "weeks|周", "H": "hours|小时"}


def value_of(query: ParsedQuestion, sides: Sides, words: str) -> str | None:
    """Returns a sentence's answer, or None if it has no value of the question's type, or several."""
    kind = query.question.type
    if kind == "party":
        said = words.lower()
        side = sides.stance(said, query.action(said)).side
        return (side and sides.names(side)) or None
    if kind == "choice":
        return _choice(query, sides, words)
    if kind == "date":
        date = _pick(query, words, find_dates(words))
        return date.value if date else None
    if query.wants_period:
        period = _pick(query, words, find_periods(words))
        if not period or kind == "text":
            return period and words[period.start : period.end]
        return period.value.strip("PTYMWDH") if re.search(_UNITS[period.value[-1]], query.asked) else None
    if kind == "amount":
        amount = _pick(query, words, _of_the_kind(query, find_amounts(words)))
        return amount.value if amount else None
    return (law_in(words) if query.about("law") else None) or words


def current(words: str, mentions: Sequence[Mention]) -> list[Mention]:
    """Returns the mentions, without those that the sentence says are replaced."""
    return [
        it
        for it in mentions
        if not _REPLACED.match(words, it.end) and not _FORMERLY.search(words, max(0, it.start - 60), it.start)
    ]


def substituted(words: str, change: str) -> str | None:
    """Applies an amendment of the form '"this" is replaced by "that"' to a sentence, or returns None."""
    quoted = list(re.finditer(r'["“]([^"“”]{1,300})["”]', change))
    if len(quoted) != 2 or not _REPLACED.match(change, quoted[0].end(1)) or words.count(quoted[0][1]) != 1:
        return None
    return words.replace(quoted[0][1], quoted[1][1])


def _of_the_kind(query: ParsedQuestion, amounts: list[Mention]) -> list[Mention]:
    if _RATE.search(query.asked) or re.search(r"increase|raise|递增|涨", query.asked):
        return [it for it in amounts if it.value.endswith("%")]
    return [it for it in amounts if not it.value.endswith("%")] if _MONEY.search(query.asked) else amounts


def _pick(query: ParsedQuestion, words: str, mentions: Sequence[Mention]) -> Mention | None:
    mentions = current(words, mentions)
    names = [topic.name.replace("renewal", "extension") for topic in query.topics]
    names += ["limit"] if _LIMIT.search(query.asked) else []
    names += ["notice"] if re.search("notice|提前|通知", query.asked) and query.wants_period else []
    cue = next((name for name in _CUES if name in names), None)
    if cue:
        cued = [it for it in mentions if _is_cued(cue, words, it)]
        # The only date of a clause on the term is often its other end.
        mentions = cued or ([] if cue in ("start", "end", "notice") else mentions)
    elif not query.about("cap"):
        mentions = [it for it in mentions if not _is_cued("limit", words, it)] or mentions
    return mentions[0] if len({it.value for it in mentions}) == 1 else None


def _is_cued(cue: str, words: str, mention: Mention) -> bool:
    before, after = _CUES[cue]
    return bool(
        re.search(before, words[max(0, mention.start - 50) : mention.start].lower())
        or re.match(after, words[mention.end : mention.end + 50].lower())
    )


def _choice(query: ParsedQuestion, sides: Sides, words: str) -> str | None:
    choices = query.question.choices
    if all(named := [sides.asked_about(it.lower())[0] or sides.named(it) for it in choices[:2]]):
        named += [sides.asked_about(it.lower())[0] or sides.named(it) for it in choices[2:]]
        side = sides.stance(words.lower(), query.action(words.lower())).side
        return next((choice for choice, it in zip(choices, named, strict=True) if side == it), None)
    fitting = [choice for choice in choices if _states(query, words, choice)]
    fullest = [
        it for it in fitting if not any(it != other and it.lower() in other.lower() for other in fitting)
    ]
    return fullest[0] if len(fullest) == 1 else None


def _states(query: ParsedQuestion, words: str, choice: str) -> bool:
    if periods := find_periods(choice):
        period = _pick(query, words, find_periods(words))
        exact = choice.strip() == choice[periods[0].start : periods[0].end]
        return bool(period and exact and days_in(period.value) == days_in(periods[0].value))
    if amounts := find_amounts(choice):
        return amounts[0].value in {it.value for it in current(words, find_amounts(words))}
    if query.about("law") and (law := law_in(words)):
        return law_key(re.sub(r"(?i) law$|法律?$", "", choice)) == law_key(law)
    wanted = words_of(choice)
    denied = re.search(
        rf"(?:\bnon-? ?|\bnot (?:\w+ ){{0,3}}|[非不]){re.escape(choice.lower())}", words.lower()
    )
    stated = wanted <= words_of(words) or (not choice.isascii() and choice in words)
    return bool(wanted) and stated and not denied
