"""EML and MBOX: the headers that people read, the body, and each attachment."""

import codecs
import email
import email.policy
import mimetypes
import quopri
import re
from collections.abc import Iterator
from contextlib import suppress
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from functools import partial

from jurat.knowledge.extraction import CorruptFile, EncryptedFile, Extraction, Unreadable
from jurat.knowledge.parsing import pictures
from jurat.knowledge.parsing.appointments import write_calendar
from jurat.knowledge.parsing.composer import TextComposer, one_line
from jurat.knowledge.parsing.decoding import decode
from jurat.knowledge.parsing.kinds import MAILBOX_SEPARATOR
from jurat.knowledge.parsing.task import ParseTask
from jurat.knowledge.parsing.web import write_html
from jurat.text.markers import EMAIL_ITEM_START

HEADERS = ("From", "To", "Cc", "Bcc", "Date", "Subject")
_SEALED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_CALENDARS = ("text/calendar", "application/ics")
_WRAPPED_LINE = 55


class _Part(Message):
    """A part that keeps an attached message as bytes, since the email package cannot parse one in base64."""

    def get_content_maintype(self) -> str:
        kind = super().get_content_maintype()
        return "application" if kind == "message" else kind


class _Verbatim(email.policy.Compat32):
    """An email policy that leaves headers undecoded, so that they are decoded as the body is."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        return value.strip()


def read(data: bytes, task: ParseTask) -> Extraction:
    data = _narrowed(data)
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    message = email.message_from_bytes(data.lstrip(), _Part, policy=_Verbatim())
    if not message.keys():
        raise CorruptFile("the file is corrupt, or is not a valid EML file: it has no headers")
    if message.get_content_type() in _SEALED:
        raise EncryptedFile("the email is encrypted or sealed with S/MIME or PGP; save an open copy")
    out = TextComposer(task)
    write_headers({name: _header(message, name, out) for name in HEADERS}, out)
    attachments, parts = [], list(_leaves(message))
    # A saved web page keeps its style sheets as parts.
    sheets = "".join(_content(it).decode("latin-1") for it in parts if _is_style_sheet(it))
    calendars: set[bytes] = set()
    for part in parts:
        kind = part.get_content_type()
        if _is_style_sheet(part):
            continue
        if kind in _CALENDARS or _file_name(part).lower().endswith(".ics"):
            if (content := _content(part)).strip() not in calendars:  # An invitation often comes twice.
                calendars.add(content.strip())
                write_calendar(content, part.get_content_charset(), out)
            continue
        if kind not in ("text/plain", "text/html") or _file_name(part):
            attachments.append(part)
            continue
        try:
            body = decode(_content(part), part.get_content_charset())
        except Unreadable as error:
            out.gap(f"the body: {error}")
            continue
        if kind == "text/html":
            write_html(f"<style>{sheets}</style>{body}" if sheets else body, out, task, links_matter=False)
        else:
            write_plain_body(body, out)
    for part in attachments:
        kind = part.get_content_type()
        name = _file_name(part) or "attachment" + (mimetypes.guess_extension(kind) or "")
        inline = "Content-ID" in part or part.get_content_disposition() != "attachment"
        if not kind.endswith("-signature") and not (inline and is_decoration(kind, _content(part))):
            out.attach(name, partial(_content, part))
    if any("Boundary" in type(defect).__name__ for part in message.walk() for defect in part.defects):
        out.gap("the email is cut short or malformed, so parts of it may be missing")
    return out.finish()


def read_mailbox(data: bytes, task: ParseTask) -> Extraction:
    # A mailbox quotes each line of a body that could pass for the start of a message.
    messages = [
        re.sub(rb"(?m)^>(>*From )", rb"\1", message)
        for message in MAILBOX_SEPARATOR.split(_narrowed(data))
        if message.strip()
    ]
    if len(messages) == 1:
        return read(messages[0], task)
    out = TextComposer(task)
    for number, message in enumerate(messages, 1):
        out.attach(f"message {number}.eml", partial(bytes, message))
    return out.finish()


def write_headers(headers: dict[str, str], out: TextComposer) -> None:
    if lines := [f"{name}: {one_line(value)}" for name, value in headers.items() if value.strip()]:
        out.write("\n".join(lines))


def write_plain_body(body: str, out: TextComposer) -> None:
    """Writes a plain body as paragraphs, rejoining the long lines that a mail program wrapped."""
    paragraph: list[str] = []
    for line in [*body.splitlines(), ""]:
        if EMAIL_ITEM_START.match(line) or not line.strip():
            out.paragraph(" ".join(paragraph))
            paragraph = []
        paragraph.append(line)
        if not _WRAPPED_LINE <= len(line) <= 80:
            out.paragraph(" ".join(paragraph))
            paragraph = []


def is_decoration(content_type: str, content: bytes) -> bool:
    """Returns whether an attachment is a small image, such as a logo or an icon in a signature."""
    return content_type.startswith("image/") and not pictures.may_hold_text(content)


def _narrowed(data: bytes) -> bytes:
    """Returns mail less its byte-order mark, and in UTF-8 if it was saved as UTF-16."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or data[:40].count(0) >= 15:
        return decode(data).encode()
    return data.removeprefix(codecs.BOM_UTF8)


def _is_style_sheet(part: Message) -> bool:
    return part.get_content_type() == "text/css" and not _file_name(part)


def _leaves(part: Message) -> Iterator[Message]:
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    children = [child for child in part.get_payload() if isinstance(child, Message)]
    if part.get_content_subtype() == "alternative":
        # The plain version is often a stub, and loses the tables.
        bodies = [child for child in children if child.get_content_type() in ("text/plain", "text/html")]
        richest = [
            child
            for child in children
            if child.is_multipart() or (child in bodies and _content(child).strip())
        ]
        children = richest[-1:] + [child for child in children if child not in bodies + richest]
    for child in children:
        yield from _leaves(child)


def _content(part: Message) -> bytes:
    if part.is_multipart():
        return b"\n".join(inner.as_bytes() for inner in part.get_payload() if isinstance(inner, Message))
    if part.get("Content-Transfer-Encoding", "").lower() == "quoted-printable":
        # Mail servers may pad lines, and the email package then misses a soft line break.
        with suppress(ValueError):  # The charset's name may be damaged.
            if (written := str(part.get_payload())).isascii():
                return quopri.decodestring(re.sub(r"=[ \t]+(?=\r?\n)", "=", written).encode())
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _file_name(part: Message) -> str:
    name = part.get_filename() or ""
    try:
        return _words(name)
    except Unreadable:
        return name


def _header(message: Message, name: str, out: TextComposer) -> str:
    try:
        return ", ".join(_words(value) for value in message.get_all(name, []))
    except Unreadable as error:
        out.gap(f"the {name} header: {error}")
        return ""


def _words(value: str) -> str:
    """Decodes a header's value, including the raw bytes that older programs put there."""
    if re.search("[\udc80-\udcff]", value):
        value = decode(value.encode(errors="surrogateescape"))
    try:
        words = decode_header(value)
    except HeaderParseError:
        return value
    return "".join(_decoded(word, charset) for word, charset in words)


def _decoded(word: str | bytes, charset: str | None) -> str:
    if isinstance(word, str):
        return word
    return decode(word, charset) if charset else word.decode("raw-unicode-escape", "replace")
