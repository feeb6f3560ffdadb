"""MSG: an Outlook item, whose properties are streams in a compound file."""

import datetime
import struct
from dataclasses import replace
from functools import partial

import compressed_rtf  # type: ignore[import-untyped]

from jurat.knowledge.extraction import EncryptedFile, Extraction, PlaceKind
from jurat.knowledge.parsing.composer import TextComposer
from jurat.knowledge.parsing.decoding import decode
from jurat.knowledge.parsing.embedded import CompoundFile, File
from jurat.knowledge.parsing.mail import is_decoration, write_headers, write_plain_body
from jurat.knowledge.parsing.rtf import RtfReader
from jurat.knowledge.parsing.rtf.tokens import wrapped_html
from jurat.knowledge.parsing.task import MAX_NESTING, ParseTask
from jurat.knowledge.parsing.web import write_html

# Property ids, from [MS-OXPROPS].
_CLASS, _SUBJECT, _SENT = 0x001A, 0x0037, 0x0039
_SENDER, _SENDER_ADDRESS, _SENDER_SMTP = 0x0C1A, 0x0C1F, 0x5D01
_BCC, _CC, _TO = 0x0E02, 0x0E03, 0x0E04
_BODY, _RTF, _HTML = 0x1000, 0x1009, 0x1013
_DISPLAY_NAME, _DATA, _SHORT_NAME, _LONG_NAME, _MIME_TYPE = 0x3001, 0x3701, 0x3704, 0x3707, 0x370E
_CONTENT_ID, _BODY_CODE_PAGE, _CODE_PAGE = 0x3712, 0x3FDE, 0x3FFD
_START, _END, _TASK_DUE = 0x0060, 0x0061, 0x8105
# The ids of an appointment's named properties, from [MS-OXOCAL].
_LOCATION, _APPOINTMENT_START, _APPOINTMENT_END, _ZONE, _REPEATS = 0x8208, 0x820D, 0x820E, 0x8234, 0x8232
_CODE_PAGE_NAMES = {936: "gbk", 54936: "gb18030", 65001: "utf-8", 28591: "iso-8859-1", 50220: "iso-2022-jp"}
_WINDOWS_EPOCH = datetime.datetime(1601, 1, 1)
_NEVER = (datetime.datetime(4500, 1, 1) - _WINDOWS_EPOCH).total_seconds()


def read(data: bytes, task: ParseTask) -> Extraction:
    out = TextComposer(task)
    _write_message(_Item(CompoundFile(data), "", header_size=32), out, task)
    return out.finish()


