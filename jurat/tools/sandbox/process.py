"""One piece of code in a sandbox of its own, within a profile's limits."""

import asyncio
import json
import os
import platform
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import psutil
import pydantic_core

from jurat.effects import ToolFailed
from jurat.infra.settings import MEGABYTE
from jurat.tools.sandbox.interpreter import interpreter
from jurat.tools.sandbox.syscalls import filter_for

_AT_ONCE = 4
_MAX_FILES = 2000
_WATCH_S = 0.1
_ISOLATION = (
    *("--unshare-all", "--unshare-user", "--uid", "65534", "--gid", "65534", "--cap-drop", "ALL"),
    *("--clearenv", "--new-session", "--die-with-parent", "--hostname", "sandbox"),
)


@dataclass(frozen=True)
class SandboxLimits:
    memory_mb: int
    seconds: float
    disk_mb: int
    output_mb: int = 1


STANDARD = SandboxLimits(memory_mb=256, seconds=10, disk_mb=32)
STRICT = SandboxLimits(memory_mb=128, seconds=5, disk_mb=16)


@dataclass(frozen=True)
class SandboxResult:
    status: int
    stdout: str
    stderr: str
    value: Any


def _refusal(cause: str) -> ToolFailed:
    return ToolFailed(
        f"The code was not run, because it cannot be isolated here: {cause}. The operator must provide Linux "
        "with user namespaces, and bubblewrap on the PATH or in JURAT_BUBBLEWRAP."
    )


class Sandbox:
    def __init__(self, bubblewrap: Path | None) -> None:
        self._bubblewrap = bubblewrap
        self._slots = asyncio.Semaphore(_AT_ONCE)

    async def run(self, code: str, data: Any, profile: SandboxLimits) -> SandboxResult:
        """Runs the code. Raises ToolFailed if it cannot be isolated, or exceeds time, output or files."""
        async with self._slots:
            with ExitStack() as stack:
                try:
                    await asyncio.to_thread(interpreter)
                    process, report = self._start({"code": code, "data": data}, profile, stack)
                except (OSError, subprocess.SubprocessError) as error:
                    raise _refusal(str(error)) from error
                return await _supervise(process, report, profile)

    def _start(
        self, request: dict[str, Any], profile: SandboxLimits, stack: ExitStack
    ) -> tuple[subprocess.Popen[bytes], IO[bytes]]:
        program, syscalls = self._bubblewrap or shutil.which("bwrap"), filter_for(platform.machine())
        if program is None:
            raise _refusal("bubblewrap is not installed")
        if syscalls is None:
            raise _refusal(f"there is no filter of system calls for {platform.machine()}")
        reader, writer = os.pipe()
        report = stack.enter_context(os.fdopen(reader, "rb"))
        with (
            os.fdopen(writer, "wb"),
            _holding(syscalls) as seccomp,
            _holding(json.dumps(request).encode()) as source,
        ):
            # No /proc and no /dev: under root, the code would own the host's files in them.
            command = [
                *(program, *_ISOLATION, "--seccomp", seccomp),
                *("--size", profile.disk_mb * MEGABYTE, "--tmpfs", "/tmp", "--chdir", "/tmp"),
                *(*interpreter().options, "--remount-ro", "/"),
                *(interpreter().program, "-I", "-S", "-B", "-X", "utf8", "-c"),
                Path(__file__).with_name("guest.py").read_text(encoding="utf-8"),
                *(writer, profile.memory_mb * MEGABYTE, round(profile.seconds)),
            ]
            process = subprocess.Popen(
                list(map(str, command)),
                stdin=source,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                pass_fds=[seccomp, writer],
                env={},
                start_new_session=True,
            )
        stack.enter_context(process)
        stack.callback(_kill, process)
        return process, report


@contextmanager
def _holding(data: bytes) -> Iterator[int]:
    """Yields a read-only descriptor of `data`. Through a writable one, the code could fill the disk."""
    with tempfile.TemporaryFile() as file:
        file.write(data)
        file.flush()
        with Path(f"/proc/self/fd/{file.fileno()}").open("rb") as readable:
            yield readable.fileno()


def _kill(process: subprocess.Popen[bytes]) -> None:
    """Kills bubblewrap and its child, which dies with its parent only once it has been set up."""
    if process.poll() is None:
        with suppress(psutil.Error):
            for child in psutil.Process(process.pid).children():
                child.kill()
        process.kill()


async def _supervise(
    process: subprocess.Popen[bytes], report: IO[bytes], profile: SandboxLimits
) -> SandboxResult:
    with ExitStack() as stack:
        stdout, stderr, values = [await _stream(it, stack) for it in (process.stdout, process.stderr, report)]
        if await values.read(1) != b"+":
            raise _refusal((await stderr.read(500)).decode(errors="replace").strip() or "it did not start")
        # Not a TaskGroup: before Python 3.13, a failing child leaves the caller's task marked as cancelled.
        outputs = [asyncio.create_task(_drain(it, profile)) for it in (stdout, stderr, values)]
        watching = asyncio.create_task(_watch(process))
        for task in (*outputs, watching):
            stack.callback(task.cancel)
        try:
            async with asyncio.timeout(profile.seconds):
                await asyncio.gather(watching, *outputs)
        except TimeoutError:
            raise ToolFailed(f"The code was stopped at its limit of {profile.seconds:g} s.") from None
    out, errors, value = (output.result() for output in outputs)
    try:
        parsed = pydantic_core.from_json(value or b"null", allow_inf_nan=False)
    except ValueError:
        parsed = value.decode(errors="replace")
    return SandboxResult(
        process.returncode, out.decode(errors="replace"), errors.decode(errors="replace"), parsed
    )


async def _stream(pipe: IO[bytes] | None, stack: ExitStack) -> asyncio.StreamReader:
    assert pipe
    reader = asyncio.StreamReader()
    # A descriptor of its own, because the loop closes it later than the process closes the pipe.
    transport, _ = await asyncio.get_running_loop().connect_read_pipe(
        lambda: asyncio.StreamReaderProtocol(reader), os.fdopen(os.dup(pipe.fileno()), "rb")
    )
    stack.callback(transport.close)
    return reader


async def _drain(stream: asyncio.StreamReader, profile: SandboxLimits) -> bytes:
    try:
        await stream.readexactly(profile.output_mb * MEGABYTE + 1)
    except asyncio.IncompleteReadError as ended:
        return ended.partial
    raise ToolFailed(f"The code was stopped at its limit of {profile.output_mb} MB of output.")


async def _watch(process: subprocess.Popen[bytes]) -> None:
    """Limits the number of files until the process ends. Empty ones take kernel memory, not tmpfs space."""
    pause = 0.005
    while process.poll() is None:
        if _files_of(process.pid) > _MAX_FILES:
            raise ToolFailed(f"The code was stopped at its limit of {_MAX_FILES} files.")
        await asyncio.sleep(pause := min(pause * 2, _WATCH_S))


def _files_of(pid: int) -> int:
    with suppress(psutil.Error, OSError):
        for child in psutil.Process(pid).children():
            usage = os.statvfs(f"/proc/{child.pid}/root/tmp")
            return usage.f_files - usage.f_ffree
    return 0
