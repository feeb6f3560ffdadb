"""Carries out calls. A write or a command passes its switch, deny lists and a confirmation, and runs once."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from uuid import UUID

from cluster.runner import commands, files
from cluster.runner.commands import Shell
from cluster.runner.consent import Consent, ConsentQuestion, on_one_line
from cluster.runner.folders import Folders
from cluster.runner.journal import RunnerJournal
from jurat.effects.runners.protocol import COMMAND_S, RUNNER_S, RunnerPolicy, RunnerReply, RunnerRequest
from jurat.effects.runners.tools import RUNNER_TOOLS
from jurat.effects.schemas import check_arguments
from jurat.infra.errors import Forbidden, InvalidInput, JuratError
from jurat.infra.tasks import stop, until_one_ends

_SHOWN_CHARACTERS = 600

Begin = Callable[[], None]
Action = Callable[[Begin], Awaitable[Any]]


@dataclass(frozen=True)
class Permissions:
    write: bool
    exec: bool


class CallHandler:
    def __init__(
        self,
        folders: Folders,
        permissions: Permissions,
        shell: Shell,
        journal: RunnerJournal,
        consent: Consent,
    ) -> None:
        self.policy = RunnerPolicy(write=False, exec=False)
        self.command_s: float = COMMAND_S
        self._folders = folders
        self._permissions = permissions
        self._shell = shell
        self._journal = journal
        self._consent = consent
        self._under_way: dict[UUID, asyncio.Task[RunnerReply]] = {}
        self._withdrawn: dict[UUID, asyncio.Event] = {}

    def take(self, call: RunnerRequest) -> Awaitable[RunnerReply]:
        """Starts a call at once, so a later question about its key finds it. Work outlives a connection."""
        if call.operation in ("list", "read"):
            return self._attempt(call)
        if call.key not in self._under_way:
            if (known := self._journal.find(call.key)) or call.operation is None:
                return asyncio.sleep(0, known or RunnerReply(id=call.id, ending="absent"))
            self._withdrawn[call.key] = asyncio.Event()
            self._under_way[call.key] = task = asyncio.create_task(self._once(call))
            task.add_done_callback(lambda _: (self._under_way.pop(call.key), self._withdrawn.pop(call.key)))
        return asyncio.shield(self._under_way[call.key])

    def withdraw(self, key: UUID) -> None:
        if key in self._withdrawn:
            self._withdrawn[key].set()

    async def close(self) -> None:
        await stop(*self._under_way.values())

    async def _once(self, call: RunnerRequest) -> RunnerReply:
        self._journal.end(call.key, reply := await self._attempt(call))
        return reply

    async def _attempt(self, call: RunnerRequest) -> RunnerReply:
        try:
            async with asyncio.timeout(RUNNER_S):
                tool = RUNNER_TOOLS[f"runner_{call.operation}"]
                check_arguments(tool.name, tool.parameters, call.arguments)
                work = asyncio.to_thread(self._read, call) if tool.is_read else self._change(call)
                return RunnerReply(id=call.id, ending="done", result=await work)
        except TimeoutError:
            return self._journal.find(call.key) or RunnerReply(
                id=call.id, ending="refused", detail="it took too long"
            )
        except (JuratError, OSError) as error:
            cause = getattr(error, "strerror", None) or str(error).removesuffix(".")
            return RunnerReply(id=call.id, ending="refused", detail=on_one_line(cause))

    def _read(self, call: RunnerRequest) -> Any:
        given, offset = call.arguments.get("path", ""), int(call.arguments.get("offset", 0))
        if call.operation == "list" and not given:
            return {"folders": list(map(files.printable, self._folders.allowed))}
        path = self._folders.resolve(given, denied := self.policy.deny_paths)
        if call.operation == "read":
            return files.read_part(path, offset)
        return files.listing(path, offset, lambda it: self._folders.deny_rule(it, denied))

    async def _change(self, call: RunnerRequest) -> Any:
        question, _ = self._authorize(call)
        await until_one_ends(self._consent.obtain(question), self._unless_withdrawn(call.key))
        # The policy or a link may have changed while the person thought.
        current, action = self._authorize(call)
        if current.detail != question.detail:
            raise Forbidden("its path changed while it was being confirmed")
        return await action(partial(self._journal.begin, call.key))

    async def _unless_withdrawn(self, key: UUID) -> None:
        await self._withdrawn[key].wait()
        raise Forbidden("its run no longer wants it")

    def _authorize(self, call: RunnerRequest) -> tuple[ConsentQuestion, Action]:
        operation = call.operation or ""
        if not getattr(self._permissions, operation):
            raise Forbidden(f"the runner was started without --{operation}")
        if not getattr(self.policy, operation):
            raise Forbidden(f"the tenant's policy for runners does not allow {operation}")
        title, detail, like, action = (self._plan_write if operation == "write" else self._plan_command)(
            **call.arguments
        )
        the_like = on_one_line(like) if self.policy.allow_the_like else None
        return ConsentQuestion(on_one_line(title), on_one_line(detail), the_like), action

    def _plan_write(self, path: str, text: str) -> tuple[str, str, str, Action]:
        real, data = self._folders.resolve(path, self.policy.deny_paths, to_write=True), text.encode()
        if real.is_dir():
            raise InvalidInput("it is a folder")
        shown = text[:_SHOWN_CHARACTERS] + ("…" if len(text) > _SHOWN_CHARACTERS else "")
        return (
            f"An agent wants to {'REPLACE' if real.exists() else 'make'} a file, with {len(data):,} bytes:",
            f"{real} ← {shown}",
            f"writing any file directly in {real.parent}",
            partial(self._write, real, data),
        )

    def _plan_command(self, command: str, folder: str = "") -> tuple[str, str, str, Action]:
        commands.check(command, self.policy.deny_commands)
        if not (real := self._folders.resolve(folder, self.policy.deny_paths)).is_dir():
            raise InvalidInput("`folder` is not a folder")
        reach = "confined to the allowed folders" if self._shell.is_confined else "with ALL of your rights"
        return (
            f"An agent wants to run a command, {reach}:",
            f"{real} $ {command}",
            f"{commands.kind_of(command)} in {real}",
            partial(self._run, command, real),
        )

    async def _write(self, path: Path, data: bytes, begin: Begin) -> Any:
        begin()
        return await asyncio.to_thread(files.write, path, data)

    async def _run(self, command: str, folder: Path, begin: Begin) -> Any:
        confinement = await asyncio.to_thread(self._confinement, folder) if self._shell.is_confined else []
        begin()
        return await self._shell.run(confinement, command, folder, self.command_s)

    def _confinement(self, folder: Path) -> list[str | Path]:
        guarded = self._folders.guarded(self.policy.deny_paths)
        return self._shell.confinement(folder, guarded, writes=self._permissions.write and self.policy.write)
