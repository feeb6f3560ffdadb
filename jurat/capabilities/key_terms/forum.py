"""Reads where disputes are decided: the courts, or the arbitration body and its seat."""

import re
from collections.abc import Sequence

from jurat.capabilities.key_terms.passages import Passage, Sources, Topic, key_term
from jurat.capabilities.key_terms.places import PLACE, place_name
from jurat.capabilities.key_terms.terms import KeyTerm
from jurat.capabilities.playbooks.schema import PlaybookItem

FORUM_ITEM = PlaybookItem(
    id="forum",
    title="Jurisdiction",
    aliases=("Venue", "Arbitration", "Dispute resolution"),
    question="Which courts or arbitration decide disputes arising out of the agreement?",
    look_for=(
        "court | courts + jurisdiction | venue + submit | consent | exclusive | shall have | lie",
        "court | courts + be brought | instituted | filed | litigated | be resolved | be heard | bring",
        "dispute | controversy | claim + arbitration + settled | resolved | submitted | referred | decided",
        "submit to the jurisdiction | submit to the exclusive jurisdiction | place of jurisdiction",
        "dispute | controversy + arbitrator + settled | resolved",
    ),
    ignore=("bankruptcy | indemnify | illegal | unenforceable",),
)
"""The clause in English, for which the starters have no item."""

_FORUM = Topic(
    FORUM_ITEM.id,
    labels=re.compile(
        r"(?:chosen )?courts?|jurisdiction|venue|forum|(?:seat of )?arbitration|争议解决(?:方式)?|管辖法院"
    ),
    words=re.compile(r"\bcourts?\b|arbitrat|法院|仲裁"),
)
_BODIES = {
    "ICDR": r"international cent(?:re|er) for dispute resolution|\bicdr\b",
    "AAA": r"american arbitration association|\baaa\b",
    "JAMS": r"\bjams\b|judicial arbitration (?:and|&) mediation",
    "LCIA": r"london court of international arbitration|\blcia\b",
    "SIAC": r"singapore international arbitration cent|\bsiac\b",
    "HKIAC": r"hong kong international arbitration cent|\bhkiac\b",
    "CIETAC": r"china international economic (?:and|&) trade arbitration|\bcietac\b",
    "SCC": r"stockholm chamber of commerce",
    "ICC": r"international chamber of commerce|\bicc (?:rules|arbitration)|rules of (?:\w+ of )?the icc",
    "WIPO": r"\bwipo\b|world intellectual property organi",
    "CPR": r"\bcpr\b|institute for conflict prevention",
    "UNCITRAL": r"\buncitral\b",
}
_OTHER_BODY = re.compile(
    r"(?:(?!The )[A-Z][a-z]+ (?:and )?){1,5}Arbitration (?:Commission|Committee|Cent(?:re|er)|Association"
    r"|Institute)"
)
_NO_PLACE = (
    r"(?:for|in|and|or|to|with|as|under|by|shall|will|before|pursuant|over|which|that|if|on|at|any|all|each"
    r"|such"
    r"|having|have|the|an?|this|accordance|located|sitting|situated?|competent|unless|using|without|english"
    r"|its"
    r"|section|article|clause|connection|respect|writing|party|parties|agreement|rules|is|are|law|appeals?)\b"
)
_WORD = rf"(?!(?i:{_NO_PLACE}))[A-ZÀ-Þ](?:[\w'’-]+|\.(?:[A-Z]\.)+)"
_WHERE = (
    rf"(?P<place>(?:(?i:the) )?(?:St\. )?{_WORD}(?:(?: |(?:,| (?i:of|and(?= wales| county| labrador))"
    rf"|,? (?i:(?:located |sitting |situated )?in)) (?:(?i:the) )?){_WORD}){{0,9}})"
)
_COURTS = re.compile(
    r"(?i:\bcourts?\b(?: \([^)]{0,60}\))?(?: of (?:chancery|justice|common pleas"
    r"|(?:competent|proper) jurisdiction)"
    r"| (?:that|which) are)?(?:,? (?:or )?(?:located|sitting|situated?|seated|having \w+))*"
    rf" (?P<link>of(?! chancery| justice)|in and for|in|for|within|at)) {_WHERE}"
)
_DECIDES = re.compile(
    r"jurisdiction|venue|\bbr(?:ing|ought)\b|litigat|dispute|instituted|filed|争议|纠纷|[起诉]讼?|管辖"
)
_THOSE_COURTS = re.compile(r"\bwhose courts|\bcourts (?:of (?:that|such) (?:state|country|province)|there)")
_VENUE = re.compile(
    rf"(?i:\b(?:venue|jurisdiction|be brought)\b[^.;]{{0,80}}?\b(?:in|be|is|(?<=jurisdiction )of)) {_WHERE}"
)
_FIELD = re.compile(rf"[^:]+: {_WHERE}")
_ADJECTIVE = re.compile(rf"({PLACE}) (?:(?:state|federal|and|or|chancery) ){{0,3}}courts?\b")
_SEAT = re.compile(
    r"(?i:\b(?:seat|place|venue|location|site) of (?:the |any |such )?arbitration (?:(?:shall|will) be|is)"
    r"(?: in)?"
    r"|\b(?:arbitrat\w+|held|conducted|take place|seated|administered|settled|resolved|association|commerce)"
    rf"(?: [\w,]+){{0,4}}? (?:in|at)) {_WHERE}"
)
_ARBITRATES = re.compile(
    r"(?:dispute|controvers|claim|difference).*\b(?:settled|resolved|submit\w*|refer\w*|decided|determined"
    r"|subject to)\b"
    r".{0,120}arbitrat|arbitrat.{0,60}\b(?:any|all) (?:dispute|controvers|claim)"
)
_NOT_BOUND = re.compile(r"\bmay\b.{0,60}arbitrat|\bnot (?:be )?(?:subject|submitted) to .{0,20}arbitrat")
_HAN_NAME = r"(?:提交|提请|交由|诉至|[向由交:：])(?:至|给|位于)?((?:(?![向由交])[一-鿿]){2,24}?"
_HAN_BODY = re.compile(rf"{_HAN_NAME}(?:仲裁委员会|仲裁院|仲裁中心)(?:[一-鿿]{{2,4}}?分会)?)")
_HAN_COURT = re.compile(rf"{_HAN_NAME}法院)")
_HAN_SEAT = re.compile(r"仲裁地点?[为在:：]([一-鿿]{2,8})|在([一-鿿]{2,6}?)(?:进行)?仲裁")


