"""The data folder of an instance, held by one supervisor at a time."""

import os
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from jurat.infra.errors import Misconfigured

_MARK = "jurat.lock"
_OURS = ("blobs", "logs", "postgres", "run", "scratch", "secrets")


@contextmanager
def holding(data: Path) -> Iterator[None]:
    try:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Each start empties `scratch`, so a folder of that name must be Jurat's own.
        if not (data / _MARK).exists() and (taken := [name for name in _OURS if (data / name).exists()]):
            raise Misconfigured(f"{data} is not Jurat's folder, and holds {taken[0]!r}. Choose an empty one.")
        (data / _MARK).touch()
        for name in ("blobs", "logs", "run", "secrets"):
            (data / name).mkdir(exist_ok=True)
            (data / name).chmod(stat.S_IRWXU)
        lock = FileLock(data / "run" / "supervisor.lock", mode=0o600)
        lock.acquire(timeout=1)
    except Timeout:
        raise Misconfigured(
            f"Jurat already runs on {data}. A second instance needs its own --data."
        ) from None
    except OSError as error:
        raise Misconfigured(f"The data folder {data} cannot be used: {error.strerror}.") from error
    try:
        yield
    finally:
        lock.release()


def clear_scratch(scratch: Path) -> None:
    """Empties the scratch folder: its owner may since have deleted what a killed process left there."""
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(mode=0o700)


@contextmanager
def short_folder(data: Path) -> Iterator[Path]:
    """Yields a private folder for sockets. Its `ray` links to Ray's logs, kept for the last two starts."""
    logs, earlier = data / "logs" / "ray", data / "logs" / "ray.previous"
    if logs.exists():
        shutil.rmtree(earlier, ignore_errors=True)
        logs.rename(earlier)
    logs.mkdir()
    usual = tempfile.gettempdir()
    folder = Path(tempfile.mkdtemp(prefix="jurat", dir=usual if len(os.fsencode(usual)) < 20 else "/tmp"))
    try:
        (folder / "ray").symlink_to(logs)
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
