"""Packs and verifies bundles: work products as signed zips. Verifying needs no database or server."""

import hashlib
import re
import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from itertools import chain
from pathlib import Path
from typing import Annotated, BinaryIO, Literal

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from pydantic import BaseModel, Field, ValidationError

from jurat.infra.errors import InvalidInput, TooLarge
from jurat.matters.content import Content, Quotation, Receipt, Validity

MANIFEST, SIGNATURE, PRODUCT, RECEIPT = "manifest.json", "manifest.sig", "product.json", "receipt.json"
MAX_MEMBERS = 50_000
MAX_MEMBER_BYTES = 256 << 20
MAX_TOTAL_BYTES = 1 << 30
_MAX_MANIFEST_BYTES = 16 << 20
_FAULTS_SHOWN = 20
# The same key may sign other things, and none of them must pass for a manifest.
_PURPOSE = b"jurat bundle\n"
_FILE_NAME = re.compile(r"\w[\w .-]{0,199}")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, OverflowError, ValueError)

Member = bytes | Iterator[bytes]
"""A file's bytes, whole or in pieces."""
Hex = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]


class _Versioned(BaseModel):
    format: int


class BundleManifest(BaseModel, frozen=True, extra="forbid"):
    format: Literal[1] = 1
    key: Hex
    validity: Validity
    as_of: datetime
    members: dict[str, Hex]
    """The SHA-256 of every member but the manifest and its signature."""


@dataclass
class BundleReport:
    key: str | None = None
    """The public key that the bundle names."""
    authentic: bool = False
    """Whether it is intact, and signed with the key that the caller gave."""
    validity: Validity | None = None
    as_of: datetime | None = None
    receipt: Receipt | None = None
    """The receipt. It, `validity` and `as_of` are None unless the signature covers them."""
    members: int = 0
    quotations: int = 0
    faults: list[str] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return not self.faults


class _Unverifiable(Exception):
    """A fault after which nothing else can be checked."""


def pack(
    product: Member,
    receipt: Receipt,
    validity: Validity,
    as_of: datetime,
    texts: Mapping[str, str],
    files: Mapping[str, Member],
    key: Ed25519PrivateKey,
    out: BinaryIO,
) -> None:
    """Writes a signed bundle. `texts` are keyed by hash, and include those of the nearest passages."""
    for name in files:
        if not _FILE_NAME.fullmatch(name) or name.lower() in (MANIFEST, SIGNATURE, PRODUCT, RECEIPT, "texts"):
            raise InvalidInput(f"A bundle cannot hold a file named {name!r}. Choose a plain name of its own.")
    members = chain(
        {PRODUCT: product, RECEIPT: receipt.model_dump_json(indent=2).encode(), **files}.items(),
        ((_text_name(it), texts[it].encode()) for it in sorted(texts)),
    )
    with zipfile.ZipFile(out, "w") as archive:

        def add(name: str, data: Member) -> str:
            entry = zipfile.ZipInfo(name, as_of.timetuple()[:6])
            entry.external_attr = 0o100644 << 16
            entry.compress_type, digest = zipfile.ZIP_DEFLATED, hashlib.sha256()
            with archive.open(entry, "w") as member:
                for piece in [data] if isinstance(data, bytes) else data:
                    member.write(piece)
                    digest.update(piece)
            return digest.hexdigest()

        manifest = BundleManifest(
            key=key.public_key().public_bytes_raw().hex(),
            validity=validity,
            as_of=as_of,
            members={name: add(name, data) for name, data in members},
        )
        add(MANIFEST, listed := manifest.model_dump_json(indent=2).encode())
        add(SIGNATURE, key.sign(_PURPOSE + listed).hex().encode())
        if excess := _excess([it.file_size for it in archive.infolist()]):
            raise TooLarge(f"The bundle would have {excess}. Divide the matter.")


