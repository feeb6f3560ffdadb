"""Which paths a runner may touch."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fnmatch import translate
from functools import cache
from pathlib import Path
from unicodedata import normalize

from jurat.infra.errors import Forbidden, InvalidInput, TooLarge

SECRETS = (
    *(".ssh", ".gnupg", ".aws", ".azure", ".kube", ".docker", ".config/gcloud", ".config/gh", ".mozilla"),
    *(
        ".env",
        ".env.*",
        ".netrc",
        ".npmrc",
        ".pypirc",
        ".pgpass",
        ".git-credentials",
        "keyrings",
        "keychains",
    ),
    *("*.pem", "*.key", "*.p12", "*.pfx", "*.kdbx", "id_rsa*", "id_ecdsa*", "id_ed25519*", ".*_history"),
)
# Something else would later run what is written here, with no confirmation and no confinement.
NEVER_WRITTEN = (
    ".git",
    ".gitconfig",
    ".bash*",
    ".profile",
    ".z*rc",
    ".zshenv",
    ".zprofile",
    ".config",
    ".local",
)
_MOST_SEARCHED = 200_000
_MOST_GUARDED = 300


def _folded(text: str) -> str:
    """Folds case and Unicode form, since many file systems open a name in any of them."""
    return normalize("NFKC", text).casefold()


def _expression(piece: str) -> str:
    if piece.startswith("[") and len(piece) > 1:
        # A set of characters, or a name such as "[draft]".
        return f"(?:(?!/){translate(piece)[:-2]}|{re.escape(piece)})"
    return {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}.get(piece, re.escape(piece))


@cache
def _expressions(patterns: tuple[str, ...]) -> re.Pattern[str]:
    """Compiles the patterns into one regular expression, with a group for each."""
    plain = (_folded(os.path.normpath(os.path.expanduser(it))).strip("/") for it in patterns)  # noqa: PTH111
    each = ("".join(map(_expression, re.findall(r"\*\*/?|\[!?[^]/!][^]/]*]|.", text))) for text in plain)
    return re.compile(f"/(?:{'|'.join(f'({it})' for it in each)})/", re.DOTALL)


def _matching(path: Path | str, patterns: Sequence[str]) -> str | None:
    found = _expressions(tuple(patterns)).search(f"/{_folded(str(path))}/")
    return patterns[(found.lastindex or 1) - 1] if found else None


@dataclass(frozen=True)
class ProtectedPaths:
    """What a command must not see, and what it must not change."""

    hidden: list[Path]
    read_only: list[Path]


class Folders:
    def __init__(self, allowed: Sequence[Path], private: Sequence[Path]) -> None:
        self.allowed = [it.expanduser().resolve() for it in allowed]
        self._private = tuple(f"{_folded(str(it.resolve()))}/" for it in private)
        for folder in self.allowed:
            if not folder.is_dir():
                raise InvalidInput(f"{folder} is not a folder.")
            if rule := self.deny_rule(folder, ()):
                raise InvalidInput(f"{folder} is on the runner's deny list ({rule}).")

    def deny_rule(self, path: Path | str, denied: Sequence[str]) -> str | None:
        if f"{_folded(str(path))}/".startswith(self._private):
            return "Jurat's own files"
        return _matching(path, [*SECRETS, *denied])

    def resolve(self, given: str, denied: Sequence[str], *, to_write: bool = False) -> Path:
        """Returns a path's real target. Its case must be the allowed folder's, or it may be another."""
        if "\0" in given:
            raise InvalidInput("a path may hold no NUL")
        named = self.allowed[0] / os.path.expanduser(given)  # noqa: PTH111
        real = Path(os.path.realpath(named))
        root = next((it for it in self.allowed if real.is_relative_to(it)), None)
        # At a loop of links, realpath gives up and leaves the rest as it is.
        if root is None or os.path.realpath(real) != str(real):
            raise Forbidden(f"{given[:200]!r} is outside the allowed folders")
        rule = self.deny_rule(real, denied) or _matching(Path(os.path.normpath(named)), [*SECRETS, *denied])
        if to_write and not rule:
            rule = _matching(root.name / real.relative_to(root), NEVER_WRITTEN)
        if rule:
            raise Forbidden(f"{given[:200]!r} is on the deny list ({rule})")
        return real

    def guarded(self, denied: Sequence[str]) -> ProtectedPaths:
        """Finds what a command must not see or change. Raises if the folders hold too much to be certain."""
        found, waiting, room = ProtectedPaths([], []), list(self.allowed), _MOST_SEARCHED
        while waiting:
            folder = waiting.pop()
            try:
                entries = [it for it in os.scandir(folder) if not it.is_symlink()]
                for it in entries:
                    if self.deny_rule(it.path, denied) or (it.is_file() and it.stat().st_nlink > 1):
                        found.hidden.append(Path(it.path))
                        continue
                    if _matching(it.name, NEVER_WRITTEN):
                        found.read_only.append(Path(it.path))
                    if it.is_dir():
                        waiting.append(Path(it.path))
            except OSError:
                found.hidden.extend(filter(Path.exists, [folder]))
                continue
            if (room := room - len(entries)) < 0 or len(found.hidden) + len(found.read_only) > _MOST_GUARDED:
                raise TooLarge(
                    f"a command cannot be confined among over {_MOST_SEARCHED:,} entries, or over"
                    f" {_MOST_GUARDED} that are denied or hard-linked; allow smaller folders"
                )
        return found


@contextmanager
def open_folder(folder: Path, *, making: bool = False) -> Iterator[int]:
    """Yields a resolved folder's descriptor. A link that has been put in its way since is not followed."""
    passing = getattr(os, "O_PATH", os.O_RDONLY) | os.O_DIRECTORY | os.O_NOFOLLOW
    descriptor = os.open("/", passing)
    try:
        for name in folder.parts[1:]:
            if making and not os.access(name, os.F_OK, dir_fd=descriptor):
                os.mkdir(name, dir_fd=descriptor)
            inner = os.open(name, passing, dir_fd=descriptor)
            os.close(descriptor)
            descriptor = inner
        yield descriptor
    finally:
        os.close(descriptor)
