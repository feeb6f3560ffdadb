"""Exports a draft or a work product as a file. Each format's library is loaded on first use."""

from pathlib import Path
from typing import Literal

from jurat.application.exports.markdown import as_markdown
from jurat.application.exports.options import Export
from jurat.application.exports.report import ReportComposer

Format = Literal["md", "docx", "pdf", "xlsx"]

MEDIA_TYPES: dict[Format, str] = {
    "md": "text/markdown; charset=utf-8",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "pdf": "application/pdf",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def render(export: Export, format: Format, cache: Path) -> bytes:
    """Renders an export, blocking. A PDF with Chinese text fetches its font into `cache` if it is absent."""
    if format == "xlsx":
        from jurat.application.exports.workbook import as_xlsx

        return as_xlsx(export)
    outline = ReportComposer(export).report()
    if format == "docx":
        from jurat.application.exports.word import as_docx

        return as_docx(outline)
    if format == "pdf":
        from jurat.application.exports.pdf import as_pdf

        return as_pdf(outline, cache)
    return as_markdown(outline)
