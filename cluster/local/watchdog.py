"""Stops an instance's processes if its supervisor is killed: the pipe on standard input then closes."""

import shutil
import sys
from pathlib import Path

from cluster.local.processes import ProcessTable

if __name__ == "__main__":
    sys.stdin.buffer.read()
    record, sockets, *first = sys.argv[1:]
    ProcessTable(Path(record)).stop_all(first=first)
    shutil.rmtree(sockets, ignore_errors=True)
