"""`jurat doctor`: what an install needs, each tried for real. Only `--deep` starts anything."""

import os
import shutil
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from typing import Literal
from uuid import uuid4

import httpx
import psutil
import psycopg
import redis
from alembic.script import ScriptDirectory

from cluster.backups.tables import let_owner_read
from cluster.local import stored_files
from cluster.local.connection import in_transaction
from cluster.local.preparation import missing_models
from cluster.local.sandbox_setup import BUBBLEWRAP
from cluster.local.servers.programs import installed
from cluster.local.servers.valkey import check_usable
from jurat.infra import disk, jobs, migrations, poolers
from jurat.infra.connections import blobs_of, redis_url_of
from jurat.infra.errors import JuratError
from jurat.infra.keyring import Keyring
from jurat.infra.settings import Settings

_GB = 1024**3
_MOST_SKEW_S = 5

Verdict = tuple[Literal["ok", "note", "fault"], str]


@dataclass(frozen=True)
class CheckResult:
    check: str
    verdict: str
    detail: str


def _memory(_: Settings) -> Verdict:
    total = psutil.virtual_memory().total / _GB
    return "ok" if total >= 6 else "note", f"{total:.0f} GB, where about 6 are needed."


def _disk(settings: Settings) -> Verdict:
    nearest = next(it for it in (settings.data, *settings.data.parents) if it.exists())
    if not os.access(nearest, os.W_OK):
        return "fault", f"{nearest} cannot be written. Choose another --data."
    if not disk.has_room(nearest):
        return "fault", f"The disk of {settings.data} is full, so uploads are refused."
    free = shutil.disk_usage(nearest).free / _GB
    return "ok" if free >= 2 else "fault", f"{free:.1f} GB are free for {settings.data}."


def _database(settings: Settings) -> Verdict:
    if settings.database_url is None:
        return "note", "The embedded one runs only with `jurat up`."
    with psycopg.connect(settings.database_url.get_secret_value(), connect_timeout=5) as connection:
        ((release, used, most, now, is_new, may_set_up),) = connection.execute(
            "SELECT current_setting('server_version'), (SELECT sum(numbackends) FROM pg_stat_database),"
            " current_setting('max_connections')::int, extract(epoch FROM now())::float8,"
            " to_regclass('installation') IS NULL,"
            " (SELECT rolsuper OR rolcreaterole FROM pg_roles WHERE rolname = current_user)"
        )
        if not may_set_up:
            return "fault", "The user in JURAT_DATABASE_URL may not create roles."
        if abs(skew := now - time.time()) > _MOST_SKEW_S:
            return "fault", f"Its clock is {abs(skew):.0f} s from this machine's."
        if is_new:
            return "note", f"{release}, and still empty."
        ((mark, revision),) = connection.execute(
            "SELECT master_key_mark, version_num FROM installation, alembic_version"
        )
    if mark != Keyring(settings.key_file).mark:
        return "fault", f"It was set up with another master key than {settings.key_file}."
    latest = ScriptDirectory(str(migrations.FOLDER)).get_current_head() or ""
    if revision > latest:
        return "fault", "A newer release wrote it."
    if revision < latest:
        return "note", "The next start migrates it."
    return "ok" if used < 0.9 * most else "fault", f"{release}, with {used} of {most} connections in use."


def _redis(settings: Settings) -> Verdict:
    if settings.redis_url is None:
        return "note", "The embedded one runs only with `jurat up`."
    check_usable(redis_url_of(settings))
    return "ok", "It answers."


def _blobs(settings: Settings) -> Verdict:
    if not (settings.s3_url or (settings.data / "blobs").exists()):
        return "note", "The first start makes the folder."
    blobs, key = blobs_of(settings), f"doctor/{uuid4()}"
    try:
        blobs.write(key, b"jurat")
        is_same = blobs.read(key) == b"jurat"
    finally:
        blobs.delete_under("doctor")
    return ("ok", "One was written, read and deleted.") if is_same else ("fault", "One came back changed.")


