"""Picks the reader for a file, and turns whatever goes wrong in it into a reason."""

import re
from pkgutil import resolve_name

from jurat.infra.errors import JuratError, Misconfigured
from jurat.knowledge.extraction import CorruptFile, EmptyFile, Extraction, OversizedFile, Unreadable
from jurat.knowledge.parsing.containers import unwrap
from jurat.knowledge.parsing.kinds import HEAD_BYTES, FileKind, kind_of
from jurat.knowledge.parsing.task import ParseTask
from jurat.knowledge.parsing.threads import with_quoted_messages

_OBJECT = re.compile(r"<[^<>]* at 0x[0-9a-fA-F]+>")
_NO_TERMS = "all of its text is struck through or hidden"
_READERS = {
    FileKind.TEXT: "plain:read_text",
    FileKind.MARKDOWN: "plain:read_markdown",
    FileKind.PDF: "pdf.document:read",
    FileKind.OFD: "ofd.document:read",
    FileKind.DOCX: "word.document:read",
    FileKind.DOC: "libreoffice:read_doc",
    FileKind.ODT: "libreoffice:read_odt",
    FileKind.RTF: "rtf:read",
    FileKind.XLSX: "sheets:read",
    FileKind.XLS: "sheets:read",
    FileKind.ODS: "sheets:read",
    FileKind.CSV: "delimited:read",
    FileKind.PPTX: "slides:read",
    FileKind.PPT: "libreoffice:read_ppt",
    FileKind.HTML: "web:read",
    FileKind.EML: "mail:read",
    FileKind.MBOX: "mail:read_mailbox",
    FileKind.MSG: "outlook:read",
    FileKind.IMAGE: "pictures:read",
    FileKind.ZIP: "bundles:read",
}


def extract(data: bytes, name: str, task: ParseTask) -> Extraction:
    kind = kind_of(name, data[:HEAD_BYTES])
    try:
        data, kind = unwrap(data, kind, task)
        with task.loading():
            read = resolve_name(f"{__package__}.{_READERS[kind]}")
        extraction: Extraction = read(data, task)
    except JuratError:
        raise
    except ImportError as error:
        raise Misconfigured(f"a parser's library does not load ({error}); install Jurat again") from error
    except MemoryError as error:
        raise OversizedFile("parsing needs more memory than there is; split the file up") from error
    except Exception as error:
        # The edge of the process: on a damaged file, parser libraries raise errors of every type.
        detail = " ".join(_OBJECT.sub("", str(error)).split())[:200] or type(error).__name__
        raise CorruptFile(f"the file is corrupt, or is not a valid {kind.name} file ({detail})") from error
    task.check_length(len(extraction.text))
    if kind in (FileKind.EML, FileKind.MBOX, FileKind.MSG):
        extraction = with_quoted_messages(extraction)
    if extraction.omitted and not task.depth and not extraction.blanked.strip():
        return extraction.model_copy(update={"gaps": tuple(dict.fromkeys([*extraction.gaps, _NO_TERMS]))})
    if extraction.text.strip():
        return extraction
    if extraction.gaps:
        raise Unreadable("no text could be read: " + "; ".join(extraction.gaps[:5]))
    raise EmptyFile("the file is empty: it holds no text")
