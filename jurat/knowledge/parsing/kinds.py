"""What a file is, judged from its name and its first bytes."""

import codecs
import re
from enum import StrEnum
from pathlib import PurePosixPath

from jurat.knowledge.extraction import EmptyFile, UnsupportedFile

HEAD_BYTES = 8192
UNSUPPORTED = (
    "this kind of file is not supported; Jurat reads "
    "PDF, DOCX, DOC, ODT, RTF, XLSX, XLS, ODS, CSV, TSV, PPTX, PPT, OFD, HTML, EML, MBOX, MSG, Markdown, "
    "text, images (PNG, JPEG, TIFF, BMP, GIF, WebP) and zip archives"
)
ZIP_MAGIC = (b"PK\x03\x04", b"PK\x05\x06")
COMPOUND_MAGIC = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
MAILBOX_SEPARATOR = re.compile(rb"^From (?:(?=.*\d:\d\d).*|-? ?\r?)\n(?=[!-9;-~]+:)", re.M)


class FileKind(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    PDF = "pdf"
    OFD = "ofd"
    DOCX = "docx"
    DOC = "doc"
    ODT = "odt"
    RTF = "rtf"
    XLSX = "xlsx"
    XLS = "xls"
    ODS = "ods"
    CSV = "csv"
    PPTX = "pptx"
    PPT = "ppt"
    HTML = "html"
    EML = "eml"
    MBOX = "mbox"
    MSG = "msg"
    IMAGE = "image"
    ZIP = "zip"


_EXTENSIONS = {
    f".{extension}": kind
    for kind, extensions in {
        FileKind.TEXT: "txt text",
        FileKind.MARKDOWN: "md markdown",
        FileKind.PDF: "pdf",
        FileKind.OFD: "ofd",
        FileKind.DOCX: "docx docm dotx dotm",
        FileKind.DOC: "doc dot wps",
        FileKind.ODT: "odt",
        FileKind.RTF: "rtf",
        FileKind.XLSX: "xlsx xlsm xlsb xltx",
        FileKind.XLS: "xls et",
        FileKind.ODS: "ods",
        FileKind.CSV: "csv tsv",
        FileKind.PPTX: "pptx pptm",
        FileKind.PPT: "ppt pps",
        FileKind.HTML: "html htm xhtml",
        FileKind.EML: "eml mht mhtml",
        FileKind.MBOX: "mbox mbx",
        FileKind.MSG: "msg",
        FileKind.IMAGE: "png jpg jpeg tif tiff bmp gif webp",
        FileKind.ZIP: "zip",
    }.items()
    for extension in extensions.split()
}
OFFICE_FOLDERS = {"word/": FileKind.DOCX, "xl/": FileKind.XLSX, "ppt/": FileKind.PPTX}
MIME_TYPES = {"opendocument.text": FileKind.ODT, "opendocument.spreadsheet": FileKind.ODS}
_PACKAGES = OFFICE_FOLDERS | MIME_TYPES
_IMAGE = re.compile(rb"\x89PNG\r\n|\xff\xd8\xff|II\*\0|MM\0\*|GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0", re.S)
_PDF_OBJECT = re.compile(rb"(?<!\d)\d+\s+\d+\s+obj\b")
_HTML = re.compile(
    rb"\s*(?:<\?xml[^>]*>\s*|<!--(?:(?!-->).)*-->\s*)*<(?:!doctype\s+html|html|head|body|table|meta|div)\b",
    re.I | re.S,
)
_FLAT_OFFICE = re.compile(
    rb"(?:\s*<[?!][^<>]*>)*\s*<(?:w:wordDocument|pkg:package|office:document|(?:ss:)?Workbook|ofd:\w+)\s"
)
_MAIL = re.compile(rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?(?:MIME-Version|Message-ID|Received):", re.I)
_CONTROLS = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_LITTER_NAMES = {".ds_store", "thumbs.db", "ehthumbs.db", "desktop.ini", ".localized", ".gitkeep", "icon\r"}
_LITTER_FOLDERS = {
    "__macosx",
    ".git",
    ".svn",
    ".hg",
    ".trashes",
    ".spotlight-v100",
    ".fseventsd",
    "$recycle.bin",
}
_LITTER_PATTERN = re.compile(r"~\$.*|\._.*|\.~lock\..*#|~.*\.tmp|\..*\.sw[op]|.*:zone\.identifier")


def kind_of(name: str, head: bytes) -> FileKind:
    """Detects a file's kind. Content beats a wrong extension, but markup in a file named as text is text."""
    if not head.removeprefix(codecs.BOM_UTF8):
        raise EmptyFile("the file is empty")
    named = _EXTENSIONS.get(PurePosixPath(name).suffix.lower())
    if signed := _by_signature(head, named):
        return signed
    if named in (FileKind.TEXT, FileKind.MARKDOWN, FileKind.CSV):
        return named
    if marked := _by_markup(head):
        return marked
    if named in (None, FileKind.DOC, FileKind.XLS) and _is_text(head):
        return FileKind.CSV if named is FileKind.XLS else FileKind.TEXT
    if named is None:
        raise UnsupportedFile(UNSUPPORTED)
    return named


def is_litter(name: str) -> bool:
    """Whether a slash-separated path is something that a program left beside the documents."""
    parts = name.lower().split("/")
    return (
        parts[-1] in _LITTER_NAMES
        or not _LITTER_FOLDERS.isdisjoint(parts)
        or _LITTER_PATTERN.fullmatch(parts[-1]) is not None
    )


def _by_signature(head: bytes, named: FileKind | None) -> FileKind | None:
    """Detects a kind by magic bytes. For a container it is a guess, which the parser then corrects."""
    if head.startswith(ZIP_MAGIC):
        if named in (FileKind.ZIP, FileKind.OFD) or named in _PACKAGES.values():
            return named
        if b"[Content_Types].xml" in head or b"_rels/" in head or b"mimetypeapplication/" in head:
            return next((kind for mark, kind in _PACKAGES.items() if mark.encode() in head), FileKind.DOCX)
        return FileKind.ZIP
    if head.startswith(COMPOUND_MAGIC):
        office = (FileKind.DOCX, FileKind.XLSX, FileKind.PPTX, FileKind.XLS, FileKind.PPT, FileKind.MSG)
        return named if named in office else FileKind.DOC
    if named is FileKind.PDF and b"%PDF-" in head:
        return FileKind.PDF
    # These signatures are printable, so a sentence can open with one.
    if head.startswith(b"%PDF-") and (_PDF_OBJECT.search(head) or not _is_text(head)):
        return FileKind.PDF
    return FileKind.IMAGE if _IMAGE.match(head) and _CONTROLS.search(head[:64]) else None


def _by_markup(head: bytes) -> FileKind | None:
    # Without its mark and its NULs, the markup of a UTF-16 file reads as ASCII.
    start = head.lstrip(b"\xef\xbb\xbf\xff\xfe").replace(b"\0", b"")
    if start.lstrip().startswith(b"{\\rtf"):
        return FileKind.RTF
    if _HTML.match(start):
        return FileKind.HTML
    if _FLAT_OFFICE.match(start):
        raise UnsupportedFile("Office files that are saved as XML are not supported; save it as DOCX or XLSX")
    if MAILBOX_SEPARATOR.match(start.lstrip()):
        return FileKind.MBOX
    return FileKind.EML if _MAIL.match(start) else None


def _is_text(head: bytes) -> bool:
    if head.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return True
    # Latin text in UTF-16 has a NUL at every other byte.
    if abs(head[0::2].count(0) - head[1::2].count(0)) > len(head) // 4:
        head = head.replace(b"\0", b"")
    return len(_CONTROLS.findall(head)) <= len(head) // 100
