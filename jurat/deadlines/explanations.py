"""Puts into words how a deadline was worked out, or why a contract has none."""

from collections.abc import Iterable, Iterator
from datetime import date

from jurat.capabilities.key_terms.date_arithmetic import ONE_DAY, month_end
from jurat.capabilities.key_terms.terms import EVERGREEN, PERPETUAL, Renewal, TermName
from jurat.deadlines.business_days import business_days_before, has_holidays, is_business_day
from jurat.deadlines.items import Deadline, UndatedContract
from jurat.deadlines.timetable import Occurrence, Timetable, period_of, shifted
from jurat.deadlines.wording import DeadlineWords
from jurat.infra.translations import in_language
from jurat.matters.content import Quotation
from jurat.register.items import RegisterItem, RegisterTerm
from jurat.text.characters import one_line
from jurat.text.periods import days_in

_TERM = (TermName.EXPIRY_DATE, TermName.INITIAL_TERM, TermName.EFFECTIVE_DATE)
_RENEWAL = (TermName.RENEWAL, TermName.RENEWAL_TERM)
_NOTICE = (TermName.RENEWAL_NOTICE,)


def explained(found: Occurrence, say: DeadlineWords) -> Deadline:
    timetable, item = found.timetable, found.timetable.item
    terms: tuple[TermName, ...]
    if found.kind == "expiry":
        terms = (*_RENEWAL, *_TERM) if found.term else (*_TERM, *_RENEWAL)
        steps = _after_the_term(timetable, found.term, say)
    else:
        terms, steps = (*_NOTICE, *_RENEWAL, *_TERM), _notice(found, say)
    citations = _citations(item, terms)
    amending = dict.fromkeys(it.document for it in citations if it.document != item.document)
    lines = [
        title_of(found, say),
        *_term(timetable, found.term, say),
        *steps,
        *([say("amended", say.listed(amending))] if amending else []),
        *([say("terminated")] if _may_be_terminated(item) else []),
        *([say("draft")] if timetable.is_draft else []),
        *_corrections(item, terms, say),
        *([say("partly_read")] if item.status == "partly_read" else []),
    ]
    return Deadline(
        document=item.document, kind=found.kind, date=found.day, working="\n".join(lines), citations=citations
    )


def title_of(found: Occurrence, say: DeadlineWords) -> str:
    renewal = found.timetable.item.renewal
    if found.kind == "notice" and found.term and found.day <= found.timetable.end_of(found.term - 1):
        # Another renewal comes first, which this notice is too late to stop.
        return say("title.later_notice", found.timetable.end_of(found.term))
    if found.kind != "expiry":
        return say(f"title.{found.kind}")
    if found.timetable.renews_after(found.term):
        return say("title.renews" if found.timetable.surely_renews_after(found.term) else "title.may_renew")
    if renewal.value in (Renewal.OPTION, Renewal.BY_AGREEMENT):
        return say("title.renewable")
    return say("title.may_renew" if renewal.status in ("not_known", "not_read") else "title.expiry")


def _basis(term: RegisterTerm, say: DeadlineWords) -> str | None:
    """Returns the register's own working for a term, if it can be given in our language."""
    working = term.working and say.register.working(one_line(term.working))
    return working if working and say.is_language_of(working) else None


def _term(timetable: Timetable, term: int, say: DeadlineWords) -> Iterator[str]:
    item = timetable.item
    # A length that has a working was computed from the end, or amended.
    is_by_length = timetable.runs_from_start and not item.initial_term.working
    # It says where a start was only inferred, as from a signature.
    if basis := _basis(item.effective_date if is_by_length else item.expiry_date, say):
        yield basis
    if is_by_length:
        length = say.period(str(timetable.item.initial_term.value))
        yield say("runs", length, timetable.start, timetable.expiry)
    else:
        yield say("ends", timetable.expiry)
    if term and timetable.lengths:
        end, length = timetable.end_of(term), say.period(timetable.lengths[term > 1])
        renewal = say("renewal", term, length, shifted(timetable.end_of(term - 1), ONE_DAY), end)
        yield say.sentences([renewal, say("not_stopped")])
        if end < timetable.whole_end_of(term) and timetable.renews_after(term):
            yield say("shorter_month")
        if timetable.limits.may_renew_once:
            yield say("may_renew_once")
    if timetable.limits.is_conditional:
        yield say("conditional")


def _after_the_term(timetable: Timetable, term: int, say: DeadlineWords) -> Iterator[str]:
    if timetable.goes_on_for_good:
        yield say("evergreen_after", timetable.expiry)
    elif timetable.is_automatic and timetable.lengths:
        length = say.period(timetable.lengths[term > 0])
        yield say("then_renews", length) if timetable.renews_after(term) else say("last_term")
    elif timetable.item.renewal.status == "not_seen":
        yield say("no_renewal_seen")
    for other in timetable.of_term(term):
        if other.kind in ("notice", "option"):
            yield say("labelled", title_of(other, say), other.day)
    if timetable.is_automatic and _lacks_notice(timetable):
        yield say("no_notice")


def _notice(found: Occurrence, say: DeadlineWords) -> Iterator[str]:
    timetable, place = found.timetable, found.timetable.place
    if found.kind != "window" and found.day == timetable.named_day(found.term):
        yield say("named_day", found.day)
    else:
        yield from _counted(found, say)
    if len(days := [it.day for it in timetable.of_term(found.term)]) > 2:
        yield say("window", *days[:2])
    if found.kind != "window":
        if timetable.counting.says_within:
            yield say("within")
        if timetable.goes_on_for_good:
            yield say("ends_later")
        yield say("arrive")
        if found.day.year > 1 and not is_business_day(found.day, place):
            yield say("day_off", business_days_before(found.day, 1, place))


