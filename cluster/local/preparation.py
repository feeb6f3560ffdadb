"""What must be in place before Jurat is deployed: the schema, the bucket, the models and a first key."""

import asyncio
import logging
import time
from collections.abc import Callable
from importlib.util import find_spec

import psycopg
import redis

from cluster.local.connection import open_database
from cluster.local.private_files import write_private
from cluster.local.servers.valkey import check_usable
from jurat.application.exports import fonts
from jurat.infra import poolers
from jurat.infra.connections import blobs_of
from jurat.infra.errors import Misconfigured, Unauthenticated, Unavailable
from jurat.infra.keyring import Keyring
from jurat.infra.migrations import check_logins, is_marked_restored, migrate, unmark_restored
from jurat.infra.settings import Settings
from jurat.knowledge.lifecycle.choices import offered_embedders, rerankers
from jurat.knowledge.spec import with_screener
from jurat.models import ModelKind
from jurat.models.chat import served
from jurat.models.chat.local import llama_server, weights
from jurat.models.export import ensure_exported, is_exported
from jurat.security import record
from jurat.tenancy import LOCAL_TENANT, AccessControl, all_tenants, enrol, operators

log = logging.getLogger(__name__)

_PAUSE_S = 5


def _wait_for_stores(settings: Settings) -> None:
    """Waits until all three stores answer, or the time is up. A failed migration is not tried again."""
    assert settings.database_url and settings.redis_url
    deadline = time.monotonic() + settings.store_wait_s
    while time.monotonic() < deadline:
        try:
            check_usable(settings.redis_url.get_secret_value())
            poolers.connect(settings.database_url.get_secret_value()).close()
            blobs_of(settings, create=True)
            return
        except (redis.RedisError, psycopg.OperationalError, Misconfigured) as error:
            log.warning("Waiting for a store: %s", error)
            time.sleep(_PAUSE_S)


def prepare_stores(settings: Settings) -> None:
    assert settings.database_url and settings.redis_url
    _wait_for_stores(settings)
    try:
        check_usable(settings.redis_url.get_secret_value())
    except redis.RedisError as error:
        raise Misconfigured(f"JURAT_REDIS_URL: the server does not answer. {error}") from error
    blobs_of(settings, create=True)
    url, keyring = settings.database_url.get_secret_value(), Keyring(settings.key_file)
    migrate(url, keyring)
    check_logins(url, keyring)
    if is_marked_restored(url):
        asyncio.run(note_restore(settings))


async def credentials(settings: Settings) -> tuple[str, str | None]:
    """Returns the key that commands on this machine use, and the set-up token while there is no operator."""
    kept = settings.data / "secrets" / "local.key"
    async with open_database(settings) as database:
        try:
            key = kept.read_text(encoding="utf-8")
            await AccessControl(database).authenticate(key)
        except (FileNotFoundError, Unauthenticated):
            key = await enrol(database, LOCAL_TENANT, None, None)
            write_private(kept, key)
        async with database.statement() as system:
            is_set_up = await operators.exist(system)
    return key, None if is_set_up else operators.setup_token(Keyring(settings.key_file))


async def note_restore(settings: Settings) -> int:
    """Records a restore, before any worker starts. Returns how many runs are unfinished."""
    # These are slow to import, and an ordinary start needs none of them.
    from jurat.application.review import deliveries
    from jurat.assistant import firings
    from jurat.billing import payments
    from jurat.effects import attempts
    from jurat.runtime import runs

    count = 0
    async with open_database(settings) as database:
        async with database.system() as system:
            tenants = await all_tenants(system)
        for tenant in tenants:
            async with database.tenant(tenant) as tx:
                began = {run.id: run.created_at for run in await runs.unfinished(tx)}
                await attempts.note_restore(tx, began)
                await firings.note_restore(tx)
                await deliveries.note_restore(tx)
                await payments.note_restore(tx)
                await record(tx, None, "tenant.restored", tenant, unfinished_runs=len(began))
            count += len(began)
        assert settings.database_url
        await asyncio.to_thread(unmark_restored, settings.database_url.get_secret_value())
    return count


def missing_models(settings: Settings) -> dict[str, ModelKind]:
    """Returns the embedders and rerankers that are not yet in the cache."""
    scorers = rerankers(settings)
    wanted: dict[str, ModelKind] = dict.fromkeys(offered_embedders(settings), "embedder")
    wanted |= dict.fromkeys([*with_screener(scorers.en), *with_screener(scorers.zh)], "reranker")
    return {name: kind for name, kind in wanted.items() if not is_exported(name, kind, settings.model_cache)}


def prepare_models(settings: Settings, say: Callable[[str], None]) -> None:
    for name, kind in missing_models(settings).items():
        say(f"Fetching and converting {name} (once)")
        ensure_exported(name, kind, settings.model_cache)
    if settings.chat_model:
        say(f"Preparing the chat model {settings.chat_model}")
        if find_spec("vllm"):
            weights.fetch(settings.chat_model)
        else:
            llama_server.check_processor()
            weights.provide(settings.chat_model, settings.model_cache, say)


def prepare_font(settings: Settings, say: Callable[[str], None]) -> None:
    """Fetches the font if it can. Only a PDF with Chinese text needs it, so the platform starts without."""
    try:
        fonts.provide(settings.cache, say)
    except Unavailable as error:
        say(str(error))


async def announce_chat_model(settings: Settings, platform_url: str) -> None:
    async with open_database(settings) as database, database.system() as system:
        await served.announce(system, Keyring(settings.key_file), platform_url, settings.chat_model)
