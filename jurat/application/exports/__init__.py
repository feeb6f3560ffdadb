"""Exports a draft or a work product as a file. Each format's library is loaded on first use."""

from pathlib import Path
from typing import Literal, assert_never

from jurat.matters.content import ReportData

Format = Literal["md", "docx", "pdf", "xlsx"]

MEDIA_TYPES: dict[Format, str] = {
    "md": "text/markdown; charset=utf-8",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "pdf": "application/pdf",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def render(report_data: ReportData, format: Format, cache: Path) -> bytes:
    """Renders an export, blocking. A PDF with Chinese text fetches its font into `cache` if it is absent."""
    from jurat.application.exports.report import ReportComposer

    match format:
        case "md":
            from jurat.application.exports.markdown import as_markdown

            return as_markdown(ReportComposer(report_data).report())
        case "docx":
            from jurat.application.exports.word import as_docx

            return as_docx(ReportComposer(report_data).report())
        case "pdf":
            from jurat.application.exports.pdf import as_pdf

            return as_pdf(ReportComposer(report_data).report(), cache)
        case "xlsx":
            from jurat.application.exports.workbook import as_xlsx

            return as_xlsx(report_data)
        case _:
            assert_never(format)
