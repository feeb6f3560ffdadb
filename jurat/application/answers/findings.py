"""The findings that an extractive answer states before its quotations."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal

from pydantic import BaseModel

from jurat.application.answers.contract_answers import Retrieved
from jurat.capabilities.questions.summaries import joined, say
from jurat.capabilities.tasks import FindingStatus
from jurat.infra.ids import VersionId
from jurat.knowledge.indexing.terms import Language, language_of


class AnswerFinding(BaseModel, frozen=True, use_attribute_docstrings=True):
    document: str
    """The agreement, which was read with its amendments."""
    subject: str
    """What Jurat took the question, or a part of it, to be about."""
    status: FindingStatus
    value: str | None
    working: str
    """How the value was worked out, or why there is none."""
    citations: list[int]
    """The numbers of the citations that it rests on."""


def shown_findings(retrieved: Retrieved, names: Mapping[VersionId, str]) -> list[AnswerFinding]:
    """Returns the findings whose documents are all among `names`: a value may rest on any of them."""
    return [
        AnswerFinding(
            document=names[finding.versions[0]],
            subject=finding.subject,
            status=finding.status,
            value=finding.value,
            working=finding.working,
            citations=[
                number
                for number, quoted in enumerate(retrieved.passages, 1)
                if any(map(quoted.holds, finding.passages))
            ],
        )
        for finding in retrieved.findings
        if names.keys() >= set(finding.versions)
    ]


def summary_of(question: str, findings: Sequence[AnswerFinding], retrieved: Retrieved) -> str:
    language = language_of(question)
    is_one = len({it.document for it in findings}) == 1 and not retrieved.read
    # Contracts of which the same is said, such as that the clause was not seen, share a line.
    documents: dict[str, list[str]] = defaultdict(list)
    for finding in sorted(findings, key=lambda it: not it.citations):
        documents[_line(finding, language)].append(finding.document)
    lines = [line if is_one else f"{', '.join(names)} · {line}" for line, names in documents.items() if line]
    lines += [say(language, "left", part) for part in retrieved.unanswered]
    return "\n".join(
        [*lines, *([say(language, "unnamed", retrieved.stranger)] if retrieved.stranger else [])]
    )


def _line(finding: AnswerFinding, language: Language) -> str:
    value, working = finding.value, finding.working
    if value and value not in ("yes", "no"):
        said = joined(say(language, "is", finding.subject, _readable(value)), working)
    elif finding.subject == say(language, "answer"):
        said = ""
    elif working:
        said = (
            working if working.startswith(finding.subject) else say(language, "is", finding.subject, working)
        )
    else:
        said = say(language, "see", finding.subject)
    verdict = say(language, value) if value in ("yes", "no") else None
    said = joined(verdict, said)
    return said and f"{said} {''.join(f'[{it}]' for it in finding.citations)}".rstrip()


def _readable(value: str) -> str:
    amount = re.fullmatch(r"([\d.]+) ([A-Z]{3})", value)
    return f"{amount[2]} {Decimal(amount[1]):,}" if amount else value
