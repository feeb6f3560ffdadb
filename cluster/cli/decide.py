"""`jurat decide` answers a run's request for approval or input."""

from typing import Annotated

import typer

from cluster.cli.display.terminal import say
from cluster.cli.options import json_in
from cluster.local import instances
from jurat.infra.errors import InvalidInput


def decide(
    request: Annotated[str, typer.Argument(help="From `jurat approvals`.")],
    answer: Annotated[str, typer.Argument(help="grant, deny, edit or revoke; for an input, its text.")],
    reason: str = "",
    arguments: Annotated[str | None, typer.Option(help="With edit: the new arguments, as JSON.")] = None,
) -> None:
    """Decide an approval, or give an input."""
    with instances.connect() as client:
        if any(each.id == request and each.kind == "input" for each in client.runs.pending()):
            client.runs.answer(request, answer)
        elif (answer == "edit") != (arguments is not None):
            raise InvalidInput("`edit` and --arguments go together.")
        elif arguments is not None:
            client.runs.edit(request, json_in("--arguments", arguments), reason)
        elif answer == "revoke":
            client.runs.revoke(request, reason)
        elif answer in ("grant", "deny"):
            client.runs.decide(request, "grant" if answer == "grant" else "deny", reason)
        else:
            raise InvalidInput(
                "No input of that id is waiting, and an approval takes grant, deny, edit or revoke."
            )
    say("Done.")
