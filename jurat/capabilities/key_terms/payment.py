"""Reads the time within which invoices must be paid."""

import re
from collections.abc import Callable, Sequence

from jurat.capabilities.key_terms.marked_text import PERIOD_OR_UNKNOWN
from jurat.capabilities.key_terms.notices import changed_to, one_period
from jurat.capabilities.key_terms.passages import Passage, Sources, Topic
from jurat.capabilities.key_terms.terms import KeyTerm

_PAYMENT = Topic(
    "payment-terms",
    labels=re.compile(
        r"(?:payment|billing|credit) (?:terms?|period|process|due)|payment|付款(?:期限|方式|条件)|账期"
    ),
    words=re.compile(
        r"(?:\bpay|\bpaid|invoice|付款|支付|账期).*(?:<P\d+D|\bnet \d)|<P\d+D\*?>.*(?:invoice|付)"
    ),
)
_PAYS = re.compile(r"\b(?:pay|pays|paid|payable|payments?|due|remit\w*|settle\w*)\b|支付|付款|付清|结清|账期")
_TIME_TO_PAY = re.compile(
    r"\bnet[ -]?(?P<net>\d{1,3})\b(?![.,]\d|%)"
    r"|(?:\b(?:within|net|due|payable|later than|in|has|have|terms (?:are|of|is|shall be|will be))|:)"
    rf"(?: (?:a period of|net|the))? (?P<period>{PERIOD_OR_UNKNOWN})(?! (?:prior|before|notice))"
    rf"|(?P<han>{PERIOD_OR_UNKNOWN})[之以]?内|(?:账期|月结|付款期限?)[为:：]?(?P<term>{PERIOD_OR_UNKNOWN})"
)
_BILL = re.compile(r"invoic|\bbill|statement|payment terms|\bnet[ -]?[<\d]|发票|账单|账期|月结")
_ONE_OFF = re.compile(
    r"true.up|\baudit|underpay|overpay|indemni|upon termination|deduct the|disagree|resolution"
)
_OTHER_DEADLINE = re.compile(
    r"(?:\b(?:disputes?|notify|object|refund|reimburse|submit|issue|send|deliver|provide|fails? to \w+|unpaid"
    r"|interest"
    r"|not (?:been |make )?(?:paid|received|pay\w*)|terminat\w+|(?:shall|will|may) invoice)\b"
    r"(?:(?!\b(?:pay|paid|(?:shall|will|are|is) (?:be )?(?:due|payable|made)|payments? (?:is|shall"
    r"|will))\b)[^.;])*"
    r"|逾期[^，]*|未[^，]*|前)\Z"
)
_HAN_PAYS = re.compile(
    r"[，,]?[^。；，]{0,24}?(?:支付|付款|付清|结清)(?![^。；，]{0,16}(?:押金|保证金|违约金))"
)
_PREFERRED: tuple[Callable[[Passage], object], ...] = (
    lambda it: it.is_amended,
    lambda it: it.is_field,
    lambda it: _BILL.search(it.marked),
    lambda it: it.is_found,
)


def payment_terms(sources: Sources) -> KeyTerm:
    def read(passages: Sequence[Passage]) -> KeyTerm | None:
        found = [(mark, it) for it in passages for mark in _times_to_pay(it)]
        for is_preferred in _PREFERRED:
            found = [it for it in found if is_preferred(it[1])] or found
        if found and found[0][1].is_amended:
            found = [it for it in found if it[1] == found[0][1]]
        return one_period(found, sources.say) if found else None

    return sources.term(_PAYMENT, read)


def _times_to_pay(passage: Passage) -> list[str]:
    words = passage.marked
    if not _PAYS.search(words) or _ONE_OFF.search(words) or not (passage.is_found or _BILL.search(words)):
        return []
    marks = [
        f"<P{it['net']}D>" if it["net"] else it["period"] or it["han"] or it["term"]
        for it in _TIME_TO_PAY.finditer(words)
        if not _OTHER_DEADLINE.search(words, max(0, it.start() - 120), it.start())
        and (not it["han"] or _HAN_PAYS.match(words, it.end()))
    ]
    return marks or list(filter(None, [changed_to(passage)]))
