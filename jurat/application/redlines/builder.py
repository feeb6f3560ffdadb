"""Builds a redline and its file from what was loaded. It is pure, and runs in a child process."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import PurePosixPath
from uuid import UUID

from jurat.application.redlines.issues_list import issues_list
from jurat.infra.phrases import Language
from jurat.redlines.edits import Redline, RedlineChoice
from jurat.redlines.labels import say
from jurat.redlines.markup import Markup
from jurat.redlines.plan import RedlinePlan, ReviewedContract
from jurat.redlines.proposals import language_of
from jurat.redlines.word.package import is_docx
from jurat.redlines.word.writer import WordFile


@dataclass(frozen=True)
class RedlineSource:
    document: str
    contract: ReviewedContract
    original: bytes
    reviewed_at: datetime
    author: str | None
    language: Language
    """The reviewer's language. The file is in the contract's."""


@dataclass(frozen=True)
class BuiltRedline:
    redline: Redline
    data: bytes
    language: Language
    """The contract's language."""
    keys: Mapping[UUID, str]
    """Each edit's key, by its finding."""


def build(source: RedlineSource, trying: Mapping[UUID, RedlineChoice] = {}) -> BuiltRedline:
    contract, language = source.contract, language_of(source.contract.text)
    file = WordFile(source.original) if is_docx(source.original) else None
    markup = Markup(file, contract.text, language) if file and file.has_text else None
    plan = RedlinePlan(contract, markup, trying)
    edits = [plan.shown(it, source.language) for it in plan.edits]
    author = source.author or plan.our_name or say("reviewer", language)
    # No clock is read, so that the same findings and choices always give the same bytes.
    date = max([source.reviewed_at, *(it.choice.at for it in edits if it.choice)])
    name = PurePosixPath(source.document)
    if markup:
        data = markup.written(plan.points, author, date)
    else:
        listed = [plan.listed(it, language) for it in plan.edits]
        data = issues_list(name.name, listed, author, date, language)
    stem = re.sub(r"[^\w .,&()（）-]", "_", name.stem).strip()[:150]
    redline = Redline(
        document=source.document,
        version_id=contract.version_id,
        form="tracked" if markup else "issues_list",
        file=f"{stem}-{'redline' if markup else 'issues'}.docx",
        sha256=hashlib.sha256(data).hexdigest(),
        author=author,
        edits=edits,
        without_verdict=sum(
            item.position is not None and entry.conclusion.position_met is None and entry.decision is None
            for item, entry in contract.findings
        ),
    )
    return BuiltRedline(redline, data, language, {it.entry.id: it.key for it in plan.edits})