def verify(path: Path | str, key: Ed25519PublicKey | None) -> BundleReport:
    """Verifies a bundle. With no key its own is used, which shows it is intact but not who made it."""
    report = BundleReport()
    try:
        with _opened(Path(path)) as archive:
            _Check(archive, report).run(key)
    except _Unverifiable as fault:
        report.faults.append(str(fault))
    if (more := len(report.faults) - _FAULTS_SHOWN) > 1:
        report.faults[_FAULTS_SHOWN:] = [f"There are {more:,} more faults."]
    report.authentic = report.ok and key is not None
    return report


def _opened(path: Path) -> zipfile.ZipFile:
    try:
        if not path.is_file():
            raise _Unverifiable("This is no bundle: it is not a file.")
        if path.stat().st_size > MAX_TOTAL_BYTES:
            raise _Unverifiable(f"This is no bundle: it has more than {MAX_TOTAL_BYTES >> 20} MB.")
        return zipfile.ZipFile(path)
    except PermissionError:
        raise _Unverifiable("The file may not be read.") from None
    except _DAMAGE:
        raise _Unverifiable("This is no bundle: it is not a zip file, or it is cut short.") from None


class _Check:
    def __init__(self, archive: zipfile.ZipFile, report: BundleReport) -> None:
        self._archive = archive
        self._report = report
        self._fault = report.faults.append
        self._entries = {entry.orig_filename: entry for entry in archive.infolist()}

    def run(self, key: Ed25519PublicKey | None) -> None:
        if excess := _excess([entry.file_size for entry in self._archive.infolist()]):
            raise _Unverifiable(f"This is no bundle: unpacked, it has {excess}.")
        manifest = self._manifest(key)
        self._report.validity, self._report.as_of = manifest.validity, manifest.as_of
        whole = self._whole_members(manifest)
        if {PRODUCT, RECEIPT} <= whole:
            self._check_quotations(self._product(), manifest, whole)

    def _read(self, name: str, limit: int = MAX_MEMBER_BYTES) -> bytes:
        entry = self._entries[name]
        # The other methods unpack without bound, whatever size the member claims.
        if entry.flag_bits & 1 or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise _Unverifiable(f"{_shown(name)} is encrypted, or packed in a way that no bundle is.")
        if entry.file_size > limit:
            raise _Unverifiable(f"{_shown(name)} is larger than in any bundle.")
        try:
            with self._archive.open(entry) as member:
                return member.read(entry.file_size + 1)
        except _DAMAGE:
            raise _Unverifiable(f"{_shown(name)} is damaged and cannot be unpacked.") from None

    def _manifest(self, given: Ed25519PublicKey | None) -> BundleManifest:
        if MANIFEST not in self._entries:
            raise _Unverifiable(f"This is no bundle: it has no {MANIFEST}.")
        listed = self._read(MANIFEST, _MAX_MANIFEST_BYTES)
        try:
            if (number := _Versioned.model_validate_json(listed).format) != 1:
                raise _Unverifiable(f"The bundle has format {number}, and this Jurat reads 1. Upgrade Jurat.")
            manifest = BundleManifest.model_validate_json(listed)
        except ValidationError:
            raise _Unverifiable(f"This is no bundle: its {MANIFEST} is not a bundle's manifest.") from None
        self._report.key = manifest.key
        if SIGNATURE not in self._entries:
            raise _Unverifiable(f"The bundle is not signed: it has no {SIGNATURE}.")
        if given is not None and given.public_bytes_raw().hex() != manifest.key:
            raise _Unverifiable(
                f"The bundle was not signed with this key. It names the key {manifest.key}."
                " If it is an old one, ask the sender whether that is among their former keys."
            )
        try:
            signature = bytes.fromhex(self._read(SIGNATURE, 1024).decode())
            key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(manifest.key))
            key.verify(signature, _PURPOSE + listed)
        except (InvalidSignature, ValueError):
            raise _Unverifiable("The signature is wrong: it, or the manifest, was changed.") from None
        return manifest

    def _whole_members(self, manifest: BundleManifest) -> set[str]:
        entries, whole = self._archive.infolist(), set()
        if min(entry.header_offset for entry in entries):
            self._fault("Something was put in front of the bundle, in the same file.")
        for name, times in Counter(entry.orig_filename for entry in entries).items():
            # Zipping an unpacked bundle again adds an entry for its folder.
            is_folder = name == "texts/" and not self._entries[name].file_size
            if times > 1:
                self._fault(f"{_shown(name)} is in the bundle {times} times.")
            elif name not in manifest.members and name not in (MANIFEST, SIGNATURE) and not is_folder:
                self._fault(f"{_shown(name)} was added after signing.")
        for name in dict.fromkeys([PRODUCT, RECEIPT, *manifest.members]):
            if name not in self._entries or name not in manifest.members:
                self._fault(f"{_shown(name)} is missing.")
            elif _sha256(self._read(name)) != manifest.members[name]:
                self._fault(f"{_shown(name)} was changed after signing.")
            else:
                whole.add(name)
        self._report.members = len(whole)
        return whole

    def _product(self) -> Content:
        product = self._read(PRODUCT)
        try:
            receipt = Receipt.model_validate_json(self._read(RECEIPT))
            content = Content.model_validate_json(product)
        except ValidationError as error:
            name = RECEIPT if error.title == Receipt.__name__ else PRODUCT
            raise _Unverifiable(f"{name} is not in a format that this Jurat reads.") from None
        self._report.receipt = receipt
        if _sha256(product) != receipt.content_hash:
            self._fault("The receipt is for another product: its content hash is not this product's.")
        if receipt.matter != content.matter:
            self._fault("The receipt and the product name different matters.")
        if receipt.readiness != content.readiness.outcome:
            self._fault(f"The receipt says {receipt.readiness}, and the product {content.readiness.outcome}.")
        elif receipt.readiness == "PARTIAL" and not content.readiness.acknowledged_by:
            self._fault("The product is PARTIAL, and nobody acknowledged that.")
        return content

    def _check_quotations(self, content: Content, manifest: BundleManifest, whole: set[str]) -> None:
        by_text: dict[str, list[Quotation]] = defaultdict(list)
        for entry in content.entries:
            for quotation in entry.conclusion.quotations:
                by_text[quotation.text_hash].append(quotation)
        for text_hash, quotations in by_text.items():
            name, document = _text_name(text_hash), _shown(quotations[0].document)
            if name not in whole:
                self._fault(f"The quotations from {document} cannot be checked without its text.")
            elif manifest.members[name] != text_hash:
                self._fault(f"The bundled text of {document} is not the text that was cited.")
            else:
                self._check_against(self._read(name).decode(errors="surrogateescape"), quotations)

    def _check_against(self, text: str, quotations: list[Quotation]) -> None:
        for cited in quotations:
            where = f"The quotation at characters {cited.start} to {cited.end} of {_shown(cited.document)}"
            fits = 0 <= cited.start < cited.end <= len(text) and cited.end - cited.start == len(cited.quote)
            if not fits or text[cited.start : cited.end] != cited.quote:
                self._fault(f"{where} is not what the text says there.")
            elif _sha256(cited.quote.encode()) != cited.quote_hash:
                self._fault(f"{where} does not have the hash that it was cited with.")
            else:
                self._report.quotations += 1


def _excess(sizes: list[int]) -> str | None:
    if len(sizes) > MAX_MEMBERS:
        return f"more than {MAX_MEMBERS:,} members"
    if max(sizes, default=0) > MAX_MEMBER_BYTES:
        return f"a member of more than {MAX_MEMBER_BYTES >> 20} MB"
    return f"more than {MAX_TOTAL_BYTES >> 20} MB" if sum(sizes) > MAX_TOTAL_BYTES else None


def _text_name(text_hash: str) -> str:
    return f"texts/{text_hash}.txt"


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _shown(name: str) -> str:
    """Quotes and escapes a name, so that it cannot pass for a line of the verdict."""
    return repr(name[:200])
