"""The wording of a finding, shared by every export format."""

import re
from datetime import UTC, datetime

from jurat.application.exports.labels import Labels
from jurat.application.exports.outline import Cell, Paragraph, Tone, one_line, present, shortened, tidy
from jurat.capabilities.tasks import FindingStatus
from jurat.matters.content import Column, DecisionSummary, Entry, Flag, Quotation
from jurat.matters.verdicts import Verdict, departs, is_corrected, is_rejected, verdict_of

EXCERPT = 320
AMOUNT = re.compile(r"([0-9]{1,13})(\.[0-9]{1,2})? ([A-Z]{3})")
_GRAVE_CLAUSE = 450
_FRAGMENT = 100
_CLAUSE_LABEL = 36
_SIDES: dict[FindingStatus, Tone] = {
    FindingStatus.FOR: "good",
    FindingStatus.SUPPORTED: "good",
    FindingStatus.AGAINST: "bad",
    FindingStatus.CONTRADICTED: "bad",
}


def moment(at: datetime) -> str:
    return f"{at.astimezone(UTC):%Y-%m-%d %H:%M} UTC"


def with_separators(value: str) -> str:
    """Returns `2860000 CNY` as `2,860,000 CNY`, and any other value as it is."""
    amount = AMOUNT.fullmatch(value)
    return f"{int(amount[1]):,}{amount[2] or ''} {amount[3]}" if amount else value


def is_unseen(entry: Entry) -> bool:
    """Whether a cell stands for a clause that was not found."""
    return bool(entry.row) and entry.conclusion.status is FindingStatus.NOT_FOUND and not is_rejected(entry)


def tone_of(entry: Entry, column: Column) -> Tone:
    verdict = verdict_of(entry, column)
    if verdict is Verdict.REJECTED:
        return "muted"
    if verdict.departs:
        return "bad"
    if verdict.is_open:
        return "caution"
    return "good" if verdict.meets else _SIDES.get(entry.conclusion.status, "plain")


