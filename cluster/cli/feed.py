"""`jurat feed` makes, lists and revokes calendar feeds of deadlines."""

from typing import Annotated

import typer

from cluster.cli.display.terminal import out, plain, print_json, say
from cluster.cli.options import AsJson, ChosenCollection, chosen
from cluster.local import instances
from jurat.infra.phrases import Language

app = typer.Typer(help="Show contracts' deadlines in your calendar program.", no_args_is_help=True)


@app.command()
def add(
    name: Annotated[str | None, typer.Argument(help="To tell your feeds apart.")] = None,
    collection: ChosenCollection = None,
    language: Language = "en",
) -> None:
    """Make a feed, and print its secret address."""
    with instances.connect() as client:
        made = chosen(client, collection).deadlines.create_feed(name, language=language)
        print(client.connection.url.rstrip("/") + made.path)
    say(
        f"Anyone who has this address can read the deadlines, and it is not shown again. Its id is {made.id}."
    )


@app.command("list")
def list_feeds(collection: ChosenCollection = None, as_json: AsJson = False) -> None:
    """List your feeds."""
    with instances.connect() as client:
        found = chosen(client, collection).deadlines.feeds()
    if as_json:
        print_json({"items": [it.model_dump(mode="json") for it in found]})
        return
    lines = [f"{it.id}  {it.created_at.astimezone():%Y-%m-%d}  {it.name}" for it in found]
    out.print(plain("\n".join(lines)) or "You have no feeds.", soft_wrap=True)


@app.command()
def revoke(
    feed: Annotated[str, typer.Argument(metavar="ID", help="From `jurat feed list`.")],
    collection: ChosenCollection = None,
) -> None:
    """End a feed. Its address stops working at once."""
    with instances.connect() as client:
        chosen(client, collection).deadlines.revoke(feed)
    say("It is revoked.")
