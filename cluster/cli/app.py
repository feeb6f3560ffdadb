"""The `jurat` command."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from cluster.cli import (
    agent,
    approvals,
    ask,
    audit,
    backup,
    cancel,
    decide,
    demo,
    desktop,
    doctor,
    effects,
    eval,
    exclude,
    follow,
    ingest,
    jobs,
    matter,
    model,
    node,
    playbook,
    policy,
    prepare,
    readiness,
    resolve,
    restore,
    review,
    rotate_key,
    run,
    runner,
    schedule,
    search,
    talk,
    tell,
    token,
    up,
    user,
    verify,
)
from cluster.cli.display.terminal import say
from jurat.infra.errors import JuratError

app = typer.Typer(
    help="Ask your documents, and check every quotation.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    up.up,
    token.token,
    node.node,
    prepare.prepare,
    doctor.doctor,
    backup.backup,
    restore.restore,
    rotate_key.rotate_key,
    demo.demo,
    ingest.ingest,
    readiness.readiness,
    exclude.exclude,
    search.search,
    ask.ask,
    review.review,
    verify.verify,
    run.run,
    follow.follow,
    cancel.cancel,
    approvals.approvals,
    decide.decide,
    effects.effects,
    resolve.resolve,
    tell.tell,
    talk.talk,
    runner.runner,
    desktop.desktop,
):
    app.command()(command)
app.add_typer(matter.app, name="matter")
app.add_typer(playbook.app, name="playbook")
app.add_typer(agent.app, name="agent")
app.add_typer(schedule.app, name="schedule")
app.add_typer(eval.app, name="eval")
app.add_typer(jobs.app, name="jobs")
app.add_typer(user.app, name="user")
app.add_typer(model.app, name="model")
app.add_typer(policy.app, name="policy")
app.add_typer(audit.app, name="audit")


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
