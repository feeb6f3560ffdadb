"""`jurat deadlines` lists when a collection's contracts end, renew and need notice."""

import shlex
from datetime import date, datetime
from pathlib import Path
from typing import Annotated

import typer

from cluster.cli.display import deadlines_display
from cluster.cli.display.terminal import print_json, say, write_file
from cluster.cli.options import AsJson, chosen
from cluster.local import instances
from jurat.infra.errors import InvalidInput
from jurat.infra.phrases import Language

_DAY = ["%Y-%m-%d"]


def deadlines(
    collection: Annotated[str | None, typer.Argument(help="May be left out if there is only one.")] = None,
    start: Annotated[datetime | None, typer.Option("--from", formats=_DAY, help="Default: today.")] = None,
    end: Annotated[
        datetime | None,
        typer.Option("--to", formats=_DAY, help="Default: a year on, or the next term's end."),
    ] = None,
    working: Annotated[
        bool, typer.Option("--working", help="Show each one's working and quotations.")
    ] = False,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write an .ics file.")] = None,
    language: Annotated[Language, typer.Option(help="The language of the working.")] = "en",
    wait: Annotated[float, typer.Option(min=0, max=3600, help="Seconds to wait for work in progress.")] = 600,
    as_json: AsJson = False,
) -> None:
    """List each contract's last days for notice and the ends of its terms."""
    if output and output.suffix.lower() != ".ics":
        raise InvalidInput("--output writes a calendar, to a file whose name ends in .ics.")
    today, last = date.today(), end and end.date()
    first = start.date() if start else None if last and last < today else today
    with instances.connect() as client:
        opened = chosen(client, collection)
        page = opened.deadlines.between(first, last, language=language, wait=wait)
        if output:
            write_file(output, opened.deadlines.calendar(first, last, language=language, wait=0))
    if as_json:
        print_json(page.model_dump(mode="json"))
        return
    if not output:
        deadlines_display.dated(page, today, language, with_working=working)
    deadlines_display.undated(page, language)
    if lacking := next((it for it in page.undated if it.correct), None):
        command = shlex.join(["jurat", "register", opened.name, lacking.document])
        say(f"To correct a term: {command} --set {lacking.correct[0]}=VALUE --reason TEXT")
