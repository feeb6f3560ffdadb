"""The files that the demo writes for the user to open."""

import tempfile
from functools import cached_property
from itertools import count
from pathlib import Path

from rich.text import Text

from cluster.cli.display.terminal import out, plain


class DemoFiles:
    def __init__(self) -> None:
        self._purposes: dict[str, str] = {}

    @cached_property
    def folder(self) -> Path:
        return Path(tempfile.mkdtemp(prefix="jurat-reports-"))

    def add(self, name: str, content: bytes, purpose: str) -> Path:
        """Writes a file. Contracts from different folders may share a name, so a repeat gets a number."""
        path = self.folder / Path(name).name
        numbered = (path.with_stem(f"{path.stem}-{it}") for it in count(2))
        free = next(it for it in numbered if not it.exists()) if path.exists() else path
        free.write_bytes(content)
        self._purposes[free.name] = purpose
        return free

    def show(self) -> None:
        out.print(plain(f"In {self.folder}"), soft_wrap=True)
        for name, purpose in self._purposes.items():
            out.print(Text.assemble("  ", (plain(name), "cyan"), f": {purpose}"), soft_wrap=True)
