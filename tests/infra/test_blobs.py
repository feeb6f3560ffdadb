import hashlib
import io
import json
import random
import tracemalloc
import uuid

import pytest

from jurat.infra.blobs import PIECE_BYTES, BlobDamaged, BlobMissing, FolderBlobs
from jurat.infra.s3 import S3Blobs


@pytest.fixture(scope="module")
def bucket(s3):
    """One for all tests: a new server takes 15 seconds to find room for a second."""
    return f"{s3.url}/{s3.new_bucket()}"


@pytest.fixture(params=["folder", "s3"])
def blobs(request, tmp_path):
    if request.param == "folder":
        return FolderBlobs(tmp_path)
    s3, bucket = map(request.getfixturevalue, ("s3", "bucket"))
    return S3Blobs(s3.client, f"{bucket}/{uuid.uuid4().hex}")


@pytest.mark.parametrize("size", [0, 10, 9_000_000])
def test_bytes_come_back_whole(blobs, size):
    data = random.Random(size).randbytes(size)
    blobs.write("tenant/a", data)
    assert blobs.read("tenant/a") == b"".join(blobs.pieces("tenant/a", sha256(data))) == data
    put(blobs, "tenant/b", data)
    assert blobs.read("tenant/b") == blobs.read("tenant/b", sha256(data)) == data


def stored(blobs, key):
    with blobs.open_unchecked(key) as source:
        return source.read()


def put(blobs, key, data):
    blobs.put(key, io.BytesIO(data), len(data))


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def test_no_changed_byte_and_no_cut_goes_unnoticed(tmp_path):
    blobs = FolderBlobs(tmp_path)
    blobs.write("t/a", b"[1, 2, 3]")
    whole = stored(blobs, "t/a")
    changed = [whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in range(len(whole))]
    for damaged in [*changed, *(whole[:at] for at in range(len(whole))), whole + b" "]:
        (tmp_path / "t/a").write_bytes(damaged)
        with pytest.raises(BlobDamaged):
            blobs.load("t/a", json.loads)


def test_no_piece_is_given_of_a_blob_whose_last_byte_is_damaged(blobs):
    data = bytes(3 * PIECE_BYTES)
    put(blobs, "t/a", data[:-1] + b"x")
    with pytest.raises(BlobDamaged):
        blobs.pieces("t/a", sha256(data))


def test_a_piece_that_is_damaged_after_the_check_is_not_given(blobs):
    put(blobs, "t/a", data := bytes(3 * PIECE_BYTES))
    pieces = blobs.pieces("t/a", sha256(data))
    put(blobs, "t/a", data[:-1] + b"x")
    assert next(pieces) + next(pieces) == data[: 2 * PIECE_BYTES]
    with pytest.raises(BlobDamaged):
        next(pieces)


def test_an_original_that_looks_like_a_stored_blob_stays_as_it_is(blobs):
    blobs.write("t/a", b"inner")
    put(blobs, "t/b", data := stored(blobs, "t/a"))
    assert blobs.read("t/b", sha256(data)) == data


def test_a_large_blob_is_checked_and_streamed_in_little_memory(blobs):
    put(blobs, "t/a", data := bytes(32 * PIECE_BYTES))
    expected = sha256(data)
    tracemalloc.start()
    size = sum(map(len, blobs.pieces("t/a", expected)))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert size == len(data) and peak < 8 * PIECE_BYTES


def test_a_folder_is_listed_and_deleted_without_its_neighbours(blobs):
    for key in ("t/v/1", "t/v/deep/2", "t/v2/3"):
        blobs.write(key, b"x")
    assert sorted(blob.key for blob in blobs.under("t/v")) == ["t/v/1", "t/v/deep/2"]
    blobs.delete_under("t/v")
    blobs.delete("t/v/1")
    assert [blob.key for blob in blobs.under("t")] == ["t/v2/3"]
    with pytest.raises(BlobMissing):
        blobs.read("t/v/1")


def test_a_write_that_fails_leaves_nothing(blobs):
    class Failing(io.BytesIO):
        def read(self, size=-1):
            if self.tell():
                raise KeyboardInterrupt
            return super().read(4)

    with pytest.raises(KeyboardInterrupt):
        blobs.put("t/half", Failing(b"12345678"), 8)
    assert list(blobs.under("t")) == []