class _Item:
    """A message, or one of its attachments."""

    def __init__(self, file: CompoundFile, path: str, header_size: int, charset: str | None = None) -> None:
        self._file = file
        self._path = path
        table = self._stream("__properties_version1.0")[header_size:]
        self.numbers: dict[int, int] = {
            key: value for _, key, _, value in struct.iter_unpack("<HHIQ", table[: len(table) // 16 * 16])
        }
        self._charset = self.charset(_CODE_PAGE) or self.charset(_BODY_CODE_PAGE) or charset

    def charset(self, key: int) -> str | None:
        page = self.numbers.get(key, 0) & 0xFFFFFFFF
        return _CODE_PAGE_NAMES.get(page, f"cp{page}") if page else None

    def text(self, key: int) -> str:
        if wide := self._stream(f"__substg1.0_{key:04X}001F"):
            return wide.decode("utf-16-le", "replace").rstrip("\0")
        return decode(self._stream(f"__substg1.0_{key:04X}001E").rstrip(b"\0"), self._charset)

    def binary(self, key: int) -> bytes:
        return self._stream(f"__substg1.0_{key:04X}0102")

    def time(self, key: int) -> str:
        seconds = self.numbers.get(key, 0) // 10**7
        return f"{_WINDOWS_EPOCH + datetime.timedelta(seconds=seconds)} UTC" if 0 < seconds < _NEVER else ""

    def named(self, name: int) -> int:
        """Returns the id that this file gives to a named property, or 0."""
        table = self._file.read("__nameid_version1.0/__substg1.0_00030102")
        entries = struct.iter_unpack("<IHH", table[: len(table) // 8 * 8])
        return next((0x8000 + index for key, kind, index in entries if key == name and not kind & 1), 0)

    def wrapped_file(self) -> File | None:
        return self._file.wrapped_file(f"{self._path}__substg1.0_{_DATA:04X}000D/")

    def attachments(self) -> list["_Item"]:
        paths = self._file.storages
        prefix = f"{self._path}__attach_version1.0_#"
        own = sorted(path for path in paths if path.startswith(prefix) and "/" not in path[len(prefix) :])
        return [_Item(self._file, f"{path}/", 8, self._charset) for path in own]

    def embedded_message(self) -> "_Item | None":
        path = f"{self._path}__substg1.0_{_DATA:04X}000D/"
        is_message = self._file.has(f"{path}__properties_version1.0")
        return _Item(self._file, path, 24, self._charset) if is_message else None

    def _stream(self, name: str) -> bytes:
        return self._file.read(self._path + name)


def _write_message(message: _Item, out: TextComposer, task: ParseTask) -> None:
    if message.text(_CLASS).lower() == "ipm.note.smime":
        raise EncryptedFile("the email is encrypted or sealed with S/MIME; save an open copy")
    address = message.text(_SENDER_SMTP) or message.text(_SENDER_ADDRESS)
    headers = {
        "From": message.text(_SENDER) + (f" <{address}>" if "@" in address else ""),
        "To": message.text(_TO),
        "Cc": message.text(_CC),
        "Bcc": message.text(_BCC),
        "Date": message.time(_SENT),
        "Subject": message.text(_SUBJECT),
    }
    if message.text(_CLASS).lower().startswith(("ipm.appointment", "ipm.schedule", "ipm.task")):
        headers |= {
            "Start": message.time(message.named(_APPOINTMENT_START)) or message.time(_START),
            "End": message.time(message.named(_APPOINTMENT_END)) or message.time(_END),
            "Due": message.time(message.named(_TASK_DUE)).partition(" ")[0],
            "Organizer's time zone": message.text(message.named(_ZONE)),
            "Repeats": message.text(message.named(_REPEATS)),
            "Location": message.text(message.named(_LOCATION)),
        }
    write_headers(headers, out)
    _write_body(message, out, task)
    for attachment in message.attachments():
        _write_attachment(attachment, out, task)


def _write_body(message: _Item, out: TextComposer, task: ParseTask) -> None:
    """Writes the richest body, since the plain one shows struck and hidden words as any others."""
    html = decode(message.binary(_HTML), message.charset(_BODY_CODE_PAGE)) or message.text(_HTML)
    rtf, plain = b"" if html else _decompressed(message.binary(_RTF), out), message.text(_BODY)
    if html or b"\\fromhtml" in rtf[:200]:
        write_html(html or wrapped_html(rtf), out, task, links_matter=False)
    elif rtf.startswith(b"{") and not (b"\\fromtext" in rtf[:200] and plain.strip()):
        RtfReader(out, task).read(rtf)
    else:
        write_plain_body(plain, out)


def _decompressed(rtf: bytes, out: TextComposer) -> bytes:
    try:
        return bytes(compressed_rtf.decompress(rtf)) if rtf else b""
    except Exception:  # noqa: BLE001 - the library raises nothing narrower.
        out.gap("the formatted body is corrupt, and was not read")
        return b""


def _write_attachment(attachment: _Item, out: TextComposer, task: ParseTask) -> None:
    names = (attachment.text(key) for key in (_LONG_NAME, _SHORT_NAME, _DISPLAY_NAME))
    name, content = next(filter(None, names), "attachment"), attachment.binary(_DATA)
    inner = attachment.embedded_message()
    if inner and task.depth >= MAX_NESTING:
        out.gap(f"{name}: it is nested more than {MAX_NESTING} files deep")
    elif inner:
        out.end_clause()
        with out.place(PlaceKind.PART, name):
            try:
                _write_message(inner, out, replace(task, depth=task.depth + 1))
            except EncryptedFile as error:
                out.gap(f"{name}: {error}")
            out.end_clause()
    elif wrapped := attachment.wrapped_file():
        out.attach(wrapped[0], partial(bytes, wrapped[1]))
    elif not content:
        out.gap(f"{name}: it is a link or an embedded object, and was not read")
    elif not (attachment.text(_CONTENT_ID) and is_decoration(attachment.text(_MIME_TYPE), content)):
        out.attach(name, partial(bytes, content))
