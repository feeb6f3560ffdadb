"""Adds comments to a Word package, and packs it again with every other part's bytes as they were."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from lxml import etree

from jurat.knowledge.parsing.package import Element, Package, Part

_TYPES = "[Content_Types].xml"
_DOCUMENT = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
_COMMENTS = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
_RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"
_LINK_TO_COMMENTS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/comments"
_STRICT_LINK_TO_COMMENTS = "http://purl.oclc.org/ooxml/officeDocument/relationships/comments"
_ID = re.compile(rb""":id=["'](\d{1,10})["']""")
_PARSER = etree.XMLParser(resolve_entities=False)


def is_docx(data: bytes) -> bool:
    """Whether a file is a plain Word document. A template or one with macros cannot be named `.docx`."""
    if not (data.startswith(b"PK") and zipfile.is_zipfile(io.BytesIO(data))):
        return False
    package = Package(data)
    return package.has(_TYPES) and _DOCUMENT.encode() in package.read(_TYPES)


def unused_ids(data: bytes) -> Iterator[int]:
    """Yields the ids that no change, comment or bookmark has, in any part."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = (archive.read(it) for it in archive.namelist() if it.lower().endswith(".xml"))
        used = {int(it) for part in parts for it in _ID.findall(part)}
    return (it for it in count(1) if it not in used)


def serialized(root: Element) -> bytes:
    return etree.tostring(root.getroottree(), xml_declaration=True, encoding="UTF-8", standalone=True)


def with_comments(package: Package, main: Part, comments: Sequence[Element]) -> dict[str, bytes]:
    """Returns the parts that change, by name, when comments are added after any that the file has."""
    if not comments:
        return {}
    if existing := next(main.related("comments"), None):
        root = existing.xml()
        root.extend(comments)
        return {existing.name: serialized(root)}
    namespace = etree.QName(comments[0]).namespace or ""
    root = etree.Element(f"{{{namespace}}}comments", nsmap={"w": namespace})
    root.extend(comments)
    folder, base = posixpath.split(main.name)
    targets = (f"comments{number or ''}.xml" for number in count())
    target = next(it for it in targets if not package.has(posixpath.join(folder, it)))
    name, links_name = posixpath.join(folder, target), posixpath.join(folder, "_rels", f"{base}.rels")

    types = etree.fromstring(package.read(_TYPES), _PARSER)
    types[:] = [it for it in types if it.get("PartName", "").lower() != f"/{name}".lower()]
    override = f"{{{etree.QName(types).namespace}}}Override"
    etree.SubElement(types, override, PartName=f"/{name}", ContentType=_COMMENTS)

    empty = f'<Relationships xmlns="{_RELATIONSHIPS}"/>'.encode()
    links = etree.fromstring(package.read(links_name) if package.has(links_name) else empty, _PARSER)
    kind = _STRICT_LINK_TO_COMMENTS if "purl.oclc.org" in namespace else _LINK_TO_COMMENTS
    links[:] = [it for it in links if it.get("Type") != kind]
    taken = {it.get("Id") for it in links}
    id = next(it for number in count(1) if (it := f"rId{number}") not in taken)
    etree.SubElement(links, f"{{{_RELATIONSHIPS}}}Relationship", Id=id, Type=kind, Target=target)
    return {name: serialized(root), _TYPES: serialized(types), links_name: serialized(links)}


def repacked(data: bytes, changed: Mapping[str, bytes]) -> bytes:
    """Returns a package with some parts replaced or added. It has no clock time, so the bytes repeat."""
    left = {name.lower(): (name, content) for name, content in changed.items()}
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(packed, "w") as new:
        for name in dict.fromkeys(old.namelist()):
            key = name.replace("\\", "/").lower()
            content = left.pop(key)[1] if key in left else old.read(name)
            new.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        for name, content in left.values():
            new.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
