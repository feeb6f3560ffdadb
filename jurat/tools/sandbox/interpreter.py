"""The only host files that the sandbox shows: Python, its standard library, and the libraries they link."""

import os
import re
import subprocess
import sys
import sysconfig
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class Interpreter:
    program: Path
    options: list[str]
    """The bubblewrap options that mount it read-only."""


@cache
def interpreter() -> Interpreter:
    """Returns the Python that runs Jurat, without its virtual environment or any installed package."""
    program = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
    library = Path(sysconfig.get_path("stdlib")).resolve()
    linked = _linked([program, *(library / "lib-dynload").glob("*.so")])
    options = []
    for path in (program, library, *linked):
        options += ["--ro-bind", str(path), str(path)]
    for packages in filter(Path.is_dir, (library / "site-packages", library / "dist-packages")):
        options += ["--tmpfs", str(packages), "--remount-ro", str(packages)]
    # The loader has no cache there, and no /proc from which to work out $ORIGIN.
    options += ["--setenv", "LD_LIBRARY_PATH", ":".join(dict.fromkeys(str(it.parent) for it in linked))]
    return Interpreter(program, options)


def _linked(binaries: list[Path]) -> list[Path]:
    listing = subprocess.run(["ldd", *binaries], capture_output=True, text=True, timeout=50, check=False)
    found = re.findall(r"^\s+(?:\S+ => )?(/.+) \(0x[0-9a-f]+\)$", listing.stdout, re.MULTILINE)
    return [Path(path) for path in dict.fromkeys(map(os.path.normpath, found))]
