"""Joins PDFs into one, writing each as it comes. pypdf's own writer would hold every page until the end."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, BinaryIO

from pypdf import PdfReader
from pypdf.generic import (
    ArrayObject,
    DictionaryObject,
    IndirectObject,
    NameObject,
    NumberObject,
    PdfObject,
    create_string_object,
)

_OF_THE_FIRST = ("/Lang", "/Metadata", "/ViewerPreferences")


@dataclass
class _Bookmark:
    reference: IndirectObject
    entries: dict[str, Any]
    children: list["_Bookmark"] = field(default_factory=list)


def _dictionary(**entries: PdfObject) -> DictionaryObject:
    return DictionaryObject({NameObject(f"/{name}"): it for name, it in entries.items()})


def _flattened(outline: Sequence[Any]) -> Iterator[Any]:
    for it in outline:
        yield from _flattened(it) if isinstance(it, list) else [it]


class JoinedPdf:
    """Keeps only each object's offset, and the bookmarks. Its properties are those of the first part."""

    def __init__(self, out: BinaryIO) -> None:
        self._out, self._offsets, self._pages = out, list[int](), ArrayObject()
        self._page_tree, self._bookmarks = self._reserve(), _Bookmark(self._reserve(), {})
        self._catalog = _dictionary(
            Type=NameObject("/Catalog"), Pages=self._page_tree, Outlines=self._bookmarks.reference
        )
        self._trailer = _dictionary(Root=self._reserve())
        out.write(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n")

    @property
    def page_count(self) -> int:
        return len(self._pages)

    def append(self, pdf: bytes, levels: Sequence[int]) -> None:
        """Adds a PDF's pages and bookmarks. `levels` has each bookmark's, which is 1 or 2."""
        with PdfReader(io.BytesIO(pdf)) as reader:
            # Read first, since copying an object renumbers its references.
            bookmarks, pages = [*_flattened(reader.outline)], [*reader.pages]
            references, waiting = {reader.root_object.raw_get("/Pages").idnum: self._page_tree}, []

            def renumbered(value: Any) -> Any:
                if isinstance(value, IndirectObject):
                    if value.idnum not in references:
                        references[value.idnum] = self._reserve()
                        waiting.append(value)
                    return references[value.idnum]
                if isinstance(value, DictionaryObject):
                    value.update({name: renumbered(it) for name, it in dict.items(value)})
                return ArrayObject(map(renumbered, value)) if isinstance(value, ArrayObject) else value

            if not self._pages:
                root = reader.root_object
                self._catalog.update(
                    {NameObject(it): renumbered(root.raw_get(it)) for it in _OF_THE_FIRST if it in root}
                )
                self._trailer[NameObject("/Info")] = renumbered(reader.trailer.raw_get("/Info"))
            self._pages += [renumbered(it.indirect_reference) for it in pages]
            for it, level in zip(bookmarks, levels, strict=False):
                siblings = self._bookmarks.children
                if level > 1 and siblings:
                    siblings = siblings[-1].children
                entries = {"Title": create_string_object(it.title), "Dest": renumbered(it.dest_array)}
                siblings.append(_Bookmark(self._reserve(), entries))
            while waiting:
                source = waiting.pop()
                self._write(references[source.idnum], renumbered(source.get_object()))

    def close(self) -> None:
        count = NumberObject(self.page_count)
        self._write(self._page_tree, _dictionary(Type=NameObject("/Pages"), Kids=self._pages, Count=count))
        self._write_bookmark(self._bookmarks)
        self._write(self._trailer.raw_get("/Root"), self._catalog)
        start, size = self._out.tell(), len(self._offsets) + 1
        self._out.write(b"xref\n0 %d\n0000000000 65535 f \n" % size)
        self._out.writelines(b"%010d 00000 n \n" % it for it in self._offsets)
        self._out.write(b"trailer\n")
        self._trailer[NameObject("/Size")] = NumberObject(size)
        self._trailer.write_to_stream(self._out)
        self._out.write(b"\nstartxref\n%d\n%%%%EOF\n" % start)

    def _write_bookmark(self, bookmark: _Bookmark) -> None:
        entries, children = bookmark.entries, bookmark.children
        for before, after in pairwise(children):
            before.entries["Next"], after.entries["Prev"] = after.reference, before.reference
        for child in children:
            child.entries["Parent"] = bookmark.reference
            self._write_bookmark(child)
        if children:
            # A negative count shows a bookmark closed.
            count = NumberObject(len(children) if bookmark is self._bookmarks else -len(children))
            entries |= {"First": children[0].reference, "Last": children[-1].reference, "Count": count}
        self._write(bookmark.reference, _dictionary(**entries))

    def _reserve(self) -> IndirectObject:
        self._offsets.append(0)
        return IndirectObject(len(self._offsets), 0, None)

    def _write(self, reference: IndirectObject, value: PdfObject) -> None:
        self._offsets[reference.idnum - 1] = self._out.tell()
        self._out.write(b"%d 0 obj\n" % reference.idnum)
        value.write_to_stream(self._out)
        self._out.write(b"\nendobj\n")
