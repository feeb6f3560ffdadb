"""Reads an OFD: its pages with their templates and annotations, and its attachments."""

import io
import posixpath
from collections.abc import Iterator
from functools import partial

from lxml import etree

from jurat.knowledge.extraction import CorruptFile, EncryptedFile, Extraction
from jurat.knowledge.parsing.archives import open_archive
from jurat.knowledge.parsing.composer import TextComposer
from jurat.knowledge.parsing.ofd.drawing import Painter, numbers
from jurat.knowledge.parsing.ofd.writer import PdfWriter
from jurat.knowledge.parsing.package import Element
from jurat.knowledge.parsing.pdf import document as pdf
from jurat.knowledge.parsing.task import ParseTask

_PARSER = etree.XMLParser(resolve_entities=False, huge_tree=True, remove_comments=True, remove_pis=True)
_POINTS_PER_MM = 72 / 25.4


def read(data: bytes, task: ParseTask) -> Extraction:
    out, files, writer = TextComposer(task), _Files(data), PdfWriter()
    if files.has("Encryptions.xml"):
        raise EncryptedFile("the OFD is encrypted; save an open copy")
    documents = list(files.follow(files.xml("OFD.xml").iterfind("{*}DocBody/{*}DocRoot")))
    number = 0
    for document in documents:
        reader = _Document(document, files, writer, task)
        for page in document.iterfind("{*}Pages/{*}Page"):
            number += 1
            for unread in reader.redraw(page):
                out.gap(f"page {number} has {unread}")
            task.advance()
    if not number:
        raise CorruptFile("the file is corrupt: the OFD has no pages; get a new copy")
    pdf.write(writer.finish(), out, task)
    for document in documents:
        for attachments in files.follow(document.iterchildren("{*}Attachments")):
            for place in attachments.iterfind("{*}Attachment/{*}FileLoc"):
                path = files.path(place)
                # An invoice or a certificate carries its fields again as XML, for machines.
                if not path.endswith(".xml"):
                    out.attach(posixpath.basename(place.text or ""), partial(files.read, path))
    return out.finish()


class _Files:
    def __init__(self, data: bytes) -> None:
        self._archive = open_archive(io.BytesIO(data))
        self._names = {name.replace("\\", "/").lstrip("/").lower(): name for name in self._archive.namelist()}

    def has(self, path: str) -> bool:
        return path.lower() in self._names

    def read(self, path: str) -> bytes:
        if not self.has(path):
            raise CorruptFile(f"the file is corrupt: its part {path} is missing; get a new copy")
        return self._archive.read(self._names[path.lower()])

    def xml(self, path: str) -> Element:
        root = etree.fromstring(self.read(path), _PARSER)
        root.set("Folder", posixpath.dirname(path))
        return root

    def path(self, link: Element) -> str:
        """Returns the file that an element names. Writers differ on which folder that starts from."""
        root = link.getroottree().getroot()
        target = (link.get("BaseLoc") or link.text or "").strip().replace("\\", "/")
        folder = root.get("Folder", "")
        starts = (posixpath.join(folder, root.get("BaseLoc", "")), folder, folder.partition("/")[0], "")
        paths = [
            posixpath.normpath(posixpath.join("/", start, target)).lstrip("/").lower() for start in starts
        ]
        return next(filter(self.has, paths), paths[0])

    def follow(self, links: Iterator[Element]) -> Iterator[Element]:
        """Yields the XML of the files that are named, where they exist."""
        return map(self.xml, filter(self.has, map(self.path, links)))

    def media(self, resource: Element) -> bytes:
        return b"".join(
            map(self.read, filter(self.has, map(self.path, resource.iterchildren("{*}MediaFile"))))
        )


class _Document:
    def __init__(self, root: Element, files: _Files, writer: PdfWriter, task: ParseTask) -> None:
        self._root = root
        self._files = files
        self._writer = writer
        self._task = task
        self._painter = Painter(writer, files.media)
        self._templates = {it.get("ID"): it for it in root.iter("{*}TemplatePage")}
        self._annotations: dict[str | None, list[Element]] = {}
        for index in files.follow(root.iterchildren("{*}Annotations")):
            for page in index:
                self._annotations.setdefault(page.get("PageID"), []).extend(page.iterchildren("{*}FileLoc"))
        self._load(root.iter("{*}PublicRes", "{*}DocumentRes"))

    def redraw(self, link: Element) -> list[str]:
        """Adds a page to the PDF, and returns what on it could not be drawn."""
        files, self._painter.unread = self._files, set()
        page = next(files.follow(iter([link])), None)
        if page is None:
            self._writer.page(595, 842, "", [])
            return ["lost its content"]
        sheets = [page]
        for used in page.iterchildren("{*}Template"):
            template = self._templates.get(used.get("TemplateID"))
            found = [] if template is None else list(files.follow(iter([template])))
            if template is None or not found:
                self._painter.unread.add("lost its template")
            else:
                is_over = used.get("ZOrder", template.get("ZOrder")) == "Foreground"
                sheets.insert(len(sheets) if is_over else sheets.index(page), found[0])
        self._load(link for sheet in sheets for link in sheet.iterchildren("{*}PageRes"))
        layers = [layer for sheet in sheets for layer in sheet.iterfind("{*}Content/{*}Layer")]
        layers.sort(key=lambda layer: {"Background": -1, "Foreground": 1}.get(layer.get("Type", ""), 0))
        notes = [it for file in files.follow(iter(self._annotations.get(link.get("ID"), []))) for it in file]
        layers += [
            it for note in notes if note.get("Visible") != "false" for it in note.iter("{*}Appearance")
        ]
        boxes = (it.findtext(".//{*}PhysicalBox") for it in (page, *sheets, self._root))
        x, y, width, height = (
            _POINTS_PER_MM * it for it in numbers(next(filter(None, boxes), None), 0, 0, 210, 297)
        )
        content = [f"{_POINTS_PER_MM:f} 0 0 {-_POINTS_PER_MM:f} {-x:f} {height + y:f} cm"]
        for layer in layers:
            for operators in self._painter.draw(layer):
                # Groups can repeat one another, so a small file can draw without end.
                self._task.allowance.spend(len(operators) + 64, 0)
                content.append(operators)
        comments = [text for note in notes if (text := (note.findtext("{*}Remark") or "").strip())]
        self._writer.page(width, height, "\n".join(content), comments)
        return sorted(self._painter.unread)

    def _load(self, links: Iterator[Element]) -> None:
        for resources in self._files.follow(links):
            self._painter.resources |= {item.get("ID", ""): item for kind in resources for item in kind}
