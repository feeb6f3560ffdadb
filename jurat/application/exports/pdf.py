"""Renders an outline as a PDF. Typst gets it as JSON, so no text is ever read as markup."""

import json
import re
from collections.abc import Sequence
from importlib.resources import files
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

import typst

from jurat.application.exports import fonts
from jurat.application.exports.outline import (
    ACCENT,
    FILL,
    INK,
    RULE,
    Block,
    Heading,
    Notice,
    Outline,
    Paragraph,
    Table,
    is_short,
    shortened,
)
from jurat.application.exports.parts import PART_WEIGHT, parts_of

_COMPILATIONS_KEPT = 10
_CJK = re.compile(
    "[\u1100-\u11ff\u2460-\u24ff\u2e80-\u9fff\uac00-\ud7ff\uf900-\ufaff\ufe30-\uffef\U00020000-\U0003ffff]"
)
_LONG_WORD = re.compile("[^\\s\u2e80-\u9fff\uff00-\uffef]{17,}")
_PIECE = re.compile(r"[A-Za-z][a-z]{12,15}[_/.\\-]|[^_/.\\-]{1,12}[_/.\\-]?|.")


def write_pdf(outline: Outline, cache: Path, out: BinaryIO) -> None:
    """Typesets a long report in parts, each from a new page, and joins them."""
    parts = parts_of(outline.blocks, PART_WEIGHT)
    first, second = next(parts), next(parts, None)
    if second is None:
        out.write(_typeset(outline, first, 1, cache))
        return
    from jurat.application.exports.joined_pdf import JoinedPdf

    joined = JoinedPdf(out)
    for blocks in chain([first, second], parts):
        levels = [it.level for it in blocks if isinstance(it, Heading)]
        joined.append(_typeset(outline, blocks, joined.page_count + 1, cache), levels)
    joined.close()


def _typeset(outline: Outline, blocks: Sequence[Block], first_page: int, cache: Path) -> bytes:
    report = {
        "language": outline.language,
        "kind": outline.kind,
        "name": outline.title,
        "title": _text(outline.title),
        "running": _text(shortened(outline.title, 40)),
        "status": outline.status,
        "tone": outline.tone,
        "watermark": outline.watermark,
        "author": outline.author,
        "first_page": first_page,
        "blocks": [_block(block) for block in blocks],
    }
    theme = {"ink": INK, "paper": FILL, "accent": ACCENT, "rule": RULE, "cjk": fonts.FAMILY}
    encoded = json.dumps(report, ensure_ascii=False)
    folders = [str(fonts.provide(cache))] if _CJK.search(encoded) else []
    # Typst can read any file under its root, so the root holds nothing but the layout.
    with TemporaryDirectory() as root:
        layout = Path(root, "report.typ")
        layout.write_bytes(files(__package__).joinpath(layout.name).read_bytes())
        compiled = typst.compile(
            str(layout),
            root=root,
            font_paths=folders,
            ignore_system_fonts=True,
            sys_inputs={"report": encoded, "theme": json.dumps(theme)},
            timestamp=int(outline.as_of.timestamp()),
            pdf_tags=False,
        )
        # Typst drops a layout from its cache only when that has gone unused for some compilations.
        layout.write_bytes(b"")
        blank = typst.Compiler(str(layout), root=root, ignore_system_fonts=True)
        for _ in range(_COMPILATIONS_KEPT):
            blank.compile()
    return compiled


def _text(text: str) -> dict[str, Any]:
    """Splits long words into pieces where a line may break, so a file name or URL stays in its cell."""
    marked = _LONG_WORD.sub(lambda word: "\0".join(_PIECE.findall(word[0])), text)
    return {"pieces": marked.split("\0"), "cjk": bool(_CJK.search(text))}


def _block(block: Block) -> dict[str, Any]:
    match block:
        case Heading():
            return {
                "kind": "heading",
                "level": block.level,
                "starts_page": block.starts_page,
                **_text(block.text),
            }
        case Paragraph():
            look = {"style": block.style, "tone": block.tone}
            return {"kind": "paragraph", **look, "lead": _text(block.lead), **_text(block.text)}
        case Notice():
            return {"kind": "notice", "tone": block.tone, "paragraphs": list(map(_block, block.paragraphs))}
        case Table():
            rows = [
                {"short": is_short(row, block.widths), "cells": [list(map(_block, cell)) for cell in row]}
                for row in block.rows
            ]
            head = {"header": block.header, "subject": _text(block.subject), "small": block.small}
            caption = block.caption and _block(block.caption)
            return {"kind": "table", **head, "caption": caption, "widths": block.widths, "rows": rows}
