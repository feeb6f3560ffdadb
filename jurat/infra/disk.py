"""Tells a full disk from other failures, and keeps uploads from filling one."""

import errno
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from jurat.infra.errors import DiskFull, JuratError
from jurat.infra.settings import MEGABYTE

NO_ROOM = (errno.ENOSPC, errno.EDQUOT)
# Left to PostgreSQL's log, and to the rewritten segments that a deletion needs before it frees anything.
HEADROOM = 64 * MEGABYTE


def full() -> DiskFull:
    return DiskFull("The server's disk is full. Jurat goes on by itself once its operator has made room.")


def has_room(folder: Path, size: int = 0) -> bool:
    return shutil.disk_usage(folder).free - size >= HEADROOM


def check_room(folder: Path, size: int = 0) -> None:
    if not has_room(folder, size):
        raise full()


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    """Raises DiskFull in place of an error that a lack of room in `folder` caused.

    Open it inside the block that removes temporary files. tantivy, faiss and numpy give no error number, so
    the room that is left decides.
    """
    try:
        yield
    except JuratError:
        raise
    except Exception as error:
        if (isinstance(error, OSError) and error.errno in NO_ROOM) or not has_room(folder):
            raise full() from error
        raise
