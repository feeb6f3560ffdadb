"""`jurat effects` lists runs' writes to other systems."""

from typing import Annotated

import typer

from cluster.cli.display.terminal import out, plain, print_json
from cluster.cli.options import AsJson
from cluster.local import instances

_NEEDS_PERSON = "MANUAL_RECONCILIATION"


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