def _models(settings: Settings) -> Verdict:
    if missing := ", ".join(missing_models(settings)):
        return "note", f"Still to be fetched from Hugging Face, as `jurat prepare` does: {missing}."
    return "ok", "All are in the cache."


def _sandbox(settings: Settings) -> Verdict:
    own = installed(BUBBLEWRAP, settings.cache)
    if not (program := settings.bubblewrap or (own and own / "bwrap") or shutil.which("bwrap")):
        return "note", "There is no bubblewrap, so run_code refuses."
    done = subprocess.run(
        [program, "--unshare-all", "--ro-bind", "/", "/", "true"], capture_output=True, check=False
    )
    if done.returncode:
        return (
            "note",
            f"run_code refuses, since bubblewrap fails: {done.stderr.decode(errors='replace').strip()}",
        )
    return "ok", "bubblewrap works."


def _extras(_: Settings) -> Verdict:
    lacking = []
    if not (shutil.which("soffice") or shutil.which("libreoffice")):
        lacking.append("LibreOffice, for DOC, ODT and PPT")
    if not find_spec("piper"):
        lacking.append("the `voice` extra, for local speech")
    return ("note", f"Not installed: {'; '.join(lacking)}.") if lacking else ("ok", "All are installed.")


def _platform(url: str | None) -> Verdict:
    if url is None:
        return "note", "None is running here, and JURAT_URL is not set."
    reply = httpx.get(
        f"{url}/readyz", timeout=20, trust_env=httpx.URL(url).host not in ("127.0.0.1", "localhost")
    )
    return ("ok", f"{url} is ready.") if reply.is_success else ("fault", f"{url}: {reply.json()['detail']}")


def _files(settings: Settings, *, deep: bool) -> list[Verdict]:
    assert settings.database_url
    url = settings.database_url.get_secret_value()
    with poolers.connect(url, autocommit=True, timeout_s=5) as connection:
        let_owner_read(connection)
        if deep:
            checked, lost = stored_files.find_lost(connection, blobs_of(settings))
            stored_files.start_repairs(settings, lost)
            known = {it.key: it for it in stored_files.known_losses(connection)}
            lost = [known.get(it.key, it) for it in lost]
            all_well = f"All {checked:,} are intact."
        else:
            lost = stored_files.known_losses(connection)
            all_well = "None is known to be lost. --deep reads all."
    return [("fault", str(it)) for it in lost] or [("ok", all_well)]


def _jobs(settings: Settings) -> Verdict:
    if dead := in_transaction(settings, jobs.count_dead):
        kinds = ", ".join(f"{number:,} {kind}" for kind, number in sorted(dead.items()))
        return "fault", f"Dead: {kinds}. `jurat jobs` says why, and `jurat jobs retry` tries them again."
    return "ok", "None is dead."


def _tried(name: str, check: Callable[[], Verdict | list[Verdict]]) -> list[CheckResult]:
    try:
        found = check()
    except (
        JuratError,
        OSError,
        ValueError,
        KeyError,
        psycopg.Error,
        redis.RedisError,
        httpx.HTTPError,
    ) as error:
        found = "fault", str(error).strip().partition("\n")[0] or type(error).__name__
    return [CheckResult(name, *verdict) for verdict in (found if isinstance(found, list) else [found])]


def examine(settings: Settings, url: str | None, *, deep: bool = False) -> list[CheckResult]:
    checks: dict[str, Callable[[Settings], Verdict]] = {
        "Memory": _memory,
        "Disk": _disk,
        "PostgreSQL": _database,
        "Redis": _redis,
        "Blobs": _blobs,
        "Models": _models,
        "Sandbox": _sandbox,
        "Extras": _extras,
        "Platform": lambda _: _platform(url),
    }
    found = [it for name, check in checks.items() for it in _tried(name, partial(check, settings))]
    if any((it.check, it.verdict) == ("PostgreSQL", "ok") for it in found):
        found += _tried("Jobs", partial(_jobs, settings))
        found += _tried("Files", partial(_files, settings, deep=deep))
    elif deep:
        found.append(
            CheckResult("Files", "fault", "They cannot be checked without the database. Start Jurat.")
        )
    return found
