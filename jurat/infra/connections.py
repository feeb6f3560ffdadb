"""Builds the database, Redis and blob store clients from the settings."""

from pydantic import SecretStr

from jurat.infra.blobs import Blobs, FolderBlobs
from jurat.infra.cache import Cache
from jurat.infra.database import Database
from jurat.infra.errors import Misconfigured
from jurat.infra.keyring import Keyring
from jurat.infra.settings import Settings
from jurat.infra.signals import Signals


def _required(name: str, url: SecretStr | None) -> str:
    if url is None:
        raise Misconfigured(f"{name} is not set. `jurat up` sets it for the processes that it starts.")
    return url.get_secret_value()


def database_of(settings: Settings, *, connections: int = 4) -> Database:
    url = _required("JURAT_DATABASE_URL", settings.database_url)
    redis_url = redis_url_of(settings) if settings.redis_url else None
    return Database(url, Keyring(settings.key_file), connections=connections, redis_url=redis_url)


def redis_url_of(settings: Settings) -> str:
    return _required("JURAT_REDIS_URL", settings.redis_url)


def signals_of(settings: Settings) -> Signals:
    return Signals(redis_url_of(settings))


def cache_of(settings: Settings) -> Cache:
    return Cache(redis_url_of(settings))


def blobs_of(settings: Settings, *, create: bool = False) -> Blobs:
    if settings.s3_url is None:
        return FolderBlobs(settings.data / "blobs")
    from jurat.infra import s3  # The SDK is slow to import, and most installs use a folder.

    blobs = s3.S3Blobs(s3.client_of(settings), settings.s3_url.get_secret_value())
    if create:
        blobs.ensure_bucket()
    return blobs
