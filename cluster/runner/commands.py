"""Shell commands: which are refused, how they are confined, and their limits."""

import asyncio
import os
import re
import shlex
import signal
import subprocess
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from jurat.infra.errors import Forbidden, InvalidInput

MAX_OUTPUT_BYTES = 16_000
DENIED = (
    *("sudo", "su", "doas", "pkexec", "shutdown", "reboot", "poweroff", "mkfs*", "crontab", "dd *of=/dev/*"),
    *("rm -* /", "rm -* /[*]", "rm -* ~", "rm -* ~/", "rm -* $home"),
)
_SYSTEM = (
    *("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"),
    *("/etc/passwd", "/etc/group", "/etc/localtime", "/etc/fonts"),
)
_CUT = "\n[…]\n"


def check(command: str, denied: Sequence[str]) -> None:
    """Against slips. A shell can disguise anything, so only the confirmation and the confinement guard."""
    if "\0" in command:
        raise InvalidInput("a command may hold no NUL")
    for part in re.split(r"[;&|()`\n]", re.sub(r"""["'\\]""", "", command.casefold())):
        words = part.split()
        for at, word in enumerate(words):
            rest = " ".join([word.rpartition("/")[2], *words[at + 1 :]])
            for pattern in (*DENIED, *denied):
                if any(fnmatchcase(rest, pattern.casefold() + more) for more in ("", " *")):
                    raise Forbidden(f"the command is on the deny list ({pattern})")


def kind_of(command: str) -> str:
    """What "the like" of it is: its first two words, unless it is more than one plain command."""
    if not re.search(r"[;&|<>$`(){}\\\n]", command):
        with suppress(ValueError):
            if (words := shlex.split(command)) and "=" not in words[0]:
                return f"commands that begin with `{shlex.join(words[:2])}`"
    return f"the command `{command}`"


class Shell:
    def __init__(self, bubblewrap: Path | None, folders: Sequence[Path], *, writes: bool) -> None:
        self._confinement = [
            *(str(bubblewrap), "--unshare-all", "--cap-drop", "ALL", "--new-session", "--die-with-parent"),
            *(part for it in _SYSTEM for part in ("--ro-bind-try", it, it)),
            *("--tmpfs", "/tmp"),
            *(part for it in folders for part in ("--bind" if writes else "--ro-bind", str(it), str(it))),
            *(part for it in ("null", "zero", "urandom") for part in ("--dev-bind", *[f"/dev/{it}"] * 2)),
        ]
        self.is_confined = bool(bubblewrap) and not subprocess.call(
            [*self._confinement, "/bin/sh", "-c", ":"], stderr=subprocess.DEVNULL
        )

    def _line(self, command: str, folder: Path, hidden: Iterable[Path]) -> list[str]:
        if not self.is_confined:
            return ["/bin/sh", "-c", command]
        masks = [
            ("--tmpfs", it, "--remount-ro", it) if it.is_dir() else ("--ro-bind", "/dev/null", it)
            for it in hidden
        ]
        inside = [*(part for mask in masks for part in mask), "--chdir", folder, "/bin/sh", "-c", command]
        return [*self._confinement, *map(str, inside)]

    async def run(self, command: str, folder: Path, hidden: Iterable[Path], seconds: float) -> dict[str, Any]:
        """It gets none of the runner's environment, which may hold a key."""
        process = await asyncio.create_subprocess_exec(
            *self._line(command, folder, hidden),
            cwd=folder,
            env={"PATH": os.environ.get("PATH", os.defpath), "HOME": "/tmp", "LANG": "C.UTF-8"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        assert process.stdout
        head, tail, status = b"", b"", None
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    while piece := await process.stdout.read(1 << 16):
                        head = (head + piece)[: MAX_OUTPUT_BYTES + 1]
                        tail = (tail + piece)[-MAX_OUTPUT_BYTES:]
                    status = await process.wait()
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            # What has left its group can hold the pipe open.
            with suppress(TimeoutError):
                await asyncio.wait_for(process.communicate(), 1)
        return {"status": status, "timed_out": status is None, **_within_limit(head, tail)}


def _within_limit(head: bytes, tail: bytes) -> dict[str, Any]:
    """Of too much, the start and the end."""
    head, tail = (it.decode(errors="replace").encode() for it in (head, tail))
    if len(head) <= MAX_OUTPUT_BYTES:
        return {"cut": False, "output": head.decode()}
    half = (MAX_OUTPUT_BYTES - len(_CUT.encode())) // 2
    return {
        "cut": True,
        "output": _CUT.join(it.decode(errors="ignore") for it in (head[:half], tail[-half:])),
    }
