"""Puts a key term in the form that a question asks for."""

import re
from datetime import date

from jurat.capabilities.clause_review.liability import Cap, caps_in
from jurat.capabilities.key_terms.date_arithmetic import add_period
from jurat.capabilities.key_terms.terms import EVERGREEN, PERPETUAL, KeyTerm, Renewal, TermName
from jurat.capabilities.key_terms.working import Wording
from jurat.capabilities.questions.family import Family
from jurat.capabilities.questions.open_questions import holding
from jurat.capabilities.questions.parsed_question import Mood, ParsedQuestion
from jurat.capabilities.questions.replies import Reply, found, unclear
from jurat.capabilities.questions.subjects import Subject
from jurat.capabilities.questions.summaries import joined, say
from jurat.capabilities.questions.values import choice_of, count_of, places_in, yes_or_no
from jurat.capabilities.questions.yes_no import is_negative
from jurat.capabilities.tasks import FindingStatus, Span
from jurat.text.amounts import find_amounts

_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_BY_ITSELF = re.compile(r"auto|evergreen|\broll|itself|its own|\bself|tacit|自动|顺延")
_WITH_US = re.compile(r"\bwith\b|[和跟与]谁|[和跟与]我")


def answer_by_term(
    question: ParsedQuestion, subject: Subject, name: TermName, family: Family, clause: tuple[Span, ...]
) -> Reply | None:
    """Returns the answer from a key term, or None if it cites nothing. `clause` is its item's finding."""
    term, language = family.term(name), question.language
    if name in family.corrected:
        term = KeyTerm(value=term.value, spans=clause, working=say(language, "corrected"))
    spans = tuple(dict.fromkeys((*term.spans, *(clause[:1] if term.value else clause))))
    if (
        name is TermName.LIABILITY_CAP
        and name not in family.corrected
        and (reply := _of_caps(question, family, spans))
    ):
        return reply
    if not term.spans and name not in family.corrected:
        return None
    if term.value is None:
        return Reply(FindingStatus.UNCLEAR, summary=term.working or "", spans=spans)
    if isinstance(term.value, tuple):
        return _parties(question, family, term.value, spans)
    if (
        name is TermName.RENEWAL_NOTICE
        and question.wants_deadline
        and (reply := _deadline(question, family, term))
    ):
        return reply
    words = _in_words(question, name, term.value)
    value = _typed(question, family, name, term.value, words)
    summary = joined(say(language, "is", subject.title_in(language), words) * (value != words), term.working)
    return (
        found(value, spans, summary) if value else Reply(FindingStatus.UNCLEAR, summary=summary, spans=spans)
    )


def _in_words(question: ParsedQuestion, name: TermName, value: str) -> str:
    if name is TermName.RENEWAL or value in (EVERGREEN, PERPETUAL):
        return say(question.language, value)
    return (
        value.replace("_", " ") if name is TermName.CONTRACT_TYPE else Wording(question.language).words(value)
    )


def _typed(question: ParsedQuestion, family: Family, name: TermName, value: str, words: str) -> str | None:
    match question.type:
        case "text":
            return words
        case "date":
            return value if _DAY.fullmatch(value) else None
        case "amount":
            amounts = find_amounts(value)
            is_a_sum = len(amounts) == 1 and amounts[0].end - amounts[0].start > len(value) / 2
            return amounts[0].value if is_a_sum else count_of(question, value)
        case "choice":
            return choice_of(question, family, words)
        case "yes_no" if not is_negative(question):
            yes = (
                _renews(question, Renewal(value))
                if name is TermName.RENEWAL
                else _is_so(question, name, value)
            )
            return None if yes is None else yes_or_no(yes)
    return None


def _renews(question: ParsedQuestion, renewal: Renewal) -> bool | None:
    if renewal is Renewal.NONE:
        return False
    if _BY_ITSELF.search(question.asked):
        return renewal is Renewal.AUTOMATIC
    if renewal is Renewal.AUTOMATIC:
        return True if question.mood is not Mood.MUST and "option" not in question.asked else None
    # The term does not say whose the option is.
    is_open = question.side is None and question.mood in (Mood.MAY, Mood.EXISTS)
    return True if renewal is Renewal.OPTION and is_open else None


