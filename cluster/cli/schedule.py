"""`jurat schedule` makes, lists and cancels schedules."""

from datetime import datetime
from typing import Annotated

import typer

from cluster.cli.display.terminal import out, plain, print_json, say
from cluster.cli.options import AsJson, TimeZone, json_in, time_zone_of
from cluster.local import instances
from jurat.assistant.times import shown

app = typer.Typer(help="Have your assistant or an agent work at set times.", no_args_is_help=True)

Id = Annotated[str, typer.Argument(metavar="ID", help="From `jurat schedule list`.")]


def _next(due: datetime | None, zone: str | None) -> str:
    return shown(due, zone) if due else "never again"


@app.command()
def add(
    name: str,
    instruction: Annotated[str | None, typer.Argument(help="For your assistant. Or give --agent.")] = None,
    agent: Annotated[str | None, typer.Option(help="A saved agent.")] = None,
    given: Annotated[str | None, typer.Option("--input", help="The agent's, as JSON.")] = None,
    cron: Annotated[str | None, typer.Option(help="Five fields, such as '0 9 * * 1-5'.")] = None,
    at: Annotated[str | None, typer.Option(help="Or one time, such as '2030-03-01 09:00'.")] = None,
    time_zone: TimeZone = None,
    as_json: AsJson = False,
) -> None:
    """Make a schedule."""
    with instances.connect() as client:
        made = client.assistant.schedule(
            name,
            instruction=instruction,
            agent=agent,
            input=None if given is None else json_in("--input", given),
            cron=cron,
            at=at,
            time_zone=time_zone_of(client, time_zone),
        )
    if as_json:
        print_json(made.model_dump(mode="json"))
    else:
        say(f"It is first due on {_next(made.due_at, made.time_zone)}. Its id is {made.id}.")


@app.command("list")
def list_schedules(as_json: AsJson = False) -> None:
    """List your schedules, the soonest first."""
    with instances.connect() as client:
        found = list(client.assistant.schedules())
    if as_json:
        print_json({"items": [it.model_dump(mode="json") for it in found]})
        return
    lines = [f"{it.id}  {it.name}  ({it.cron or 'once'})  {_next(it.due_at, it.time_zone)}" for it in found]
    out.print(plain("\n".join(lines)) or "You have no schedules.", soft_wrap=True)


@app.command()
def log(schedule: Id, as_json: AsJson = False) -> None:
    """Show the outcome of each time that a schedule was due, the newest first."""
    with instances.connect() as client:
        found = client.assistant.firings(schedule)
    if as_json:
        print_json({"items": [it.model_dump(mode="json") for it in found]})
        return
    lines = [
        f"{it.due_at.astimezone():%Y-%m-%d %H:%M %Z}  {it.status or it.outcome}  {it.run or it.detail or ''}"
        for it in found
    ]
    out.print(plain("\n".join(lines)) or "It has not been due yet.", soft_wrap=True)


@app.command()
def cancel(schedule: Id) -> None:
    """End a schedule, and drop its log."""
    with instances.connect() as client:
        client.assistant.cancel(schedule)
    say("It is cancelled.")
