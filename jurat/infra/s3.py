"""Blobs in an S3 bucket, through the minio SDK."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, cast
from urllib.parse import urlsplit

import urllib3
from minio import Minio
from minio.credentials.credentials import Credentials
from minio.credentials.providers import IamAwsProvider
from minio.error import MinioException, S3Error

from jurat.infra.blobs import BlobMissing, Blobs, StoredBlob
from jurat.infra.errors import DiskFull, Misconfigured, Unavailable
from jurat.infra.settings import Settings

log = logging.getLogger(__name__)

_PART_BYTES = 8 * 1024 * 1024
_RETRIES = 4
_NO_ROOM = ("XMinioStorageFull", "XMinioAdminBucketQuotaExceeded", "QuotaExceeded", "InsufficientCapacity")


def _pool(read_s: float) -> urllib3.PoolManager:
    """Returns a pool with short time-outs, which repeats a request only after a 500 or 503."""
    return urllib3.PoolManager(
        timeout=urllib3.Timeout(connect=5, read=read_s),
        retries=urllib3.Retry(
            connect=0,
            read=0,
            other=0,
            redirect=False,
            status=_RETRIES,
            status_forcelist=(500, 503),
            allowed_methods=None,
            backoff_factor=0.2,
            backoff_jitter=0.2,
            raise_on_status=False,
            respect_retry_after_header=False,
        ),
        maxsize=16,
        ca_certs=os.environ.get("SSL_CERT_FILE"),
    )


class _Role(IamAwsProvider):
    """The temporary keys of the pod's, task's or machine's role, which the SDK renews as they expire."""

    def retrieve(self) -> Credentials:
        try:
            return super().retrieve()
        except (ValueError, KeyError, OSError, urllib3.exceptions.HTTPError) as error:
            raise Unavailable(f"The keys of the AWS role could not be fetched: {error}") from error


def connect(
    url: str,
    access_key: str | None,
    secret_key: str | None,
    region: str | None,
    session: str | None = None,
    *,
    use_role: bool = False,
) -> Minio:
    """Returns an S3 client with only the given credentials. With no `region`, the SDK finds it out."""
    parts = urlsplit(url)
    return Minio(
        parts.netloc,
        access_key,
        secret_key,
        session,
        secure=parts.scheme == "https",
        region=region,
        http_client=_pool(read_s=60),
        credentials=_Role(http_client=_pool(read_s=5)) if use_role else None,
    )


def client_of(settings: Settings) -> Minio:
    """Returns the client of the server that holds Jurat's blobs."""
    assert settings.s3_url
    url = settings.s3_url.get_secret_value()
    secret = settings.s3_secret_key.get_secret_value() if settings.s3_secret_key else None
    # Amazon's region is in its address, or else the bucket is asked. Most other servers take any.
    is_amazon = (urlsplit(url).hostname or "").endswith((".amazonaws.com", ".amazonaws.com.cn"))
    region = settings.s3_region or (None if is_amazon else "us-east-1")
    return connect(url, settings.s3_access_key, secret, region, use_role=settings.s3_use_role)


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
    def __init__(self, client: Minio, url: str) -> None:
        self._client = client
        self._can_ask_versioning = True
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
        name = self._prefix + key
        with s3_errors():
            if self._keeps_versions():
                self._delete_versions(name, exactly=True)
            else:
                self._client.remove_object(self._bucket, name)

    def delete_under(self, folder: str) -> None:
        with s3_errors():
            if self._keeps_versions():
                self._delete_versions(f"{self._prefix}{folder}/", exactly=False)
            else:
                for blob in list(self.under(folder)):
                    self._client.remove_object(self._bucket, self._prefix + blob.key)

    def _keeps_versions(self) -> bool:
        """Returns whether a plain delete would only hide the bytes. That can change at any time."""
        try:
            if self._can_ask_versioning:
                return self._client.get_bucket_versioning(self._bucket).status in ("Enabled", "Suspended")
        except S3Error as error:
            if error.code not in ("AccessDenied", "NotImplemented", "MethodNotAllowed"):
                raise
            self._can_ask_versioning = False
            log.warning(
                "S3 answers %s when asked about versioning. If it is on, deleted files stay.", error.code
            )
        return False

    def _delete_versions(self, prefix: str, *, exactly: bool) -> None:
        versions = self._client.list_objects(self._bucket, prefix, recursive=True, include_version=True)
        # The latest last, so that an interruption brings no earlier version back into view.
        for found in sorted(versions, key=lambda it: it.is_latest == "true"):
            if found.object_name and (found.object_name == prefix or not exactly):
                self._client.remove_object(self._bucket, found.object_name, found.version_id)
