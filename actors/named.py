"""Calls to numbered actors, by name. A handle is kept only until its actor dies."""

import asyncio
from collections.abc import Callable
from typing import Any

import ray
from ray.exceptions import RayError, RayTaskError

from actors import names
from actors.faults import passed_on
from jurat.infra.errors import Unavailable


class Named:
    def __init__(self, name_of: Callable[[int], str], who: str) -> None:
        self._name_of = name_of
        self._who = who
        self._handles: dict[int, Any] = {}

    async def call(self, number: int, method: str, *arguments: object) -> Any:
        try:
            handle = self._handles.get(number) or await asyncio.to_thread(
                ray.get_actor, self._name_of(number), names.NAMESPACE
            )
        except ValueError as error:
            raise Unavailable(f"{self._who} is starting. Try again shortly.") from error
        self._handles[number] = handle
        try:
            return await handle.call.remote(method, *arguments)
        except RayError as error:
            if not isinstance(error, RayTaskError):
                self._handles.pop(number, None)
            raise passed_on(error, self._who) from error
