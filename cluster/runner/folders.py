"""Which paths a runner may touch."""

import os
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from fnmatch import fnmatchcase
from pathlib import Path
from unicodedata import normalize

from jurat.infra.errors import Forbidden, InvalidInput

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
_MOST_SEARCHED = 50_000


def _folded(text: str) -> str:
    """Many file systems open a name in any case, and in any of its Unicode forms."""
    return normalize("NFKC", text).casefold()


def _matching(path: Path, patterns: Sequence[str]) -> str | None:
    whole = f"{_folded(path.as_posix())}/"
    names = whole.split("/")
    for pattern in patterns:
        wanted = _folded(pattern).strip("/").split("/")
        for at in range(len(names) - len(wanted)):
            if all(map(fnmatchcase, names[at:], wanted)):
                return pattern
    return None


class Folders:
    def __init__(self, allowed: Sequence[Path], private: Sequence[Path]) -> None:
        self.allowed = [it.expanduser().resolve() for it in allowed]
        self._private = [it.resolve() for it in private]
        for folder in self.allowed:
            if not folder.is_dir():
                raise InvalidInput(f"{folder} is not a folder.")
            if rule := self.rule_against(folder, ()):
                raise InvalidInput(f"{folder} is on the runner's deny list ({rule}).")

    def rule_against(self, path: Path, denied: Sequence[str]) -> str | None:
        if any(Path(_folded(str(path))).is_relative_to(_folded(str(it))) for it in self._private):
            return "Jurat's own files"
        return _matching(path, [*SECRETS, *denied])

    def resolve(self, given: str, denied: Sequence[str], *, to_write: bool = False) -> Path:
        """Where it really leads. Its case must be the allowed folder's own: another may be another folder."""
        if "\0" in given:
            raise InvalidInput("a path may hold no NUL")
        named = self.allowed[0] / os.path.expanduser(given)  # noqa: PTH111
        real = Path(os.path.realpath(named))
        root = next((it for it in self.allowed if real.is_relative_to(it)), None)
        if root is None:
            raise Forbidden(f"{given[:200]!r} is outside the allowed folders")
        rule = self.rule_against(real, denied) or _matching(
            Path(os.path.normpath(named)), [*SECRETS, *denied]
        )
        if (
            rule := rule
            or (to_write and _matching(root.name / real.relative_to(root), NEVER_WRITTEN))
            or None
        ):
            raise Forbidden(f"{given[:200]!r} is on the deny list ({rule})")
        return real

    def hidden(self, denied: Sequence[str]) -> Iterator[Path]:
        """What a command must not see, among the entries nearest the top."""
        waiting, room = deque(self.allowed), _MOST_SEARCHED
        while waiting and room > 0:
            with suppress(OSError), os.scandir(waiting.popleft()) as entries:
                for entry in (it for it in entries if not it.is_symlink()):
                    room -= 1
                    if self.rule_against(Path(entry.path), denied):
                        yield Path(entry.path)
                    elif entry.is_dir():
                        waiting.append(Path(entry.path))


@contextmanager
def entered(folder: Path, *, making: bool = False) -> Iterator[int]:
    """A resolved folder's descriptor. A link that has been put in its way since is not followed."""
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
