"""Shell commands: which are refused, how they are confined, and their limits."""

import asyncio
import os
import re
import shlex
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from cluster.runner.folders import ProtectedPaths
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
_SEPARATORS = r"[;&|()`]"
# Their first two words say nothing of what they will do.
_OPEN_ENDED = re.compile(
    r"(ba|z|da|k|fi)?sh|python.*|perl|ruby|node|env|xargs|find|g?awk|sed|rm|timeout|nohup|nice"
)
_CUT = "\n[…]\n"


def check(command: str, denied: Sequence[str]) -> None:
    """Refuses a denied command. It only catches slips: the confirmation and the sandbox are the guards."""
    if "\0" in command:
        raise InvalidInput("a command may hold no NUL")
    said = _normalize(command)
    for pattern in (*DENIED, *denied):
        wanted = _normalize(pattern)
        for part in [said] if re.search(_SEPARATORS, wanted) else re.split(_SEPARATORS, said):
            words = part.split()
            rests = [" ".join(words[at:]) for at in range(len(words))]
            forms = (*rests, *map(_without_folder, rests))
            if any(fnmatchcase(it, wanted + more) for it in forms for more in ("", " *")):
                raise Forbidden(f"the command is on the deny list ({pattern})")


def _normalize(text: str) -> str:
    unquoted = re.sub(r"""["'\\]""", "", text.casefold().replace("\n", ";"))
    return " ".join(re.sub(_SEPARATORS, r" \g<0> ", unquoted).split())


def _without_folder(words: str) -> str:
    return re.sub(r"^\S*/", "", words)


def kind_of(command: str) -> str:
    """Describes the commands like this one: its first two words, unless it is more than one plain command."""
    if not re.search(r"[;&|<>$`(){}\\\n]", command):
        with suppress(ValueError):
            words = shlex.split(command)
            if words and "=" not in words[0] and not _OPEN_ENDED.fullmatch(_without_folder(words[0])):
                return f"commands that begin with `{shlex.join(words[:2])}`"
    return f"the command `{command}`"


def _mounts(folders: Sequence[Path], guarded: ProtectedPaths, *, writes: bool) -> list[str | Path]:
    """Returns the mounts, outer first. Folders above a guarded path are mounted too, so none is renamed."""
    named = [*guarded.hidden, *guarded.read_only]
    above = {it for path in named for it in path.parents if any(map(it.is_relative_to, folders))}
    options: list[str | Path] = []
    for path in sorted({*folders, *named, *(above if writes else ())}):
        if path in guarded.hidden:
            options += (
                ("--tmpfs", path, "--remount-ro", path) if path.is_dir() else ("--ro-bind", "/dev/null", path)
            )
        elif not any(map(path.is_relative_to, guarded.hidden)):
            is_open = writes and not any(map(path.is_relative_to, guarded.read_only))
            options += ("--bind" if is_open else "--ro-bind", path, path)
    return options


class Shell:
    def __init__(self, bubblewrap: Path | None, folders: Sequence[Path]) -> None:
        self._folders = folders
        self._confinement = [
            *(str(bubblewrap), "--unshare-all", "--cap-drop", "ALL", "--new-session", "--die-with-parent"),
            *(part for it in _SYSTEM for part in ("--ro-bind-try", it, it)),
            *("--tmpfs", "/tmp"),
            *(part for it in ("null", "zero", "urandom") for part in ("--dev-bind", *[f"/dev/{it}"] * 2)),
        ]
        self.is_confined = bool(bubblewrap) and not subprocess.call(
            [*self._confinement, "/bin/sh", "-c", ":"], stderr=subprocess.DEVNULL
        )

    def confinement(self, folder: Path, guarded: ProtectedPaths, *, writes: bool) -> list[str | Path]:
        return [*self._confinement, *_mounts(self._folders, guarded, writes=writes), "--chdir", folder]

    async def run(
        self, confinement: list[str | Path], command: str, folder: Path, seconds: float
    ) -> dict[str, Any]:
        """Runs a command with none of the runner's environment, which may hold a key."""
        process = await asyncio.create_subprocess_exec(
            *(*confinement, "/bin/sh", "-c", command),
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
    """Returns the output, or its start and end if it is too long."""
    head, tail = (it.decode(errors="replace").encode() for it in (head, tail))
    if len(head) <= MAX_OUTPUT_BYTES:
        return {"cut": False, "output": head.decode()}
    half = (MAX_OUTPUT_BYTES - len(_CUT.encode())) // 2
    return {
        "cut": True,
        "output": _CUT.join(it.decode(errors="ignore") for it in (head[:half], tail[-half:])),
    }