class FindingWording:
    def __init__(self, say: Labels) -> None:
        self._say = say

    def status(self, entry: Entry) -> str:
        return self._say("rejected" if is_rejected(entry) else f"status.{entry.conclusion.status}")

    def value(self, entry: Entry, column: Column) -> str:
        return "" if is_rejected(entry) else self._value(entry, column)

    def _value(self, entry: Entry, column: Column) -> str:
        value = entry.conclusion.value or ""
        if column.capability == "question" and value in ("yes", "no"):
            return self._say(f"value.{value}")
        if column.capability == "disputes" and value in ("date", "amount", "term"):
            return self._say(f"dispute.{value}")
        return value

    def summary(self, entry: Entry, column: Column) -> str:
        if not is_rejected(entry):
            return self._say.summary(entry)
        verdict = self._value(entry, column) or self._say(f"status.{entry.conclusion.status}")
        proposal = self._say.joined([verdict, tidy(self._say.summary(entry))], "semicolon")
        return self._say.named("proposed", shortened(proposal, EXCERPT))

    def position(self, entry: Entry, column: Column) -> str:
        met = entry.conclusion.position_met
        if is_rejected(entry) or (met is None and not column.position):
            return ""
        if is_unseen(entry) and met is not False:
            return self._say("absent" if verdict_of(entry, column).meets else "not_seen")
        return self._say({True: "met", False: "not_met", None: "not_judged"}[met])

    def sides(self, entry: Entry) -> str:
        return "" if is_rejected(entry) else self._say.sides(entry.conclusion)

    def missed(self, entry: Entry) -> str:
        return self._say.missed(entry.provenance.recall) if is_unseen(entry) else ""

    def previous(self, entry: Entry, column: Column) -> str:
        """Describes a correction or a rejection that could not be carried over to a draft's finding."""
        if not (entry.previous and entry.overruled):
            return ""
        was = entry.model_copy(
            update={"decision": entry.previous.decision, "conclusion": entry.previous.conclusion}
        )
        said = [self.decision(was), self.value(was, column) or self.status(was), self.position(was, column)]
        return self._say.named("previous", self._say.joined([*said, self.summary(was, column)], "semicolon"))

    def flag(self, flag: Flag) -> str:
        return self._say("flag.party" if flag.cause == "party" else flag.cause)

    def qualifiers(self, decision: DecisionSummary) -> str:
        return self._say.joined(self._say(it) for it in ("bulk", "carried") if getattr(decision, it))

    def decision(self, entry: Entry) -> str:
        say, decision = self._say, entry.decision
        if decision is None:
            return say("undecided")
        day = f"{decision.at.astimezone(UTC):%Y-%m-%d}"
        decided = say(f"decision.{decision.outcome}", decision.by)
        summary = say.joined([decided, self.qualifiers(decision), day])
        return say("pair", summary, decision.reason) if decision.reason else summary

    def cause(self, flag: Flag) -> str:
        cause = self.flag(flag)
        return self._say("aside", cause, flag.document) if flag.document else cause

    def source(self, quotation: Quotation, within: str | None = None) -> str:
        """Says where a quotation stands. `within` is a contract that is named beside it, to be brief."""
        clause = quotation.clause
        # "2.1" needs the word, and "第九条" or "Article 4" has its own.
        if clause and all(character in "0123456789." for character in clause):
            clause = self._say("clause", clause.rstrip("."))
        if clause and within:
            clause = shortened(clause, _CLAUSE_LABEL)
        page = None if quotation.page is None else self._say("page", quotation.page)
        document = None if quotation.document == within else quotation.document
        return self._say.joined([document, page, clause, self._say.omitted(quotation)])

    def clause(self, entry: Entry, column: Column, contract: str) -> tuple[str, list[Paragraph]]:
        """Returns where a finding's first quotation stands, and its words. A few words get the next too."""
        if not (cited := entry.conclusion.citations):
            return "", []
        first = cited[0]
        shown = [first]
        if len(first.quote) < _FRAGMENT and cited[1:] and self.source(cited[1]) == self.source(first):
            shown.append(cited[1])
        more = self._say("more_quotations", len(cited) - len(shown)) if cited[len(shown) :] else ""
        length = EXCERPT if column.severity in ("medium", "low") else _GRAVE_CLAUSE
        texts = (shortened(one_line(it.quote), length) or self._say("purged") for it in shown)
        place = self._say.joined([self.source(first, contract), more], "semicolon")
        return place, [Paragraph(it, "quote") for it in texts]

    def fallback(self, entry: Entry, column: Column) -> str:
        """Says which fallback a departure meets, if it is known to meet one."""
        number = entry.conclusion.fallback
        if not (number and departs(entry)):
            return ""
        met = self._say("fallback.unseen" if is_unseen(entry) else "fallback", number)
        says = "".join(column.fallbacks[number - 1 : number])
        return self._say("pair", met, says) if says else met

    def quoted(self, quotation: Quotation, length: int | None = None) -> list[Paragraph]:
        text = tidy(quotation.quote) or self._say("purged")
        return [
            Paragraph(text if length is None else shortened(text, length), "quote"),
            Paragraph(self.source(quotation), "source"),
        ]

    def verdict(self, entry: Entry, column: Column) -> list[Paragraph]:
        status, tone = self.status(entry), tone_of(entry, column)
        value = with_separators(self.value(entry, column))
        # A list holds only what was found, so its entries need not say so.
        if value and column.in_grid:
            value = self._say("pair", status, value)
        return present(
            [
                Paragraph(value or status, "strong", tone),
                Paragraph(self.position(entry, column), tone=tone),
                Paragraph(self.fallback(entry, column), tone="caution"),
                Paragraph(self.sides(entry)),
            ]
        )

    def remarks(self, entry: Entry, *, in_brief: bool = False) -> list[Paragraph]:
        """Returns what a reader must know of a finding. In brief, only a decision on it alone is named."""
        is_decided_alone = entry.decision and not entry.decision.bulk
        causes = self._say.joined(dict.fromkeys(map(self.flag, entry.flags)), "semicolon")
        return present(
            [
                Paragraph(causes and self._say.named("flag", causes), "note", "bad"),
                Paragraph(self.decision(entry) if is_decided_alone or not in_brief else "", "note"),
                Paragraph(self._say("partial") if entry.provenance.partial else "", "note", "caution"),
            ]
        )

    def in_full(self, entry: Entry, column: Column) -> list[Cell]:
        """Returns two cells: what the finding says, and what it rests on."""
        return [self.verdict(entry, column) + self.remarks(entry), self._evidence(entry, column)]

    def _evidence(self, entry: Entry, column: Column) -> list[Paragraph]:
        conclusion, summary = entry.conclusion, self.summary(entry, column)
        if is_rejected(entry):
            return [Paragraph(summary, "note")]
        # An event's summary is often the very sentence that it cites, or most of it.
        is_event = column.capability in ("timeline", "events")
        is_same = _abridges if is_event and not is_corrected(entry) else str.__eq__
        is_repeated = any(is_same(tidy(summary), tidy(it.quote)) for it in conclusion.citations)
        paragraphs = present([Paragraph("" if is_repeated else summary)])
        notes = present(
            [
                Paragraph(self.missed(entry), "note"),
                Paragraph(self.previous(entry, column), "note", "caution"),
            ]
        )
        for quotation in conclusion.citations:
            paragraphs += self.quoted(quotation)
        for quotation in conclusion.nearest:
            paragraphs.append(Paragraph(self._say("pair", self._say("nearest"), ""), "note"))
            paragraphs += self.quoted(quotation, length=EXCERPT)
            paragraphs[-2].tone = "muted"
        return paragraphs + notes


def _abridges(summary: str, quote: str) -> bool:
    """Whether a summary is the quotation itself, less some asides or its end."""
    letters = iter(quote)
    is_most_of_it = summary.endswith("…") or 2 * len(summary) > len(quote)
    return is_most_of_it and all(it in letters for it in summary if it.isalnum())
