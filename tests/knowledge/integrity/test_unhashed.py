"""Segments and prepared files as release 0.1 stored them, with no hash."""

import io
import tarfile
from uuid import uuid4

import pytest

from jurat.infra.blobs import BlobDamaged, FolderBlobs
from jurat.knowledge.extraction import Extraction
from jurat.knowledge.indexing.prepared import analyse
from jurat.knowledge.integrity.inventory import Kind, StoredFile
from jurat.knowledge.spec import Spec


def segment():
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w") as archive:
        for name in ("first", "second"):
            (member := tarfile.TarInfo(name)).size = 20_000
            archive.addfile(member, io.BytesIO(b"x" * member.size))
    return packed.getvalue(), [0, 100, 20_992, 21_000]


def prepared():
    return analyse("a.txt", Extraction(text="The rent is due."), Spec()).to_bytes(), [0, 26, 40, 60]


@pytest.mark.parametrize(("kind", "make"), [(Kind.SEGMENT, segment), (Kind.PREPARED, prepared)])
def test_its_own_format_checks_it(tmp_path, kind, make):
    blobs, file, (whole, places) = FolderBlobs(tmp_path), StoredFile(uuid4(), uuid4(), kind, "spec"), make()
    blobs.put(file.key, io.BytesIO(whole), len(whole))
    file.check(blobs)
    for at in places:
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 0x40]) + whole[at + 1 :]):
            (tmp_path / file.key).write_bytes(damaged)
            with pytest.raises(BlobDamaged):
                file.check(blobs)
