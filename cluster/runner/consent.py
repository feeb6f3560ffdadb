"""The confirmation on this computer. Anything but a yes is a no."""

import asyncio
import os
import sys
import termios
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum

from cluster.cli.display.terminal import plain, say
from jurat.effects.runners.protocol import CONFIRMATION_S
from jurat.infra.errors import Forbidden


class ConsentAnswer(Enum):
    NO = "no"
    YES = "yes"
    THE_LIKE = "the like"


@dataclass(frozen=True)
class ConsentQuestion:
    title: str
    detail: str
    the_like: str | None
    """What the answer could also cover, until the runner stops."""


Ask = Callable[[ConsentQuestion], Awaitable[ConsentAnswer]]


def on_one_line(text: str) -> str:
    """Puts text on one line, so that blank lines cannot push a part of it out of sight."""
    return "".join(it if it.isprintable() and it != "\\" else ascii(it)[1:-1] for it in text)


class Consent:
    def __init__(self, ask: Ask, seconds: float = CONFIRMATION_S) -> None:
        self._ask = ask
        self._seconds = seconds
        self._allowed: set[str | None] = set()
        self._turn = asyncio.Lock()

    async def obtain(self, question: ConsentQuestion) -> None:
        if question.the_like in self._allowed:
            return
        fault = "other questions were open on the computer; ask again"
        try:
            async with asyncio.timeout(self._seconds), self._turn:
                fault = f"nobody confirmed it on the computer within {self._seconds:g} s"
                answer = (
                    ConsentAnswer.YES if question.the_like in self._allowed else await self._ask(question)
                )
        except TimeoutError:
            raise Forbidden(fault) from None
        if answer is ConsentAnswer.NO:
            raise Forbidden("it was not confirmed on the computer")
        if answer is ConsentAnswer.THE_LIKE and question.the_like:
            self._allowed.add(question.the_like)


async def ask_at_terminal(question: ConsentQuestion) -> ConsentAnswer:
    if not sys.stdin.isatty():
        raise Forbidden("the runner has no terminal at which to confirm it")
    loop, keys, typed = asyncio.get_running_loop(), sys.stdin.fileno(), asyncio.Event()
    # What was typed for an earlier question, or for none, answers nothing.
    termios.tcflush(keys, termios.TCIFLUSH)
    say(f"\n{question.title}\n  {question.detail}")
    if question.the_like:
        say(f"`a` also allows {question.the_like} until the runner stops.")
    print(plain(f"Allow? [y/{'a/' if question.the_like else ''}N] "), end="", file=sys.stderr, flush=True)
    loop.add_reader(keys, typed.set)
    try:
        await typed.wait()
    except asyncio.CancelledError:
        say("\nThat question has lapsed.")
        raise
    finally:
        loop.remove_reader(keys)
    answers = {b"y": ConsentAnswer.YES, b"yes": ConsentAnswer.YES, b"a": ConsentAnswer.THE_LIKE}
    return answers.get(os.read(keys, 4096).strip().lower(), ConsentAnswer.NO)
