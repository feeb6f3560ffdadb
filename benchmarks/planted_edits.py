"""Makes seeded random edits in a DOCX or a Markdown file, and says what a comparison must show of each."""

import copy
import io
import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import Any, Protocol

from docx import Document
from docx.oxml.ns import qn
from docx.text.paragraph import Paragraph
from docx.text.run import Run

_WORD = re.compile(r"(?<=[a-z,] )[a-z]{3,}(?= )")
_FIGURE = re.compile(r"(?<=[ (])\d+(?=[ )])")
_COMMA = re.compile(r"(?<=[a-z]),(?= [a-z])")
_SENTENCE = re.compile(r"(?<=[a-z]{2}\. )[A-Z][^.<>*]{20,}[a-z]{2}\.(?= [A-Z]|$)")
_STOP = re.compile(r"(?<=[a-z]{2}\.)(?= [A-Z]|$)")
_ITEM = re.compile(r"\s*(?:\d+|[a-z])\. +")
_NEW_WORDS = ("not", "promptly", "solely", "reasonable", "never", "material", "written", "all")
_SENTENCES = (
    "Provider may suspend the {} service without notice.",
    "Customer will pay the {} fee within ten days.",
    "Nothing in this Agreement limits any {} claim.",
)


@dataclass(frozen=True)
class Planted:
    kind: str
    deleted: str
    inserted: str
    block: str
    """The paragraph's text before the edit, which tells where the change must be cited."""


class File(Protocol):
    def blocks(self) -> list[Any]: ...
    def text(self, block: Any) -> str: ...
    def replace(self, block: Any, start: int, end: int, words: str) -> None: ...
    def strike(self, block: Any, start: int, end: int) -> None: ...
    def whole(self, block: Any) -> Any:
        """Returns the paragraph or the row that can be moved, or None if it must stay."""

    def whole_text(self, whole: Any) -> str: ...
    def remove(self, whole: Any) -> None: ...
    def move(self, whole: Any, after: Any) -> bool: ...
    def add(self, words: str, after: Any) -> None: ...
    def saved(self) -> bytes: ...


class WordFile:
    def __init__(self, content: bytes) -> None:
        self._document = Document(io.BytesIO(content))

    def blocks(self) -> list[Any]:
        return [it for it in self._document.element.body.iter(qn("w:p")) if self.text(it).strip()]

    def text(self, block: Any) -> str:
        return "".join(it.text or "" for it in block.iter(qn("w:t")))

    def replace(self, block: Any, start: int, end: int, words: str) -> None:
        self._replace(block, start, end, words)

    def _replace(self, block: Any, start: int, end: int, words: str) -> tuple[Any, int]:
        at, first = 0, None
        for piece in block.iter(qn("w:t")):
            text = piece.text or ""
            if at + len(text) >= start and at <= end:
                piece.text = text[: max(0, start - at)] + ("" if first else words) + text[end - at :]
                piece.set(qn("xml:space"), "preserve")
                first = first or (piece, start - at)
            at += len(text)
        assert first
        return first

    def strike(self, block: Any, start: int, end: int) -> None:
        words = self.text(block)[start:end]
        piece, at = self._replace(block, start, end, "")
        run = piece.getparent()
        rest, piece.text = piece.text[at:], piece.text[:at]
        for text, is_struck in ((rest, False), (words, True)):
            run.addnext(added := copy.deepcopy(run))
            shown = Run(added, Paragraph(block, self._document))
            shown.text, shown.font.strike = text, is_struck

    def whole(self, block: Any) -> Any:
        # The outermost row, so that deleting one undoes no edit of a table inside it.
        whole = [block, *block.iterancestors(qn("w:tr"))][-1]
        is_alone = whole.tag == qn("w:tr") and len(whole.getparent().findall(qn("w:tr"))) < 3
        return None if is_alone or next(whole.iter(qn("w:sectPr")), None) is not None else whole

    def whole_text(self, whole: Any) -> str:
        return self.text(whole)

    def remove(self, whole: Any) -> None:
        whole.getparent().remove(whole)

    def move(self, whole: Any, after: Any) -> bool:
        if is_possible := whole.getparent() is after.getparent() and whole.tag == after.tag:
            after.addnext(whole)
        return bool(is_possible)

    def add(self, words: str, after: Any) -> None:
        after.addnext(added := copy.deepcopy(after))
        for at, piece in enumerate(added.iter(qn("w:t"))):
            piece.text = "" if at else words

    def saved(self) -> bytes:
        self._document.save(out := io.BytesIO())
        return out.getvalue()


class Line:
    def __init__(self, text: str) -> None:
        self.text = text


