"""The `jurat` command."""

import sys

import typer

from cluster.commands import asking, demo, evaluating, ingesting, operating
from cluster.terminal import say
from jurat.infra.errors import JuratError

app = typer.Typer(
    help="Ask your documents, and check every quotation.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    operating.up,
    operating.token,
    demo.demo,
    ingesting.ingest,
    ingesting.readiness,
    ingesting.exclude,
    asking.search,
    asking.ask,
):
    app.command()(command)
app.add_typer(evaluating.app, name="eval")


def main() -> None:
    try:
        app(prog_name="jurat")
    except JuratError as error:
        say(f"Error: {error}")
        sys.exit(1)
