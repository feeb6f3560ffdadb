"""Ways to damage a platform's stored files, and to fill its disk."""

import shutil
import subprocess
from contextlib import contextmanager, suppress

import pytest


def file_of(platform, version, name):
    (path,) = platform.data.glob(f"blobs/*/versions/{version}/{name}*")
    return path


def flip(path):
    """Changes one byte in the middle. Twice undoes it."""
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)


def cut(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def remove(path):
    path.unlink()


@contextmanager
def small_disk(folder, megabytes):
    """Mounts a file system of its own. The test is skipped where that is not allowed."""
    folder.mkdir(parents=True)
    mount = ["mount", "-t", "tmpfs", "-o", f"size={megabytes}m,mode=755", "tmpfs", folder]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("a file system cannot be mounted here")
    try:
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


def fill_up(disk):
    """Takes all the room that a small disk has now. Deleting the file that it returns gives it back."""
    assert disk.is_mount()
    with suppress(OSError), (disk / "filler").open("ab", buffering=0) as filler:
        while True:
            filler.write(bytes(1 << 20))
    return disk / "filler"
