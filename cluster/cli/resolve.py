"""`jurat resolve` records the outcome of a write in doubt."""

from enum import StrEnum
from typing import Annotated

import typer

from cluster.cli.display.terminal import say
from cluster.cli.options import json_in
from cluster.local import instances


class ResolvedAs(StrEnum):
    EXECUTED = "executed"
    NOT_EXECUTED = "not-executed"


def resolve(
    effect: Annotated[str, typer.Argument(help="From `jurat effects`.")],
    outcome: ResolvedAs,
    reason: Annotated[str, typer.Option(help="How you know.")],
    attempts: Annotated[
        int | None, typer.Option(help="The count when you looked, from `jurat effects`.")
    ] = None,
    remote_id: Annotated[str | None, typer.Option(help="The remote system's id for it.")] = None,
    result: Annotated[
        str | None, typer.Option(help="What the run gets as the tool's result, as JSON.")
    ] = None,
    resend: Annotated[
        bool, typer.Option(help="If it was not executed: send it again, or fail its step.")
    ] = True,
) -> None:
    """Record what became of a write in doubt. Its run then goes on."""
    given = None if result is None else json_in("--result", result)
    with instances.connect() as client:
        done = client.tools.resolve(
            effect,
            executed=outcome is ResolvedAs.EXECUTED,
            reason=reason,
            attempts=attempts,
            remote_id=remote_id,
            result=given,
            resend=resend,
        )
    say(f"It is {done.state}. `jurat follow {done.run}` follows its run.")
