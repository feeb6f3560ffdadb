"""Calls to numbered actors, by name. A handle is kept only until its actor dies."""

import asyncio
from collections.abc import Callable
from typing import Any

import ray
from ray.exceptions import RayError, RayTaskError

from actors import names
from actors.errors import ActorUnavailable, passed_on
from jurat.infra import traces


class ActorGroup:
    def __init__(self, name_of: Callable[[int], str], who: str, count: int) -> None:
        self._name_of = name_of
        self._who = who
        self._count = count
        self._handles: dict[int, Any] = {}

    async def call(self, number: int, method: str, *arguments: object) -> Any:
        number %= self._count
        try:
            handle = self._handles.get(number) or await asyncio.to_thread(
                ray.get_actor, self._name_of(number), names.NAMESPACE
            )
        except ValueError as error:
            raise ActorUnavailable(f"{self._who} is starting. Try again shortly.") from error
        self._handles[number] = handle
        try:
            return await handle.call.remote(traces.carrier(), method, *arguments)
        except RayError as error:
            if not isinstance(error, RayTaskError):
                self._handles.pop(number, None)
            raise passed_on(error, self._who) from error

    async def call_or_next(self, number: int, method: str, *arguments: object) -> Any:
        """For a call that is safe to repeat, and that any of them can take."""
        for other in range(number, number + self._count - 1):
            try:
                return await self.call(other, method, *arguments)
            except ActorUnavailable:
                continue
        return await self.call(number + self._count - 1, method, *arguments)
