"""Stops an instance's processes if its supervisor is killed: the pipe on standard input then closes."""

import sys
from pathlib import Path

from cluster.processes import Ledger

if __name__ == "__main__":
    sys.stdin.buffer.read()
    Ledger(Path(sys.argv[1])).stop_all(first=sys.argv[2:])
