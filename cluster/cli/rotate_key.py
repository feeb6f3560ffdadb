"""`jurat rotate-key` replaces the master key."""

from pathlib import Path
from typing import Annotated

import typer

from cluster.cli.display.terminal import count, say
from cluster.cli.options import Data


def rotate_key(
    to: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="The new key's file. Default: Jurat generates one."),
    ] = None,
    data: Data = None,
) -> None:
    """Replace the master key, while Jurat is stopped. If it is interrupted, run it again."""
    from cluster.local.key_rotation import rotate
    from jurat.infra.settings import load_settings

    done = rotate(settings := load_settings(data=data), to and to.resolve(), say)
    for fault in done.faults:
        say(f"Left as it was: {fault}")
    if done.resealed is None:
        say("An earlier run had changed the database to the new key. The remaining steps are done.")
    else:
        say(
            f"The master key is rotated: {count(done.resealed, 'secret')} sealed again, and all logins ended."
        )
    if settings.master_key_file:
        say(f"Before you start Jurat, give every node the key in {to} as its JURAT_MASTER_KEY_FILE.")
    say(f"Make a new backup. Only earlier backups need the old key, {done.old_key_file}: keep it with them.")
