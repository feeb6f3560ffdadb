"""Pinned builds of server programs from conda-forge, installed once for each machine."""

import asyncio
import os
import stat
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from jurat.infra.errors import Misconfigured

POSTGRESQL = "postgresql==18.6"
VALKEY = "valkey-server==9.1.0"
_SHARED_CACHE = Path("/var/cache/jurat")


def _open_to_others(folder: Path) -> bool:
    return all(each.stat().st_mode & stat.S_IXOTH for each in (folder, *folder.parents) if each.exists())


def _prefix(package: str, cache: Path) -> Path:
    # Root runs PostgreSQL as another user, who cannot enter root's home.
    if os.geteuid() == 0 and not _open_to_others(cache):
        cache = _SHARED_CACHE
    return cache / "programs" / package.replace("==", "-")


def installed(package: str, cache: Path) -> Path | None:
    prefix = _prefix(package, cache)
    return prefix / "bin" if (prefix / "complete").exists() else None


def provide(package: str, cache: Path, say: Callable[[str], None] = print) -> Path:
    """Installs a package if need be, and returns the folder with its programs."""
    if found := installed(package, cache):
        return found
    prefix = _prefix(package, cache)
    folder, complete = prefix.parent, prefix / "complete"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "lock"):
            if not complete.exists():
                say(f"Installing {prefix.name} from conda-forge (once)")
                asyncio.run(_install(package, prefix, folder / "downloads"))
                complete.touch()
    except Exception as error:  # rattler's errors share no root.
        raise Misconfigured(
            f"{prefix.name} could not be installed from conda-forge into {folder}: {error}. "
            "Check the connection, or name your own servers in JURAT_DATABASE_URL and JURAT_REDIS_URL."
        ) from error
    return prefix / "bin"


async def _install(package: str, prefix: Path, downloads: Path) -> None:
    import rattler

    records = await rattler.solve(
        ["conda-forge"],
        [package],
        gateway=rattler.Gateway(cache_dir=downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=downloads, show_progress=False)
