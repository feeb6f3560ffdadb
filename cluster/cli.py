"""The `jurat` command."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from cluster.commands import (
    acting,
    asking,
    assisting,
    demo,
    evaluating,
    ingesting,
    jobs,
    keeping,
    matters,
    models,
    operating,
    playbooks,
    reviewing,
    rotate_key,
    running,
    scheduling,
    securing,
    users,
    verifying,
)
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
    keeping.node,
    keeping.prepare,
    keeping.doctor,
    keeping.backup,
    keeping.restore,
    rotate_key.rotate_key,
    demo.demo,
    ingesting.ingest,
    ingesting.readiness,
    ingesting.exclude,
    asking.search,
    asking.ask,
    reviewing.review,
    verifying.verify,
    running.run,
    running.follow,
    running.cancel,
    running.approvals,
    running.decide,
    acting.effects,
    acting.resolve,
    assisting.tell,
    assisting.talk,
    assisting.runner,
    assisting.desktop,
):
    app.command()(command)
app.add_typer(matters.app, name="matter")
app.add_typer(playbooks.app, name="playbook")
app.add_typer(running.agent_app, name="agent")
app.add_typer(scheduling.app, name="schedule")
app.add_typer(evaluating.app, name="eval")
app.add_typer(jobs.app, name="jobs")
app.add_typer(users.app, name="user")
app.add_typer(models.app, name="model")
app.add_typer(securing.policy_app, name="policy")
app.add_typer(securing.audit_app, name="audit")


def _print_version(asked: bool) -> None:
    if asked:
        print(version("jurat"))
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, is_eager=True)] = False,
) -> None:
    pass


def main() -> None:
    # Under an ASCII locale, printing a quotation would otherwise end the command.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        app(prog_name="jurat")
    except JuratError as error:
        say(f"Error: {error}")
        sys.exit(1)
