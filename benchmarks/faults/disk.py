"""A small filesystem of the benchmark's own, which it can fill."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from jurat.infra.settings import MEGABYTE

SIZE_MB = 1536


@contextmanager
def small_disk(folder: Path) -> Iterator[None]:
    """Mounts a tmpfs on the folder, which needs root."""
    mount = ["mount", "-t", "tmpfs", "-o", f"size={SIZE_MB}m,mode=755", "tmpfs", str(folder)]
    if subprocess.run(mount, check=False).returncode:
        raise SystemExit("A full disk needs the right to mount a tmpfs. Run as root, or give --full-disks 0.")
    try:
        yield
    finally:
        subprocess.run(["umount", "--lazy", str(folder)], check=True)


def fill(disk: Path) -> Path:
    """Takes whatever room is left, and returns the file that holds it."""
    assert disk.is_mount()
    with (filler := disk / "filler").open("ab", buffering=0) as file, suppress(OSError):
        while True:
            file.write(bytes(MEGABYTE))
    return filler
