"""`jurat reminder` makes, lists and cancels reminders of deadlines."""

from typing import Annotated

import typer

from cluster.cli.display.terminal import out, plain, print_json, say
from cluster.cli.options import AsJson, ChosenCollection, Documents, TimeZone, chosen, time_zone_of
from cluster.local import instances
from jurat.deadlines.items import Reminder
from jurat.infra.phrases import Language

app = typer.Typer(help="Be reminded of contracts' deadlines, by mail or callback.", no_args_is_help=True)


def _line(reminder: Reminder) -> str:
    documents = "every contract" if reminder.documents is None else ", ".join(reminder.documents)
    days, by = ", ".join(map(str, reminder.lead_days)), " or ".join(reminder.by)
    line = f"{reminder.id}  {days} days before  {', '.join(reminder.kinds)}  by {by}  {documents}"
    return f"{line}\n  Nothing can be sent yet. {reminder.problem}" if reminder.problem else line


@app.command()
def add(
    days: Annotated[
        list[int] | None, typer.Argument(help="Days before each deadline. Default: 30 7 1.")
    ] = None,
    collection: ChosenCollection = None,
    documents: Documents = None,
    kind: Annotated[
        list[str] | None, typer.Option(help="Only notice, option, window or expiry. Can be repeated.")
    ] = None,
    by: Annotated[list[str] | None, typer.Option(help="Only mail, or only callback.")] = None,
    language: Language = "en",
    time_zone: TimeZone = None,
    as_json: AsJson = False,
) -> None:
    """Make a reminder."""
    with instances.connect() as client:
        made = chosen(client, collection).deadlines.remind(
            days or None,
            documents=documents or None,
            kinds=kind or None,
            by=by or None,
            language=language,
            time_zone=time_zone_of(client, time_zone),
        )
    if as_json:
        print_json(made.model_dump(mode="json"))
    else:
        out.print(plain(_line(made)), soft_wrap=True)


@app.command("list")
def list_reminders(collection: ChosenCollection = None, as_json: AsJson = False) -> None:
    """List your reminders."""
    with instances.connect() as client:
        found = chosen(client, collection).deadlines.reminders()
    if as_json:
        print_json({"items": [it.model_dump(mode="json") for it in found]})
    else:
        out.print(plain("\n".join(map(_line, found))) or "You have no reminders.", soft_wrap=True)


@app.command()
def cancel(
    reminder: Annotated[str, typer.Argument(metavar="ID", help="From `jurat reminder list`.")],
    collection: ChosenCollection = None,
) -> None:
    """End a reminder."""
    with instances.connect() as client:
        chosen(client, collection).deadlines.cancel(reminder)
    say("It is cancelled.")
