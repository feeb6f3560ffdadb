"""Room that is set aside on the data folder's disk, and handed back when something else fills it.

PostgreSQL stops if it cannot write its log. With the reserve it stays up, so that reads and deletions go on.
"""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from cluster.local.private_files import write_private
from jurat.infra import disk

# One file of PostgreSQL's log. The reserve is three, so that uploads are still refused once it is spent.
_LOW_BYTES = disk.HEADROOM // 4
_RESERVE_BYTES = disk.HEADROOM - _LOW_BYTES


def maintain_reserve(data: Path) -> None:
    """Frees the reserve if the disk is full, and sets it aside again when there is ample room."""
    reserve = data / "run" / "reserve"
    if shutil.disk_usage(data).free < _LOW_BYTES:
        reserve.unlink(missing_ok=True)
    elif not reserve.exists() and disk.has_room(data, 2 * _RESERVE_BYTES):
        with suppress(OSError):
            # Zeros would take no room on a file system that compresses.
            write_private(reserve, os.urandom(_RESERVE_BYTES), durable=False)