def _counted(found: Occurrence, say: DeadlineWords) -> Iterator[str]:
    timetable, counting, place = found.timetable, found.timetable.counting, found.timetable.place
    period = (counting.earliest_notice if found.kind == "window" else timetable.notice) or ""
    is_business = counting.business_days and period.endswith("D")
    length = say("business_period", days_in(period)) if is_business else say.period(period)
    if counting.clear_days and found.kind != "window":
        length = say("clear_period", length)
    yield say("before", length, end := timetable.end_of(found.term), found.day)
    if is_business:
        yield say("holidays", place) if has_holidays(place) else say("no_holidays")
    if found.kind != "window" and counting.has_several:
        yield say("longest")
    if (
        found.kind != "window"
        and period[-1] in "YM"
        and end == month_end(end)
        and found.day < month_end(found.day)
    ):
        yield say("shorter_month")


def _corrections(item: RegisterItem, terms: Iterable[TermName], say: DeadlineWords) -> Iterator[str]:
    for name in terms:
        if correction := (term := getattr(item, name)).correction:
            said = say("corrected", say.register(name), say.register.value(name, term), correction.by)
            yield say.sentences([said, say("contract_changed") if correction.contract_changed else None])


def _citations(item: RegisterItem, terms: Iterable[TermName]) -> tuple[Quotation, ...]:
    """Returns the terms' quotations, each once. Those of a corrected term are what Jurat read."""
    read = (
        (term.correction and term.correction.extracted) or term
        for term in (getattr(item, it) for it in terms)
    )
    return tuple(dict.fromkeys(cited for term in read for cited in term.citations))


def _lacks_notice(timetable: Timetable) -> bool:
    is_named = timetable.names_a_day_each_year or (
        timetable.expiry and timetable.named_day(0) and not timetable.renews_after(1)
    )
    return not (timetable.notice or is_named or timetable.item.renewal_notice.correction)


def _gaps(timetable: Timetable, today: date, say: DeadlineWords) -> Iterator[tuple[TermName, str]]:
    """Yields each term whose lack may hide a deadline, with the reason."""
    item, expiry = timetable.item, timetable.expiry
    if not expiry:
        if period_of(item.initial_term.value) and not timetable.start:
            length = say.period(str(item.initial_term.value))
            yield TermName.EFFECTIVE_DATE, say("no_start", length)
        else:
            is_seen = item.expiry_date.status != "not_seen"
            reasons = [say("no_expiry" if is_seen else "no_term_seen"), _basis(item.expiry_date, say)]
            yield TermName.EXPIRY_DATE, say.sentences(reasons)
    elif item.renewal.status in ("not_known", "not_read"):
        yield TermName.RENEWAL, say("no_renewal", expiry)
    elif item.renewal.value == Renewal.OPTION and expiry < today:
        yield TermName.EXPIRY_DATE, say("option_passed", expiry)
    elif item.renewal.value == Renewal.OPTION and _lacks_notice(timetable):
        yield TermName.RENEWAL_NOTICE, say("no_option_notice")
    if timetable.is_automatic and not timetable.goes_on_for_good:
        if not timetable.lengths:
            yield TermName.RENEWAL_TERM, say("no_length")
        if _lacks_notice(timetable):
            yield (
                TermName.RENEWAL_NOTICE,
                say("other_day" if timetable.counts_from_another_day else "no_notice"),
            )
    if expiry and _may_be_terminated(item):
        yield TermName.EXPIRY_DATE, say("terminated")


def _may_be_terminated(item: RegisterItem) -> bool:
    return bool(item.expiry_date.detail and item.expiry_date.detail.may_be_terminated)


def _open_end(timetable: Timetable, say: DeadlineWords) -> str | None:
    item = timetable.item
    if timetable.expiry:
        return say("evergreen_after", timetable.expiry) if timetable.goes_on_for_good else None
    # A contract that renews for fixed periods has notice dates, whatever its first term is called.
    if item.expiry_date.status != "corrected" and timetable.is_automatic and timetable.lengths:
        return None
    if item.initial_term.value == EVERGREEN:
        return say("evergreen")
    return say("perpetual") if item.initial_term.value == PERPETUAL or item.expiry_date.correction else None


def undated(timetable: Timetable, today: date, say: DeadlineWords) -> UndatedContract | None:
    """Returns why some of a contract's dates cannot be given, or None if all can."""
    item, open_end = timetable.item, _open_end(timetable, say)
    unread = ((it.document, in_language(say.language, it.reason)) for it in item.missing)
    missing = [why if name == item.document else say("labelled", name, why) for name, why in unread]
    gaps = {} if open_end else dict(_gaps(timetable, today, say))
    is_vouched_for = item.expiry_date.correction and (item.renewal.correction or not timetable.expiry)
    status, reasons = "unknown", [*gaps.values()]
    if item.status == "pending":
        status, reasons, gaps = "pending", [say("pending")], {}
    elif item.status == "failed" and not (timetable.expiry or open_end):
        status, reasons = "unread", [say("unread"), *missing]
    elif item.status == "partly_read" and not is_vouched_for:
        reasons = [*reasons, *filter(None, [open_end]), say("partly_read"), *missing]
        gaps = gaps or dict.fromkeys((TermName.EXPIRY_DATE, TermName.RENEWAL), "")
    elif open_end:
        status, reasons = "open_ended", [open_end]
    if not reasons:
        return None
    if ending := period_of(item.termination_notice.value):
        reasons.append(say("termination", say.period(ending)))
    return UndatedContract(
        document=item.document,
        status=status,
        reason=say.sentences(reasons),
        correct=tuple(gaps),
        citations=_citations(item, (*gaps, *_TERM[:2], TermName.RENEWAL)),
    )
