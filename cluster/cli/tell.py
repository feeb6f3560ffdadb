"""`jurat tell` sends the assistant a typed message."""

import typer

from cluster.cli.display.terminal import out, plain, print_json
from cluster.cli.options import AsJson
from cluster.local import instances


def tell(message: str, as_json: AsJson = False) -> None:
    """Type one turn to your assistant."""
    with instances.connect() as client:
        answered = client.assistant.tell(message)
    if as_json:
        print_json(answered.model_dump())
    else:
        out.print(plain(answered.reply), soft_wrap=True)
    raise typer.Exit(answered.status == "FAILED")
