"""Normalizes a model's answer to a typed question, and keeps it only if its quotations support it."""

import re
from collections.abc import Sequence
from decimal import Decimal

from jurat.capabilities.chat.windows import WindowedTexts
from jurat.capabilities.quoting import find_quote
from jurat.capabilities.tasks import Span, TypedQuestion
from jurat.knowledge.indexing.terms import readable
from jurat.text.amounts import find_amounts
from jurat.text.dates import find_dates

_MONTH = re.compile(r"\d{4}-\d{2}", re.ASCII)
_NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?", re.ASCII)
_YES_OR_NO = {"yes": "yes", "no": "no", "是": "yes", "否": "no"}


def value_of(
    question: TypedQuestion, said: str | None, spans: Sequence[Span], sources: WindowedTexts
) -> str | None:
    value = " ".join(readable(said or "").split())
    if not value:
        return None
    match question.type:
        case "yes_no":
            return _YES_OR_NO.get(value.lower().rstrip(".。"))
        case "choice":
            matching = [it for it in question.choices if it.casefold().split() == value.casefold().split()]
            return value if value in matching else next(iter(matching), None)
        case "date":
            return date_of(value, spans, sources)
        case "amount":
            return _amount_of(value, spans, sources)
        case "party":
            named = any(find_quote(text.lower(), value.lower()) for text in sources.texts)
            return value if named or value in sources.task.our_names else None
        case "text":
            return value if sources.bears_out(value, spans) else None


def date_of(said: str, spans: Sequence[Span], sources: WindowedTexts) -> str | None:
    dates = [said] if _MONTH.fullmatch(said) else [it.value for it in find_dates(said)]
    return dates[0] if len(dates) == 1 and sources.states_date(dates[0], spans) else None


def _amount_of(said: str, spans: Sequence[Span], sources: WindowedTexts) -> str | None:
    stated = sources.stated(find_amounts, spans)
    if not _NUMBER.fullmatch(said):
        amounts = [it.value for it in find_amounts(said)]
        return amounts[0] if len(amounts) == 1 and amounts[0] in stated else None
    # A bare number takes its currency from the text, or is a count.
    number = _plain(said)
    if priced := sorted(it for it in stated if it.rstrip("%").split()[0] == number):
        return priced[0] if len(priced) == 1 else None
    figures = {_plain(it) for span in spans for it in _NUMBER.findall(sources.quote(span))}
    return number if number in figures else None


def _plain(number: str) -> str:
    return f"{Decimal(number.replace(',', '')).normalize():f}"
