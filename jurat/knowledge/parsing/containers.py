"""Looks inside zip and compound files, whose first bytes do not say which program wrote them."""

import io

from olefile import OleFileIO

from jurat.knowledge.extraction import CorruptFile, EncryptedFile, UnsupportedFile
from jurat.knowledge.parsing.archives import open_archive
from jurat.knowledge.parsing.kinds import (
    COMPOUND_MAGIC,
    MIME_TYPES,
    OFFICE_FOLDERS,
    UNSUPPORTED,
    ZIP_MAGIC,
    FileKind,
)
from jurat.knowledge.parsing.task import ParseTask

_STREAMS = {
    "WordDocument": FileKind.DOC,
    "Workbook": FileKind.XLS,
    "Book": FileKind.XLS,
    "PowerPoint Document": FileKind.PPT,
    "__properties_version1.0": FileKind.MSG,
}
_NEED_A_CONTAINER = (FileKind.DOC, FileKind.PPT, FileKind.ODT, FileKind.MSG, FileKind.OFD)
# Excel encrypts a workbook that is only write-protected with this published password, and opens it unasked.
_EXCEL_DEFAULT = "VelvetSweatshop"


def unwrap(data: bytes, guess: FileKind, task: ParseTask) -> tuple[bytes, FileKind]:
    """Returns the file, decrypted if need be, and its real kind. A zip counts against the allowance."""
    if data.startswith(COMPOUND_MAGIC):
        with OleFileIO(io.BytesIO(data)) as file:
            kind = next((kind for stream, kind in _STREAMS.items() if file.exists(stream)), None)
            is_encrypted = file.exists("EncryptedPackage")
        if kind is None and not is_encrypted:
            raise UnsupportedFile(UNSUPPORTED)
        if kind is not FileKind.MSG:
            data = _decrypted(data, is_encrypted, task)
        if kind is not None and not is_encrypted:
            return data, kind
    if data.startswith(ZIP_MAGIC):
        return data, _kind_of_zip(data, guess, task)
    if guess in _NEED_A_CONTAINER:
        raise CorruptFile(f"the file is corrupt, or is not a valid {guess.name} file")
    return data, guess


def _kind_of_zip(data: bytes, guess: FileKind, task: ParseTask) -> FileKind:
    archive = open_archive(io.BytesIO(data))
    task.allowance.spend_on(archive)
    names = [name.replace("\\", "/") for name in archive.namelist()]
    if guess is FileKind.OFD or any(name.lstrip("/").lower() == "ofd.xml" for name in names):
        return FileKind.OFD
    if "[Content_Types].xml" in names or "_rels/.rels" in names:
        for folder, kind in OFFICE_FOLDERS.items():
            if any(name.startswith(folder) for name in names):
                return kind
        raise UnsupportedFile(UNSUPPORTED)
    if "mimetype" in names and "META-INF/manifest.xml" in names:
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise EncryptedFile("the file is encrypted; save a copy without its password")
        for mark, kind in MIME_TYPES.items():
            if mark.encode() in archive.read("mimetype"):
                return kind
        raise UnsupportedFile(UNSUPPORTED)
    if guess is not FileKind.ZIP and any(name.startswith(tuple(OFFICE_FOLDERS)) for name in names):
        raise CorruptFile(f"the file is corrupt: parts of the {guess.name} are missing; get a new copy")
    return FileKind.ZIP


def _decrypted(data: bytes, is_encrypted: bool, task: ParseTask) -> bytes:
    with task.loading():
        from msoffcrypto import OfficeFile, exceptions  # type: ignore[import-untyped]

    plain = io.BytesIO()
    try:
        file = OfficeFile(io.BytesIO(data))
        if not file.is_encrypted():
            return data
    except (exceptions.DecryptionError, exceptions.FileFormatError, exceptions.ParseError, OSError) as error:
        if not is_encrypted:  # Versions before Office 97, which their readers may still open.
            return data
        raise EncryptedFile(
            "the file is encrypted in a way that Jurat cannot open; save an open copy"
        ) from error
    try:
        file.load_key(password=task.password or _EXCEL_DEFAULT)
        file.decrypt(plain)
    except exceptions.DecryptionError as error:
        advice = ", and the password is wrong" if task.password else "; give its password"
        raise EncryptedFile(f"the file is encrypted{advice}") from error
    return plain.getvalue()