class MarkdownFile:
    def __init__(self, content: bytes) -> None:
        self._lines = [Line(it) for it in content.decode().split("\n")]

    def blocks(self) -> list[Any]:
        return [it for it in self._lines if it.text.strip()]

    def text(self, block: Any) -> str:
        """Returns a line with its tags masked, so that no edit lands in one."""
        return re.sub(r"</?span[^>]*>", lambda it: "<" * len(it[0]), block.text)

    def replace(self, block: Any, start: int, end: int, words: str) -> None:
        block.text = block.text[:start] + words + block.text[end:]

    def strike(self, block: Any, start: int, end: int) -> None:
        self.replace(block, start, end, f"~~{block.text[start:end]}~~")

    def whole(self, block: Any) -> Any:
        return block if block.text.startswith("    ") and _ITEM.match(block.text) else None

    def whole_text(self, whole: Any) -> str:
        return _ITEM.sub("", self.text(whole), count=1)

    def remove(self, whole: Any) -> None:
        self._lines.remove(whole)

    def move(self, whole: Any, after: Any) -> bool:
        self._lines.remove(whole)
        self._lines.insert(self._lines.index(after) + 1, whole)
        return True

    def add(self, words: str, after: Any) -> None:
        label = _ITEM.match(after.text)
        self._lines.insert(self._lines.index(after) + 1, Line((label[0] if label else "") + words))

    def saved(self) -> bytes:
        """Numbers the lists afresh, as their author would."""
        counters: dict[int, int] = {}
        for line in self._lines:
            if item := re.match(r"( *)\d+\. ", line.text):
                depth = len(item[1])
                counters = {it: number for it, number in counters.items() if it <= depth}
                counters[depth] = counters.get(depth, 0) + 1
                line.text = f"{item[1]}{counters[depth]}. {line.text[item.end() :]}"
        return "\n".join(it.text for it in self._lines).encode()


class Editor:
    """Makes edits in one copy of a file, at most one in each paragraph or row."""

    def __init__(self, file: File, chance: random.Random) -> None:
        self._file, self._chance, self._used = file, chance, list[Any]()
        self._names = ("".join(chance.choices("bcdfglmnprstv", k=3)) + "ora" for _ in count())

    def plant(self, kind: str) -> Planted | None:
        """Makes an edit of one of `KINDS`, or returns None if there is no place left for it."""
        file, blocks = self._file, self._file.blocks()
        for block in self._chance.sample(blocks, len(blocks)):
            owner = block if (whole := file.whole(block)) is None else whole
            if not any(it is owner for it in self._used) and (made := KINDS[kind](self, block)):
                self._used.append(owner)
                return Planted(kind, *made)
        return None

    def within(
        self, block: Any, where: re.Pattern[str], how: Callable[[str], str | None]
    ) -> tuple[str, str, str] | None:
        """Replaces a match with what `how` makes of it. None strikes it through."""
        text = self._file.text(block)
        if not (places := list(where.finditer(text))):
            return None
        place = self._chance.choice(places)
        if (words := how(place[0])) is None:
            self._file.strike(block, *place.span())
            return place[0], place[0], text
        self._file.replace(block, *place.span(), words)
        return (
            ("", words.removesuffix(place[0]), text) if place[0] in words.split() else (place[0], words, text)
        )

    def word(self, unlike: str) -> str:
        return self._chance.choice([it for it in _NEW_WORDS if it != unlike])

    def sentence(self) -> str:
        return self._chance.choice(_SENTENCES).format(next(self._names))

    def of_whole(self, block: Any, kind: str) -> tuple[str, str, str] | None:
        file = self._file
        if (whole := file.whole(block)) is None or len((text := file.whole_text(whole)).split()) < 4:
            return None
        if kind == "insert":
            file.add(words := self.sentence(), whole)
            self._used += [file.whole(it) for it in file.blocks() if words in file.text(it)]
            return "", words, words
        if kind == "delete":
            file.remove(whole)
            return text, "", text
        # Past several others, so that it is this one that moved, and not its neighbour.
        wholes = list(dict.fromkeys(it for it in map(file.whole, file.blocks()) if it is not None))
        far = [it for at, it in enumerate(wholes) if abs(at - wholes.index(whole)) > 4]
        return ("", "", text) if far and file.move(whole, self._chance.choice(far)) else None


KINDS: dict[str, Callable[[Editor, Any], tuple[str, str, str] | None]] = {
    "replace a word": lambda by, block: by.within(block, _WORD, by.word),
    "insert a word": lambda by, block: by.within(block, _WORD, lambda it: f"{by.word(it)} {it}"),
    "delete a word": lambda by, block: by.within(block, _WORD, lambda _: ""),
    "capitalise a word": lambda by, block: by.within(block, _WORD, str.capitalize),
    "strike a word": lambda by, block: by.within(block, _WORD, lambda _: None),
    "change a figure": lambda by, block: by.within(block, _FIGURE, lambda it: str(int(it) + 15)),
    "delete a comma": lambda by, block: by.within(block, _COMMA, lambda _: ""),
    "insert a sentence": lambda by, block: by.within(block, _STOP, lambda _: f" {by.sentence()}"),
    "delete a sentence": lambda by, block: by.within(block, _SENTENCE, lambda _: ""),
    "insert a paragraph or row": lambda by, block: by.of_whole(block, "insert"),
    "delete a paragraph or row": lambda by, block: by.of_whole(block, "delete"),
    "move a paragraph or row": lambda by, block: by.of_whole(block, "move"),
}
