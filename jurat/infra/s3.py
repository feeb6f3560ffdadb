"""Blobs in an S3 bucket, through the minio SDK."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, cast
from urllib.parse import urlsplit

import urllib3
from minio import Minio
from minio.error import MinioException, S3Error

from jurat.infra.blobs import BlobMissing, Blobs, StoredBlob
from jurat.infra.errors import DiskFull, Misconfigured, Unavailable

_PART_BYTES = 8 * 1024 * 1024
_NO_ROOM = ("XMinioStorageFull", "XMinioAdminBucketQuotaExceeded", "QuotaExceeded", "InsufficientCapacity")


def connect(
    url: str, access_key: str | None, secret_key: str | None, region: str | None, session: str | None = None
) -> Minio:
    """Returns an S3 client with short time-outs, no retries, and only the given credentials."""
    parts = urlsplit(url)
    pool = urllib3.PoolManager(
        timeout=urllib3.Timeout(connect=5, read=60),
        retries=False,
        maxsize=16,
        ca_certs=os.environ.get("SSL_CERT_FILE"),
    )
    return Minio(
        parts.netloc,
        access_key,
        secret_key,
        session,
        secure=parts.scheme == "https",
        region=region,
        http_client=pool,
    )


@contextmanager
def s3_errors(key: str = "") -> Iterator[None]:
    try:
        yield
    except S3Error as error:
        if key and error.code == "NoSuchKey":
            raise BlobMissing(key) from error
        kind = DiskFull if error.code in _NO_ROOM else Unavailable
        raise kind(f"S3 answered {error.code}: {error.message}") from error
    except (MinioException, urllib3.exceptions.HTTPError) as error:
        raise Unavailable(f"S3 did not answer ({type(error).__name__}).") from error


class S3Blobs(Blobs):
    def __init__(self, url: str, access_key: str | None, secret_key: str | None, region: str) -> None:
        self._client = connect(url, access_key, secret_key, region)
        self._bucket, _, prefix = urlsplit(url).path.strip("/").partition("/")
        self._prefix = f"{prefix}/" if prefix else ""

    def ensure_bucket(self) -> None:
        try:
            with s3_errors():
                if not self._client.bucket_exists(self._bucket):
                    self._client.make_bucket(self._bucket)
        except (Unavailable, ValueError) as error:
            raise Misconfigured(
                f"JURAT_S3_URL: the bucket {self._bucket!r} cannot be used. {error}"
            ) from error

    def put(self, key: str, source: BinaryIO, size: int) -> None:
        with s3_errors():
            self._client.put_object(
                self._bucket, self._prefix + key, source, size, part_size=_PART_BYTES, num_parallel_uploads=1
            )

    @contextmanager
    def open_unchecked(self, key: str) -> Iterator[BinaryIO]:
        with s3_errors(key):
            response = self._client.get_object(self._bucket, self._prefix + key)
            try:
                yield cast(BinaryIO, response)
            finally:
                response.close()
                response.release_conn()

    def under(self, folder: str) -> Iterator[StoredBlob]:
        with s3_errors():
            for found in self._client.list_objects(self._bucket, f"{self._prefix}{folder}/", recursive=True):
                if found.object_name and found.last_modified and not found.is_dir:
                    yield StoredBlob(found.object_name.removeprefix(self._prefix), found.last_modified)

    def delete(self, key: str) -> None:
        with s3_errors():
            self._client.remove_object(self._bucket, self._prefix + key)