def _is_so(question: ParsedQuestion, name: TermName, value: str) -> bool | None:
    asked = places_in(question.asked)
    if name is TermName.GOVERNING_LAW and asked and (places := places_in(value)):
        # A state's law is also its country's.
        return bool(asked & places) or (None if asked & {"United States", "United Kingdom"} else False)
    return (
        True if question.mood is Mood.EXISTS and re.search("clause|provision|条款", question.asked) else None
    )


def _parties(
    question: ParsedQuestion, family: Family, names: tuple[str, ...], spans: tuple[Span, ...]
) -> Reply:
    if question.type not in ("party", "text"):
        return unclear(question, "no_value", *spans)
    if question.side is None or TermName.PARTIES in family.corrected:
        return found("; ".join(names), spans)
    if not question.side:
        why = say(question.language, "stranger" if family.task.our_names else "no_party")
        summary = joined(
            say(question.language, "is", say(question.language, "parties"), "; ".join(names)), why
        )
        return Reply(FindingStatus.UNCLEAR, summary=summary, spans=spans)
    is_ours = question.side == family.naming.ours
    side = (
        family.contract.everyone - question.side
        if is_ours and _WITH_US.search(question.asked)
        else question.side
    )
    return found("; ".join(family.naming.names_of(side)), spans)


def _deadline(question: ParsedQuestion, family: Family, notice: KeyTerm) -> Reply | None:
    expiry, language = family.term(TermName.EXPIRY_DATE), question.language
    period = Wording(language).words(str(notice.value))
    if not _DAY.fullmatch(str(expiry.value)):
        summary = say(language, "no_deadline", period)
        return (
            Reply(FindingStatus.UNCLEAR, summary=summary, spans=notice.spans)
            if question.type == "date"
            else None
        )
    day = add_period(date.fromisoformat(str(expiry.value)), str(notice.value), times=-1).isoformat()
    working = joined(expiry.working, say(language, "deadline", period, expiry.value, day), notice.working)
    return found(day, (*notice.spans, *expiry.spans), working)


def _of_caps(question: ParsedQuestion, family: Family, spans: tuple[Span, ...]) -> Reply | None:
    """Answers whether liability is capped, or what one side's cap is. The key term answers the rest."""
    if question.type != "yes_no" and not question.side:
        return None
    statements = family.statements_in(spans)
    latest = max((it.document for it in statements), default=0)
    contract = family.contracts[latest]
    # The clause that lifts one side's cap is another item's.
    lifting = (at for word in ("unlimit", "uncap", "上限") for at in holding(word, contract))
    caps = caps_in(contract, [*(it.at for it in statements if it.document == latest), *lifting])
    # "How much can we recover?" asks about the other side's cap.
    recovers = re.search(r"\b(?:recover|claim)\b|索赔|获赔", question.asked)
    side = family.contract.everyone - question.side if question.side and recovers else question.side
    wanted = family.contract.everyone if side == frozenset() else side
    own = [it for it in caps if not wanted or (wanted <= it.parties and not latest)]
    if not own:
        is_theirs = side and caps and not latest and all(it.parties for it in caps)
        return unclear(question, "theirs", *spans) if is_theirs else None
    limits = [it for it in own if not it.is_unlimited]
    # Beside a cap, unlimited liability is an exception to it.
    if question.type == "yes_no" and not is_negative(question) and (wanted or limits):
        cap = (limits or own)[0]
        return found(
            yes_or_no(bool(limits)), (_span_of(family, latest, cap), *spans), _described(question, cap)
        )
    if question.type != "text" or len({it.words for it in limits}) > 1:
        return None
    cap = (limits or own)[0]
    return found(_described(question, cap), (_span_of(family, latest, cap), *spans))


def _described(question: ParsedQuestion, cap: Cap) -> str:
    return say(question.language, "unlimited") if cap.is_unlimited else cap.words


def _span_of(family: Family, document: int, cap: Cap) -> Span:
    return family.statement(document, cap.sentence).span
