"""Retries for the commands' calls to the platform."""

import time
from collections.abc import Callable
from typing import TypeVar

from jurat.client import ApiError
from jurat.infra.errors import Unavailable

Result = TypeVar("Result")

_TRIES = 6


def with_retries(call: Callable[[], Result]) -> Result:
    """Retries a call that is safe to repeat while a part of the platform restarts."""
    for attempt in range(_TRIES - 1):
        try:
            return _with_backpressure(call)
        except Unavailable:
            time.sleep(2**attempt / 2)
    return _with_backpressure(call)


def _with_backpressure(call: Callable[[], Result]) -> Result:
    """Repeats a call while a queue is full or a rate limit holds, so that these only slow an ingest down."""
    while True:
        try:
            return call()
        except ApiError as error:
            if error.problem not in ("overloaded", "rate-limited"):
                raise
        time.sleep(2)
