"""`jurat exclude` leaves a document out of search and readiness."""

from typing import Annotated

import typer

from cluster.cli.display.terminal import say
from cluster.cli.options import ChosenCollection, chosen
from cluster.local import instances


def exclude(
    document: str,
    reason: Annotated[str | None, typer.Option(help="Why it need not be read.")] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take it back in.")] = False,
    collection: ChosenCollection = None,
) -> None:
    """Leave a document out of search and readiness, with a reason."""
    with instances.connect() as client:
        if undo:
            chosen(client, collection).include(document)
        else:
            chosen(client, collection).exclude(document, reason or "")
    say(f"{document} is {'included again' if undo else 'excluded'}.")
