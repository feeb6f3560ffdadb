"""What runs have done to other systems, and settling what is in doubt."""

from enum import StrEnum
from typing import Annotated

import typer

from cluster.cli.display.terminal import out, plain, print_json, say
from cluster.cli.options import AsJson, json_in
from cluster.local import instances

_NEEDS_PERSON = "MANUAL_RECONCILIATION"


class ResolvedAs(StrEnum):
    EXECUTED = "executed"
    NOT_EXECUTED = "not-executed"


def effects(
    run: Annotated[str | None, typer.Option(help="All of this run's, whatever their state.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the writes whose outcome a person has to find out."""
    with instances.connect() as client:
        found = client.tools.effects(run, None if run else _NEEDS_PERSON)
    if as_json:
        print_json({"items": [effect.model_dump() for effect in found]})
        return
    for it in found:
        out.print(
            plain(f"{it.state}  {it.tool} at {it.position}, {it.created_at:%Y-%m-%d %H:%M %Z}"), style="bold"
        )
        notes = [
            f"Idempotency-Key {it.id}",
            it.remote_id and f"remote id {it.remote_id}",
            it.detail,
            it.finding,
        ]
        out.print(plain(f"  {'; '.join(filter(None, notes))}"), soft_wrap=True)
        if it.state == _NEEDS_PERSON:
            out.print(
                f"  jurat resolve {it.id} executed|not-executed --attempts {it.attempts} --reason TEXT",
                soft_wrap=True,
            )
    if not found:
        out.print("The run has called no registered tool." if run else "No write waits for a person.")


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
