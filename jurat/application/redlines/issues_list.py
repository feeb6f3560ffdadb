"""The list of issues that takes a redline's place where the other side's file is not a Word document."""

import io
from collections.abc import Sequence
from datetime import datetime

from jurat.application.exports.outline import Block, Cell, Outline, Paragraph, Table, one_line
from jurat.application.exports.word import write_docx
from jurat.infra.phrases import Language
from jurat.redlines.edits import RedlineEdit
from jurat.redlines.labels import say
from jurat.redlines.word.package import repacked


def issues_list(
    name: str, edits: Sequence[RedlineEdit], author: str, date: datetime, language: Language
) -> bytes:
    """Returns a DOCX with each point's clause, their words, our proposal and our comment."""
    kept = [it for it in edits if it.kind != "dropped"]
    header = [say(it, language) for it in ("issue", "theirs", "ours", "comment")]
    rows = [_row(number, it, language) for number, it in enumerate(kept, 1)]
    body: Block = Table(header, (20, 28, 28, 24), rows) if rows else Paragraph(say("no_issues", language))
    kind = say("issues", language)
    outline = Outline(
        language=language,
        kind=kind,
        title=one_line(name),
        status=kind,
        tone="muted",
        watermark=None,
        as_of=date,
        blocks=[Paragraph(f"{author} · {date:%Y-%m-%d}", "note"), body],
    )
    write_docx(outline, saved := io.BytesIO())
    return repacked(saved.getvalue(), {})


def _row(number: int, edit: RedlineEdit, language: Language) -> list[Cell]:
    citation = edit.citation
    place = [Paragraph(f"#{number} {edit.title}", "strong")]
    if citation and citation.clause:
        place.append(Paragraph(citation.clause, "note"))
    if citation and citation.page:
        place.append(Paragraph(say("page", language, str(citation.page)), "note"))
    theirs = Paragraph(edit.before) if edit.before else Paragraph(say("absent", language), "note")
    if edit.after and edit.kind != "delete":
        ours = Paragraph(edit.after)
    else:
        ours = Paragraph(say("delete" if edit.kind == "delete" else "open", language), "note")
    return [place, [theirs], [ours], [Paragraph(edit.comment)]]
