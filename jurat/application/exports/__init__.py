"""Exports a draft or a work product as a file. Each format's library is loaded on first use."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from jurat.application.exports.options import Export

Format = Literal["md", "docx", "pdf", "xlsx"]

MEDIA_TYPES: dict[Format, str] = {
    "md": "text/markdown; charset=utf-8",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "pdf": "application/pdf",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def render(export: "Export", format: Format, path: Path, cache: Path) -> None:
    """Writes an export to `path`, blocking. A PDF in Chinese fetches its font into `cache` if need be."""
    from jurat.application.exports.markdown import write_markdown
    from jurat.application.exports.report import ReportComposer

    if format == "xlsx":
        from jurat.application.exports.workbook import write_xlsx

        return write_xlsx(export, path)
    with path.open("wb") as out:
        outline = ReportComposer(export).report()
        if format == "docx":
            from jurat.application.exports.word import write_docx

            return write_docx(outline, out)
        if format == "pdf":
            from jurat.application.exports.pdf import write_pdf

            return write_pdf(outline, cache, out)
        return write_markdown(outline, out)
