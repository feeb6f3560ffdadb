"""Summarizes the findings of some columns in plain sentences, with numbered quotations."""

from collections import Counter
from collections.abc import Sequence

from pydantic import BaseModel, Field

from jurat.application.answers.citation_check import json_line, numbered_passages
from jurat.application.exports.findings import FindingWording
from jurat.application.exports.labels import Labels
from jurat.capabilities.tasks import FindingStatus
from jurat.infra.phrases import Phrases
from jurat.matters.columns import REPORT
from jurat.matters.content import Content, Entry, Quotation, titles_of

MAX_SECTIONS = 20
_MOST_QUOTED = 30

_WORDS = Phrases(
    "report",
    {
        "departs": "departs from the playbook",
        "departing": "departing from the playbook",
        "more": "The grid has {} more.",
    },
)


class ReportSection(BaseModel, frozen=True):
    title: str = Field(min_length=1, max_length=4000)
    columns: list[str] = Field(min_length=1, max_length=50)


def _is_kept(entry: Entry) -> bool:
    return entry.column != REPORT and not (entry.decision and entry.decision.kind == "reject")


def outline_of(content: Content) -> list[ReportSection]:
    """Returns the default sections: questions, claims and analyses, then items by most departures."""
    kept = list(filter(_is_kept, content.entries))
    departures = Counter(it.column for it in kept if it.conclusion.position_met is False)
    titles = {it.id: it.title for it in content.columns if any(entry.column == it.id for entry in kept)}
    groups: dict[str, list[str]] = {}
    for id in [*(it for it in titles if ":" in it), *(it for it, _ in departures.most_common())] or titles:
        groups.setdefault(titles[id], []).append(id)
    return [ReportSection(title=title, columns=ids) for title, ids in groups.items()][:MAX_SECTIONS]


def _unbracketed(text: str) -> str:
    """Replaces square brackets, so that a name or a summary cannot pass for a citation."""
    return text.translate(str.maketrans("[]【】", "()()"))


class Digest:
    def __init__(self, content: Content, columns: Sequence[str]) -> None:
        self._language = content.language
        self._rows = {row.id: row.document for row in content.rows}
        self._titles = {id: title for id, title in titles_of(content.columns).items() if id in columns}
        self._say = Labels(content.language)
        self._wording = FindingWording(self._say)
        found = [it for it in content.entries if it.column in self._titles and _is_kept(it)]
        self.entries = sorted(found, key=lambda it: it.conclusion.position_met is not False)
        self._quoted = self.entries[:_MOST_QUOTED]
        self.quotations: list[Quotation] = list(
            dict.fromkeys(cited for it in self._quoted for cited in it.conclusion.citations[:2])
        )

    def _status(self, status: FindingStatus) -> str:
        return self._say(f"status.{status}").lower()

    def tally(self) -> str:
        lines = []
        for id, title in self._titles.items():
            entries = [it for it in self.entries if it.column == id]
            conclusions = [it.conclusion for it in entries if it.row or it.conclusion.citations]
            counts = Counter(self._status(it.status) for it in conclusions)
            counts[_WORDS(self._language, "departing")] = sum(it.position_met is False for it in conclusions)
            if counted := ", ".join(f"{name}: {count}" for name, count in counts.items() if count):
                lines.append(f"{_unbracketed(title)} ({counted})")
        return "\n".join(lines)

    def _line(self, entry: Entry) -> str:
        conclusion = entry.conclusion
        departs = conclusion.position_met is False
        verdict = _WORDS(self._language, "departs") if departs else self._status(conclusion.status)
        words = " ".join(
            filter(
                None,
                [
                    conclusion.value,
                    f"({verdict})" if conclusion.value else f"{verdict}.",
                    self._say.summary(entry),
                    self._wording.missed(entry),
                ],
            )
        )
        subject = self._rows.get(entry.row) if entry.row else None
        markers = "".join(f"[{self.quotations.index(it) + 1}]" for it in conclusion.citations[:2])
        return f"{_unbracketed(f'{subject}: {words}' if subject else words)} {markers}".strip()

    def prose(self) -> str:
        lines = [self.tally(), "", *map(self._line, self._quoted)]
        if rest := len(self.entries) - len(self._quoted):
            lines.append(_WORDS(self._language, "more", rest))
        return "\n".join(lines).strip()

    def for_model(self, title: str) -> str:
        found = [json_line(self._line(entry)) for entry in self._quoted]
        heading = [f"Section: {json_line(title)}", f"Language: {self._language}"]
        return "\n".join(
            [*heading, "", "Findings:", *found, "", "Passages:", *numbered_passages(self.quotations)]
        )
