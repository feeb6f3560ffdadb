"""Typed calls to a group of numbered actors. A handle is kept only until its actor dies."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Generic, TypeVar, cast

import ray
from ray.exceptions import RayError, RayTaskError

from actors import names
from actors.errors import ActorUnavailable, translated
from jurat.infra import traces

Actor = TypeVar("Actor")


class Proxy:
    """Turns `proxy.method(*arguments)` into `call("method", *arguments)`."""

    def __init__(self, call: Callable[..., Awaitable[Any]]) -> None:
        self._call = call

    def __getattr__(self, method: str) -> Callable[..., Awaitable[Any]]:
        return partial(self._call, method)


class ActorGroup(Generic[Actor]):
    """Gives proxies with the actor's own type, so that mypy checks each call. Arguments go by position.

    Import that class under TYPE_CHECKING, so that a caller does not load the actor's dependencies.
    """

    def __init__(self, name_of: Callable[[int], str], who: str, count: int) -> None:
        self._name_of = name_of
        self._who = who
        self._count = count
        self._handles: dict[int, Any] = {}

    def only(self, number: int) -> Actor:
        """Returns the actor that `number` falls on."""
        return cast(Actor, Proxy(partial(self._call, number)))

    def first_available(self, number: int) -> Actor:
        """Returns the actor that `number` falls on, or the next if it is away. For calls safe to repeat."""
        return cast(Actor, Proxy(partial(self._call_or_next, number)))

    async def _call(self, number: int, method: str, *arguments: object) -> Any:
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
            raise translated(error, self._who) from error

    async def _call_or_next(self, number: int, method: str, *arguments: object) -> Any:
        for other in range(number, number + self._count - 1):
            try:
                return await self._call(other, method, *arguments)
            except ActorUnavailable:
                continue
        return await self._call(number + self._count - 1, method, *arguments)
