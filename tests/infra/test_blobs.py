import io
import random

import pytest

from jurat.infra.blobs import BlobMissing, FolderBlobs
from jurat.infra.s3 import S3Blobs


@pytest.fixture(params=["folder", "s3"])
def blobs(request, tmp_path):
    if request.param == "folder":
        return FolderBlobs(tmp_path)
    s3 = request.getfixturevalue("s3")
    return S3Blobs(f"{s3.url}/{s3.new_bucket()}/prefix", s3.access_key, s3.secret_key, "us-east-1")


@pytest.mark.parametrize("size", [0, 10, 9_000_000])
def test_bytes_come_back_whole(blobs, size):
    data = random.Random(size).randbytes(size)
    blobs.write("tenant/a", data)
    assert blobs.read("tenant/a") == b"".join(blobs.pieces("tenant/a")) == data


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
