"""Writes at an unreliable server, and reads documents, under kills, hang-ups, damaged files and a full disk.

`lost` is a write that could be reconciled, and did not end both confirmed and executed with nobody's help,
or an acknowledged upload that cannot be read. `stuck` is whatever has not recovered a minute after the last
fault. DBOS then gets the same writes and kills.
"""

import argparse
import asyncio
import json
import logging
from contextlib import nullcontext

from benchmarks.faults.peer_trial import try_dbos
from benchmarks.running import data_folder, jurat_up
from jurat.infra.commit_points import OF_WRITES
from tests.support.faults.disk import CannotMount, small_disk
from tests.support.faults.schedule import DAMAGE, FULL_DISK, HANG_UPS, schedule
from tests.support.faults.trial import try_jurat

_DISK_MB = 1536


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--writes", type=int, default=1000)
    parser.add_argument(
        "--kills", type=int, default=78, help="at random moments, beside two at each commit point"
    )
    parser.add_argument("--hang-ups", type=int, default=95, help="bursts of clients that hang up")
    parser.add_argument("--damaged", type=int, default=95, help="files that are changed, cut or removed")
    parser.add_argument("--full-disks", type=int, default=10, help="any but 0 needs root, to mount a tmpfs")
    parser.add_argument("--no-peer", action="store_true", help="DBOS needs the `benchmarks` extra")
    given = parser.parse_args()
    logging.getLogger("psycopg").setLevel(logging.ERROR)
    others = {HANG_UPS: given.hang_ups, DAMAGE: given.damaged, FULL_DISK: given.full_disks}
    rounds = schedule(given.seed, given.writes, given.kills, OF_WRITES, twice=True, others=others)
    with (
        data_folder() as disk,
        data_folder() as points,
        small_disk(disk, _DISK_MB) if given.full_disks else nullcontext(),
    ):
        data = disk / "data"
        settings = {
            "JURAT_EGRESS_ALLOW": "127.0.0.1/32",
            "JURAT_COMMIT_POINTS": str(points),
            "JURAT_RUN_LEASE_S": "3",
        }
        with jurat_up(data, settings):
            figures = asyncio.run(try_jurat(data, points, rounds, given.seed))
    if not given.no_peer:
        print(json.dumps(figures), flush=True)
        with data_folder() as data:
            figures["dbos"] = asyncio.run(try_dbos(data, rounds, given.seed))
    print(json.dumps(figures))


if __name__ == "__main__":
    try:
        main()
    except CannotMount as error:
        raise SystemExit(f"{error} Run as root, or give --full-disks 0.") from None
