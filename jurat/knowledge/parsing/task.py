"""What a reader is given besides the file's bytes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from jurat.knowledge.extraction import Extraction, OversizedFile, Unreadable
from jurat.knowledge.parsing.archives import Allowance

MAX_NESTING = 5


@dataclass(frozen=True)
class ParseTask:
    password: str | None
    ocr: bool
    characters: int
    allowance: Allowance
    scratch: Path
    """A folder that does not exist yet, and is removed even if this process is killed."""
    report: Callable[[str], None]
    extract: Callable[[bytes, str, "ParseTask"], Extraction]
    depth: int = 0

    def advance(self) -> None:
        """Restarts the time limit, after a page or a similar unit is finished."""
        self.report("working")

    @contextmanager
    def loading(self) -> Iterator[None]:
        """Stops the clock while a library or a model loads, since that is not the file's fault."""
        self.report("loading")
        try:
            yield
        finally:
            self.advance()

    def nested(self, data: bytes, name: str) -> Extraction:
        """Reads a file that is inside this one."""
        if self.depth >= MAX_NESTING:
            raise Unreadable(f"it is nested more than {MAX_NESTING} files deep")
        try:
            return self.extract(data, name, replace(self, depth=self.depth + 1))
        finally:
            self.advance()

    def check_length(self, characters: int) -> None:
        if characters > self.characters:
            raise OversizedFile(
                f"the text is over the limit of {self.characters:,} characters; split the file up"
            )
