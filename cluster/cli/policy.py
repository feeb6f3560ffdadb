"""`jurat policy` shows and replaces the tenant's policy."""

from typing import Annotated

import typer

from cluster.cli.display.terminal import plain, say
from cluster.cli.options import ExistingFile
from cluster.local import instances
from jurat.infra.errors import InvalidInput
from jurat.knowledge.parsing.decoding import decode

app = typer.Typer(help="Read and replace the tenant's policy.", no_args_is_help=True)


@app.command()
def show() -> None:
    """Print the Cedar rules in force."""
    with instances.connect() as client:
        policy = client.security.policy()
    print(plain(policy.rules).rstrip())
    say(f"Version {policy.version}.")


@app.command("set")
def set_policy(
    file: ExistingFile = None,
    defaults: Annotated[bool, typer.Option("--defaults", help="Follow the default rules again.")] = False,
) -> None:
    """Replace the rules with a file's. Start from `jurat policy show`, or the defaults are dropped."""
    if defaults == (file is not None):
        raise InvalidInput("Give either a file or --defaults.")
    rules = "\n".join(decode(file.read_bytes()).splitlines()) if file else None
    if rules is not None and not rules.strip():
        raise InvalidInput(f"{file} is empty. To drop every rule, give a file that holds a comment.")
    with instances.connect() as client:
        say(f"The policy is at version {client.security.set_policy(rules).version}.")
