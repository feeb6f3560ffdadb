"""The zip of XML parts that DOCX, XLSX and PPTX share."""

import io
import posixpath
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import TypeAlias
from urllib.parse import unquote

from lxml import etree

from jurat.knowledge.extraction import CorruptFile
from jurat.knowledge.parsing.archives import DAMAGE, open_archive

Element: TypeAlias = etree._Element
_PARSER = etree.XMLParser(resolve_entities=False, huge_tree=True, remove_comments=True, remove_pis=True)
_NUMBER = re.compile(r"\s*-?(?:[0-9]{1,15}(?:\.[0-9]*)?|\.[0-9]+)(?:[eE]-[0-9]{1,2})?")


def name_of(element: Element) -> str:
    """Returns an element's name without its namespace, which differs in strict and transitional OOXML."""
    return _local_name(element.tag)


@lru_cache(maxsize=4096)
def _local_name(name: object) -> str:
    return name.rpartition("}")[2] if isinstance(name, str) else ""


def attribute(element: Element | None, name: str) -> str | None:
    for key, found in () if element is None else element.items():
        if _local_name(key) == name:
            return str(found)
    return None


def child(element: Element | None, *path: str) -> Element | None:
    for name in path:
        if element is None:
            break
        # What is sought is most often the first child, and a search by name takes longer to set up.
        first = next(iter(element), None)
        if first is not None and name_of(first) != name:
            first = next(element.iterchildren(f"{{*}}{name}"), None)
        element = first
    return element


def value(element: Element | None, *path: str) -> str | None:
    return attribute(child(element, *path), "val")


def reference(element: Element) -> str | None:
    """Returns the id of the relationship that the element points to."""
    return next((str(value) for key, value in element.items() if "/relationships}" in str(key)), None)


def number(text: str | None, default: float = 0) -> float:
    """Returns the number that a setting starts with. Like Office, this passes over one that is malformed."""
    found = _NUMBER.match(text or "")
    return float(found[0]) if found else default


def integer(text: str | None, default: int = 0) -> int:
    return int(number(text, default))


@contextmanager
def well_formed() -> Iterator[None]:
    try:
        yield
    except etree.XMLSyntaxError as error:
        raise CorruptFile(f"the file is corrupt ({error.msg}); get a new copy") from error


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
        try:
            return self._archive.read(self._names[name.lower()])
        except (*DAMAGE, RuntimeError) as error:
            raise CorruptFile(f"the file is corrupt ({error}); get a new copy") from error

    def xml(self, name: str) -> Element:
        with well_formed():
            return etree.fromstring(self.read(name), _PARSER)


class Part:
    def __init__(self, package: Package, name: str) -> None:
        self.name = name
        self._package = package
        self._links: dict[str, tuple[str, str]] = {}
        """The kind and target of each relationship, by its id."""
        folder, base = posixpath.split(name)
        links = posixpath.join(folder, "_rels", f"{base}.rels")
        for link in package.xml(links) if package.has(links) else ():
            path = posixpath.join("/", folder, unquote(link.get("Target", "")))
            target = posixpath.normpath(path).lstrip("/")
            if link.get("TargetMode") != "External" and package.has(target):
                self._links[link.get("Id", "")] = (link.get("Type", "").rpartition("/")[2], target)

    def data(self) -> bytes:
        return self._package.read(self.name)

    def xml(self) -> Element:
        return self._package.xml(self.name)

    def related(self, *kinds: str) -> Iterator["Part"]:
        return (Part(self._package, target) for kind, target in self._links.values() if kind in kinds)

    def follow(self, element: Element | None) -> "Part | None":
        """Returns the part that the element points to, or None for a link to something outside the file."""
        link = None if element is None else self._links.get(reference(element) or "")
        return Part(self._package, link[1]) if link else None
