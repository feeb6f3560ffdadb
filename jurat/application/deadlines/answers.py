"""Answers a question about what renews or expires, from the register and with no model."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from pathlib import PurePosixPath

from jurat.application.answers.contract_queries import Cards, DocumentCard
from jurat.application.answers.named_parties import narrowed
from jurat.application.answers.search import Answer, AnswerRequest, NumberedCitation
from jurat.application.deadlines.listings import undated_among
from jurat.application.deadlines.service import now_for
from jurat.application.deadlines.timetables import Timetables
from jurat.application.register.service import RegisterService
from jurat.capabilities.key_terms.type_names import TYPE_NAMES
from jurat.deadlines import requests
from jurat.deadlines.explanations import explained, title_of
from jurat.deadlines.requests import DeadlineQuestion
from jurat.deadlines.timetable import Occurrence, Timetable
from jurat.deadlines.wording import DeadlineWords
from jurat.documents import catalogue, collections
from jurat.infra.pagination import PageRequest
from jurat.knowledge.indexing.terms import Language, language_of
from jurat.knowledge.readiness import ReadinessOutcome, Stage
from jurat.knowledge.views import Views
from jurat.matters.content import Quotation
from jurat.security import Principal
from jurat.tenancy import AccessControl
from jurat.text.parties import Party

_MOST_QUOTED = 20
_MOST_UNDATED = 20


def words_for(message: str) -> DeadlineWords:
    return DeadlineWords("zh" if language_of(message) is Language.ZH else "en")


def named_in(message: str, timetables: Sequence[Timetable]) -> list[Timetable]:
    """Returns the contracts that a message names by a file, a party or a type. Empty if it names none."""
    words = requests.may_name(message)

    def has(name: str) -> bool:
        return bool(re.search(rf"(?i)(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])", message))

    if by_file := [it for it in timetables if has(PurePosixPath(it.item.document).name)]:
        return by_file
    cards = {
        version: DocumentCard(
            version, None, tuple(Party(name, (), 0, 0) for name in it.item.parties.value or ())
        )
        for it in timetables
        for version in [it.item.version_id]
    }
    versions = narrowed(words, Cards(cards)).versions
    # A contract whose parties or type are not known may be the one that is meant.
    by_party = [
        it for it in timetables if versions and (it.item.version_id in versions or not it.item.parties.value)
    ]
    types = {
        kind
        for kind in TYPE_NAMES
        if kind != "other"
        and re.search(
            rf"(?i)\b{TYPE_NAMES('en', kind)}(?:s\b|(?= (?:contract|agreement))|(?<=lease)\b)"
            rf"|{TYPE_NAMES('zh', kind)}(?:合同|协议|(?<=协议))",
            message,
        )
    }
    among = by_party or timetables
    is_present = any(it.item.contract_type.value in types for it in among)
    return [it for it in among if it.item.contract_type.value in (*types, None)] if is_present else by_party


@dataclass
class DeadlineSummary:
    """Writes the lines of an answer, and numbers their quotations."""

    today: date
    say: DeadlineWords
    quotes: bool = True
    most: int = 100
    """How many contracts to list under one heading."""
    lines: list[str] = field(default_factory=list)
    cited: dict[Quotation, int] = field(default_factory=dict)

    def write(self, question: DeadlineQuestion, timetables: Sequence[Timetable]) -> None:
        say, days = self.say, question.days
        if question.is_about_the_ended:
            ended = [[it.at("expiry", it.last_term)] for it in timetables if it.has_ended_before(self.today)]
            self._section(say("answer.ended"), ended)
            self.lines += [] if ended else [say("answer.none_ended")]
        elif not days:
            self._section(say("answer.next"), [it.next_from(self.today) for it in timetables])
        else:
            groups: dict[str, list[list[Occurrence]]] = {"renews": [], "expires": [], "notice": []}
            for timetable in timetables:
                found = timetable.next_from(*days)
                if end := next((it for it in found if it.kind == "expiry"), None):
                    # The notice for that term matters even if it is outside the range, or has passed.
                    whole = sorted({*found, *timetable.of_term(end.term)})
                    groups["renews" if timetable.renews_after(end.term) else "expires"].append(whole)
                elif found:
                    groups["notice"].append(sorted({*found, *timetable.of_term(found[0].term)}))
            if not any(groups.values()):
                self.lines.append(say("answer.none", *days))
                later = sorted(filter(None, (it.next_from(days.end) for it in timetables)))
                self._section(say("answer.later"), later[:1])
            elif question.is_about_renewals and not groups["renews"]:
                self.lines.append(say("answer.no_renewal", *days))
            for name, group in groups.items():
                self._section(say(f"answer.{name}", *days), group)
        unknown = [
            say.undated(it) for it in undated_among(timetables, self.today, say) if it.status != "open_ended"
        ]
        self._add(
            say("labelled", say("undated"), "").strip(),
            unknown[: min(self.most, _MOST_UNDATED)],
            len(unknown),
        )

    def _section(self, heading: str, contracts: Sequence[list[Occurrence]]) -> None:
        found = sorted(filter(None, contracts))
        self._add(heading, [self._line(it) for it in found[: self.most]], len(found))

    def _add(self, heading: str, lines: Sequence[str], total: int) -> None:
        more = [self.say("more", total - len(lines))] if total > len(lines) else []
        if lines:
            self.lines += [*([""] if self.lines else []), heading, *(f"- {it}" for it in lines), *more]

    def _line(self, found: Sequence[Occurrence]) -> str:
        say = self.say
        parts = (
            say("answer.line", title_of(it, say), it.day, say.days_left((it.day - self.today).days))
            for it in found
        )
        numbers = ""
        if self.quotes and len(self.cited) < _MOST_QUOTED:
            first = {cited: None for it in found for cited in explained(it, say).citations[:1]}
            numbers = "".join(f"[{self.cited.setdefault(it, len(self.cited) + 1)}]" for it in first)
        return f"{found[0].document} · {say.sentences(parts)} {numbers}".rstrip()


@dataclass
class DeadlineAnswers:
    access: AccessControl
    views: Views
    register: RegisterService
    timetables: Timetables

    async def answer(self, principal: Principal, name: str, request: AnswerRequest) -> Answer | None:
        """Returns the answer to a question about deadlines, or None if it is about something else."""
        reminder = requests.reminder_in(request.question, datetime.now())
        is_reminder = bool(reminder and reminder.lead_days is not None)
        if not (is_reminder or requests.question_in(request.question, date.today())):
            return None
        await self.register.await_job(principal, name, None)
        async with self.access.reading(principal) as auth:
            collection, now = await collections.open_collection(auth, name), await now_for(auth)
            view = await self.views.of(auth, collection, request.scope)
            timetables = await self.timetables.of(auth, collection)
            if request.narrows:
                listed = await catalogue.listed(auth.tx, collection, request.scope, PageRequest(limit=2**31))
                in_scope = {it.id for it in listed.items}
                timetables = [it for it in timetables if it.aliases & in_scope]
        readiness = view.readiness(request.require, PageRequest(limit=_MOST_UNDATED), Stage.TEXT)
        today, say = now.date(), words_for(request.question)
        question = requests.question_in(request.question, today) or DeadlineQuestion(None)
        named = await asyncio.to_thread(named_in, request.question, timetables)
        chosen, summary = named or timetables, DeadlineSummary(today, say)
        # With no date to come, what the clause says is the better answer to "When is the notice deadline?".
        is_moot = question == DeadlineQuestion(None) and not any(it.next_from(today) for it in chosen)
        if not timetables or is_moot or readiness.outcome is ReadinessOutcome.BLOCKED:
            return None
        await asyncio.to_thread(summary.write, question, chosen)
        pointer = ["", say("answer.remind")] if is_reminder else []
        text = "\n".join([*summary.lines, *pointer])
        place = dict.fromkeys(("slide", "cell", "part"))
        return Answer(
            answer=text,
            summary=text,
            abstained=False,
            mode="extractive",
            citations=[
                NumberedCitation(
                    number=number,
                    draft=it.version_id in view.coverage.drafts,
                    superseded=False,
                    **dict(it),
                    **place,
                )
                for it, number in summary.cited.items()
            ],
            consulted=[
                member.version_id for it in chosen for member in it.item.members if it.item.document in text
            ],
            readiness=readiness,
            documents_quoted=len({it.document for it in summary.cited}),
            searched=[it.item.document for it in named] or None,
            notice=say("answer.basis", len(chosen)),
        )
