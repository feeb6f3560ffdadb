"""`jurat jobs`: lists and retries the background jobs that keep failing."""

from typing import Annotated
from uuid import UUID

import typer

from cluster.cli.display.terminal import count, out, plain, print_json, say
from cluster.cli.options import AsJson, Data
from cluster.local.connection import in_transaction, operators_settings

app = typer.Typer(help="List or retry dead background jobs, on the platform's machine.")

_MOST_SHOWN = 1000


@app.callback(invoke_without_command=True)
def list_dead(context: typer.Context, data: Data = None, as_json: AsJson = False) -> None:
    if context.invoked_subcommand:
        return
    from jurat.infra import jobs
    from jurat.infra.pagination import PageRequest

    first = PageRequest(limit=_MOST_SHOWN)
    page = in_transaction(operators_settings(data), lambda system: jobs.dead(system, first))
    if as_json:
        print_json({"items": [vars(job) for job in page.items], "more": page.next is not None})
        return
    for job in page.items:
        when = f"{job.failed_at.astimezone():%Y-%m-%d %H:%M}"
        out.print(plain(f"{job.id}  {when}  {job.tenant}  {job.kind}  {job.error}"), soft_wrap=True)
    if page.next:
        say(f"Only the first {_MOST_SHOWN:,} are shown.")
    elif not page.items:
        say("No job is dead.")


@app.command()
def retry(
    job: Annotated[UUID | None, typer.Argument(help="Default: every dead job.")] = None, data: Data = None
) -> None:
    """Run dead jobs again at once."""
    from jurat.infra import jobs

    retried = in_transaction(operators_settings(data), lambda system: jobs.retry(system, job))
    say(f"{count(retried, 'job')} will run again.")