def forum(sources: Sources) -> KeyTerm:
    return sources.term(_FORUM, _ForumReader(sources).read)


class _ForumReader:
    def __init__(self, sources: Sources) -> None:
        self._sources, self._say = sources, sources.say

    def read(self, passages: Sequence[Passage]) -> KeyTerm | None:
        latest = max((it.span.document for it in passages), default=0)
        passages = [it for it in passages if it.span.document == latest]
        arbitration = next(filter(None, map(self._arbitration, passages)), None)
        courts = next(filter(None, map(self._courts, passages)), None)
        if not (arbitration and courts):
            return arbitration or courts
        spans = [*arbitration.spans, *courts.spans]
        # Under Chinese law, a clause that allows both is no agreement to arbitrate.
        if self._say.is_chinese:
            return key_term(None, spans, [self._say("several", f"{arbitration.value}、{courts.value}")])
        return key_term(arbitration.value, spans, [self._say("also_courts")])

    def _arbitration(self, passage: Passage) -> KeyTerm | None:
        words = passage.marked
        if body := _HAN_BODY.search(words):
            seat = _HAN_SEAT.search(words)
            return key_term(f"{body[1]}（{seat[1] or seat[2]}）" if seat else body[1], [passage.span])
        if not ((passage.is_field and "arbitrat" in words) or _ARBITRATES.search(words)) or _NOT_BOUND.search(
            words
        ):
            return None
        near = [passage, *(it for it in self._sources.beside(passage, 4) if "arbitrat" in it.marked)]
        bodies = [(name, it.span) for it in near if (name := _body(it))][:1]
        seats = [(place, it.span) for it in near if (place := self._place(_SEAT, it))][:1]
        name = f"{bodies[0][0]} arbitration" if bodies else "Arbitration"
        value = f"{name} in {seats[0][0]}" if seats else name
        return key_term(value, [passage.span, *(span for _, span in (*bodies, *seats))])

    def _courts(self, passage: Passage) -> KeyTerm | None:
        words = passage.marked
        if not (passage.is_field or passage.is_amended or _DECIDES.search(words)):
            return None
        if han := _HAN_COURT.search(words):
            name = han[1]
        elif _THOSE_COURTS.search(words) and (named := re.search(PLACE, words)):
            name = f"Courts of {place_name(named[0])}"
        elif (adjective := _ADJECTIVE.search(words)) and not _COURTS.search(
            passage.text[: adjective.start()]
        ):
            name = f"Courts of {place_name(adjective[1])}"
        elif place := self._place(_COURTS, passage):
            is_of = re.search(rf"(?i)\b(?:of|for) {re.escape(place)}", passage.text)
            name = f"Courts {'of' if is_of else 'in'} {place}"
        elif "arbitrat" not in words and (
            place := self._place(_FIELD if passage.is_field else _VENUE, passage)
        ):
            name = f"Courts in {place}"
        else:
            return None
        is_shared = re.search("non-? ?exclusive|非排他|非专属", words)
        return key_term(name, [passage.span], [self._say("non_exclusive") if is_shared else None])

    def _place(self, form: re.Pattern[str], passage: Passage) -> str | None:
        """Returns the first place that a pattern finds. A defined term, or "the State" alone, is none."""
        for found in form.finditer(passage.text):
            place = found["place"]
            if re.fullmatch(r"(?i)(?:the )?united states(?: of america| district court)?", place):
                continue
            is_known = re.search(PLACE, place.lower())
            if is_known or not (
                place.lower().startswith("the ") or self._sources.contract.definition_of(place)
            ):
                minor = r"\b(?:Of|And|The|In|Located|Sitting|Situated)\b|'S\b"
                is_shouted = place.isupper() and len(place) > 4
                return re.sub(minor, lambda it: it[0].lower(), place.title()) if is_shouted else place
        return None


def _body(passage: Passage) -> str | None:
    known = next((name for name, words in _BODIES.items() if re.search(words, passage.text.lower())), None)
    return known or (other[0] if (other := _OTHER_BODY.search(passage.text)) else None)
