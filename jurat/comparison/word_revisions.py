"""Lists a DOCX's tracked changes, and accepts or rejects them as Word would."""

import io
import re
import zipfile
from collections.abc import Callable, Collection, Iterator
from typing import Literal, NamedTuple, TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element
_PARSER = etree.XMLParser(resolve_entities=False, huge_tree=True)
_ADDING = ("ins", "moveTo", "cellIns")
_REMOVING = ("del", "moveFrom", "cellDel")
_FORMATTING = tuple(f"{it}Change" for it in ("rPr", "pPr", "sectPr", "tblPr", "tblPrEx", "trPr", "tcPr"))
_RECORDS = ("tblGridChange", "numberingChange", "cellMerge")
_RANGES = ("moveFrom", "moveTo", "customXmlIns", "customXmlDel", "customXmlMoveFrom", "customXmlMoveTo")
_RANGE_STARTS = tuple(f"{it}RangeStart" for it in _RANGES)
_ALL = (*_ADDING, *_REMOVING, *_FORMATTING, *_RECORDS, *_RANGE_STARTS)
_MAY_HOLD_ONE = re.compile(rf"[<:](?:{'|'.join(_ALL)})[\s/>]".encode())
# What a record of earlier properties does not hold, and so stays when it is restored.
_UNRECORDED = (*_ADDING, *_REMOVING, "cellMerge", "rPr", "sectPr", "headerReference", "footerReference")
_RESTORED = {"delText": "t", "delInstrText": "instrText"}


class Revision(NamedTuple):
    """One tracked change."""

    author: str
    date: str
    kind: Literal["inserted", "deleted", "formatted"]
    """A move is a deletion and an insertion."""
    text: str


Decide: TypeAlias = Callable[[Revision], Literal["accept", "reject"] | None]


def revisions_in(docx: bytes) -> list[Revision]:
    """Returns the tracked changes of the body, the notes, the headers and every other part."""
    with zipfile.ZipFile(io.BytesIO(docx)) as archive:
        roots = (_tracked_xml(name, archive) for name in archive.namelist())
        return [_revision(it) for root in roots if root is not None for it in _find(root, *_ALL)]


def accepted(docx: bytes, authors: Collection[str] | None = None) -> bytes:
    """Returns the file with these authors' changes accepted, or everyone's. The others' stay tracked."""
    return resolved(docx, lambda it: "accept" if authors is None or it.author in authors else None)


def rejected(docx: bytes, authors: Collection[str] | None = None) -> bytes:
    """Returns the file with these authors' changes rejected, or everyone's. The others' stay tracked."""
    return resolved(docx, lambda it: "reject" if authors is None or it.author in authors else None)


def resolved(docx: bytes, decide: Decide) -> bytes:
    """Returns the file with each change accepted, rejected or, where `decide` gives None, left tracked."""
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(docx)) as source, zipfile.ZipFile(out, "w") as target:
        for name in dict.fromkeys(source.namelist()):
            if (root := _tracked_xml(name, source)) is None:
                data = source.read(name)
            else:
                _resolve(root, decide)
                data = etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)
            target.writestr(name, data, zipfile.ZIP_DEFLATED, compresslevel=1)
    return out.getvalue()


def _tracked_xml(name: str, archive: zipfile.ZipFile) -> Element | None:
    if not name.lower().endswith(".xml") or not name.lower().startswith("word"):
        return None
    data = archive.read(name)
    is_utf16 = b"\0" in data[:4]
    return etree.fromstring(data, _PARSER) if is_utf16 or _MAY_HOLD_ONE.search(data) else None


def _name(element: Element | None) -> str:
    return element.tag.rpartition("}")[2] if element is not None and isinstance(element.tag, str) else ""


def _find(root: Element, *names: str) -> Iterator[Element]:
    return root.iter(*(f"{{*}}{name}" for name in names))


def _attribute(element: Element, name: str) -> str:
    return next((str(value) for key, value in element.items() if str(key).rpartition("}")[2] == name), "")


def _revision(element: Element) -> Revision:
    name = _name(element).removesuffix("RangeStart")
    return Revision(
        _attribute(element, "author"),
        _attribute(element, "date"),
        "inserted" if name in _ADDING else "deleted" if name in _REMOVING else "formatted",
        "".join(it.text or "" for it in _find(element, "t", "delText")),
    )


def _resolve(root: Element, decide: Decide) -> None:
    decided = [(it, verdict) for it in _find(root, *_ALL) if (verdict := decide(_revision(it)))]
    joining, ended = set(), set()
    for element, verdict in decided:
        name, parent = _name(element), element.getparent()
        if parent is None:
            continue
        owner, goes = parent.getparent(), name in (_REMOVING if verdict == "accept" else _ADDING)
        if name in _FORMATTING and verdict == "reject":
            _restore_properties(element, parent)
        elif name in _RANGE_STARTS:
            ended.add((name.replace("Start", "End"), _attribute(element, "id")))
        elif goes and _name(parent) == "rPr" and owner is not None:
            if _name(owner) == "pPr":
                joining.add(owner.getparent())
            else:
                _remove(owner)
        elif goes and _name(parent) in ("trPr", "tcPr", "numPr"):
            _remove(parent if _name(parent) == "numPr" else owner)
        elif not goes and name in (*_ADDING, *_REMOVING):
            for inner in list(element):
                element.addprevious(inner)
        _remove(element)
    for end in list(_find(root, *(f"{it}RangeEnd" for it in _RANGES))):
        if (_name(end), _attribute(end, "id")) in ended:
            _remove(end)
    for text in list(_find(root, *_RESTORED)):
        if next(text.iterancestors("{*}del", "{*}moveFrom"), None) is None:
            text.tag = text.tag.removesuffix(_name(text)) + _RESTORED[_name(text)]
    for outer, inner_name in (("tr", "tc"), ("tbl", "tr")):
        for empty in [it for it in _find(root, outer) if next(_find(it, inner_name), None) is None]:
            _remove(empty)
    # From the last, so that each paragraph's content moves once.
    for paragraph in reversed([it for it in _find(root, "p") if it in joining]):
        _join_with_next(paragraph)


def _remove(element: Element | None) -> None:
    if element is not None and (parent := element.getparent()) is not None:
        parent.remove(element)


def _restore_properties(change: Element, properties: Element) -> None:
    for setting in list(properties):
        if setting is not change and _name(setting) not in _UNRECORDED:
            properties.remove(setting)
    # The schema has a paragraph's and a row's own settings first, and a run's and a section's last.
    at = len(properties) if _name(properties) in ("rPr", "sectPr") else 0
    properties[at:at] = [it for earlier in change for it in earlier if _name(it) not in _UNRECORDED]


def _join_with_next(paragraph: Element) -> None:
    """Removes a paragraph's mark. Its content opens the next paragraph, whose properties stand."""
    content = [it for it in paragraph if _name(it) != "pPr"]
    block = next(paragraph.itersiblings("{*}p", "{*}tbl", "{*}sdt"), None)
    if block is not None and _name(block) == "sdt":
        block = next(_find(block, "p", "tbl"), None)
    if block is not None and _name(block) == "p":
        at = int(len(block) > 0 and _name(block[0]) == "pPr")
        block[at:at] = content
        _remove(paragraph)
    elif next(_find(paragraph, "r"), None) is None:
        before = next(paragraph.itersiblings("{*}p", "{*}tbl", preceding=True), None)
        # A cell and the body must end in a paragraph, and one must part two tables.
        if _name(before) == "p" or (before is None and block is not None):
            for marker in content:
                paragraph.addprevious(marker)
            _remove(paragraph)
