"""The zip of XML parts that DOCX, XLSX and PPTX share, and the drawings in all three."""

import io
import posixpath
from collections.abc import Iterator
from typing import TypeAlias
from urllib.parse import unquote

from lxml import etree

from jurat.knowledge.extraction import CorruptFile
from jurat.knowledge.parsing import pictures
from jurat.knowledge.parsing.archives import open_archive
from jurat.knowledge.parsing.composer import TextComposer
from jurat.knowledge.parsing.marks import SHIFTS, Shift, marked
from jurat.knowledge.parsing.task import ParseTask

Element: TypeAlias = etree._Element
_PARSER = etree.XMLParser(resolve_entities=False, huge_tree=True, remove_comments=True, remove_pis=True)
_EMU_PER_UNIT = {"pt": 12_700, "in": 914_400, "cm": 360_000, "mm": 36_000, "px": 9_525}


def name_of(element: Element) -> str:
    """Returns an element's name without its namespace, which differs in strict and transitional OOXML."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def attribute(element: Element | None, name: str) -> str | None:
    attributes = [] if element is None else element.items()
    return next((str(value) for key, value in attributes if str(key).rpartition("}")[2] == name), None)


def child(element: Element | None, *path: str) -> Element | None:
    for name in path:
        element = None if element is None else next(element.iterchildren(f"{{*}}{name}"), None)
    return element


def value(element: Element | None, *path: str) -> str | None:
    return attribute(child(element, *path), "val")


def reference(element: Element) -> str | None:
    """Returns the id of the relationship that the element points to."""
    return next((str(value) for key, value in element.items() if "/relationships}" in str(key)), None)


def drawn_paragraphs(element: Element) -> list[str]:
    return [rich_text(paragraph) for paragraph in element.iter("{*}p")]


def rich_text(element: Element) -> str:
    """Returns the text of a drawing's paragraph, or of a spreadsheet's string."""
    pieces = []
    for piece in element.iter("{*}t", "{*}br"):
        run = piece.getparent()
        if run is not None and name_of(run) != "rPh":  # A guide to pronunciation.
            baseline = float((attribute(child(run, "rPr"), "baseline") or "0").rstrip("%"))
            shift = SHIFTS.get(value(run, "rPr", "vertAlign") or "") or Shift.by(baseline)
            pieces.append(" " if name_of(piece) == "br" else marked(piece.text or "", shift=shift))
    return "".join(pieces)


class Package:
    def __init__(self, data: bytes) -> None:
        self._archive = open_archive(io.BytesIO(data))
        self._names = {name.replace("\\", "/").lower(): name for name in self._archive.namelist()}

    def main(self) -> "Part":
        part = next(Part(self, "").related("officeDocument"), None)
        if part is None:
            raise CorruptFile("the file is corrupt: its main part is missing; get a new copy")
        return part

    def has(self, name: str) -> bool:
        return name.lower() in self._names

    def read(self, name: str) -> bytes:
        return self._archive.read(self._names[name.lower()])


class Part:
    def __init__(self, package: Package, name: str) -> None:
        self.name = name
        self._package = package
        self._links: dict[str, tuple[str, str]] = {}
        """The kind and target of each relationship, by its id."""
        folder, base = posixpath.split(name)
        links = posixpath.join(folder, "_rels", f"{base}.rels")
        for link in etree.fromstring(package.read(links), _PARSER) if package.has(links) else ():
            path = posixpath.join("/", folder, unquote(link.get("Target", "")))
            target = posixpath.normpath(path).lstrip("/")
            if link.get("TargetMode") != "External" and package.has(target):
                self._links[link.get("Id", "")] = (link.get("Type", "").rpartition("/")[2], target)

    def data(self) -> bytes:
        return self._package.read(self.name)

    def xml(self) -> Element:
        return etree.fromstring(self.data(), _PARSER)

    def related(self, *kinds: str) -> Iterator["Part"]:
        return (Part(self._package, target) for kind, target in self._links.values() if kind in kinds)

    def follow(self, element: Element | None) -> "Part | None":
        """Returns the part that the element points to, or None for a link to something outside the file."""
        link = None if element is None else self._links.get(reference(element) or "")
        return Part(self._package, link[1]) if link else None


class Drawings:
    """Writes the text of pictures, charts, diagrams and embedded files, or reports them as gaps."""

    def __init__(self, out: TextComposer, task: ParseTask) -> None:
        self._out = out
        self._task = task
        self._seen: set[str] = set()
        self._embedded: list[Part] = []

    def write(self, drawing: Element, part: Part, where: str) -> None:
        objects = list(drawing.iter("{*}OLEObject", "{*}oleObj", "{*}objectEmbed"))
        for embedded in objects:
            self.embed(part.follow(embedded), where)
        for chart in drawing.iter("{*}chart", "{*}relIds"):
            if source := part.follow(chart):
                self._write_figure(source.xml())
        for picture in () if objects else drawing.iter("{*}blip", "{*}imagedata"):
            source = part.follow(picture)
            if _is_large(picture, source) and (source is None or self._is_new(source)):
                pictures.write_embedded(source.data() if source else None, where, self._out, self._task)

    def embed(self, source: Part | None, where: str) -> None:
        if source is None or source.name.endswith(".bin"):
            self._out.gap(f"an embedded object {where} was not read")
        elif self._is_new(source):
            self._embedded.append(source)

    def write_embedded_files(self) -> None:
        for source in self._embedded:
            self._out.attach(posixpath.basename(source.name), source.data)

    def _is_new(self, source: Part) -> bool:
        known = source.name in self._seen
        self._seen.add(source.name)
        return not known

    def _write_figure(self, figure: Element) -> None:
        with self._out.aside("figure"):
            for text in drawn_paragraphs(figure):
                self._out.paragraph(text)
            for series in figure.iter("{*}ser"):
                self._out.table([cell.text or "" for cell in axis.iter("{*}v")] for axis in series)


def _is_large(picture: Element, source: Part | None) -> bool:
    for frame in picture.iterancestors():
        for extent in (child(frame, "spPr", "xfrm", "ext"), child(frame, "extent")):
            if extent is not None and (area := float(extent.get("cx", 0)) * float(extent.get("cy", 0))):
                return pictures.is_large_in_emu(area)
        style = dict(rule.strip().partition(":")[::2] for rule in frame.get("style", "").split(";"))
        sides = [style.get(side, "") for side in ("width", "height")]
        if all(side[-2:] in _EMU_PER_UNIT for side in sides):
            width, height = (float(side[:-2]) * _EMU_PER_UNIT[side[-2:]] for side in sides)
            return pictures.is_large_in_emu(width * height)
    return source is not None and pictures.is_large(source.data())
