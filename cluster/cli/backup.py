"""`jurat backup` backs up the running platform."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cluster.cli.display.terminal import count, say
from cluster.cli.options import Data
from cluster.local.connection import running_settings
from jurat.infra.errors import Misconfigured

if TYPE_CHECKING:
    from cluster.backups.archive import BackupManifest


def backup(
    folder: Annotated[Path, typer.Argument(help="A new or empty one.")],
    key: Annotated[
        bool | None, typer.Option(help="Put the master key in it. Default: only one that Jurat generated.")
    ] = None,
    data: Data = None,
) -> None:
    """Back up the running platform: every tenant's rows and files, as of one moment.

    Exits with 1 if a stored file is missing or damaged. The backup is then made without it.
    """
    from cluster.backups.archive import Archive
    from cluster.backups.backup import take
    from cluster.local import stored_files

    if (settings := running_settings(data)).database_url is None:
        raise Misconfigured(
            "Jurat is not running here. Start it, or set JURAT_DATABASE_URL and JURAT_S3_URL."
        )
    with_key = settings.key_file.is_relative_to(settings.data) if key is None else key
    made = take(settings, Archive(folder), with_key=with_key)
    say(f"{folder} holds {count(made.files, 'unencrypted file')}, as of {made.taken_at:%F %T %Z}.")
    say(
        "It holds the master key."
        if with_key
        else f"A restore also needs the master key, {settings.key_file}."
    )
    if made.missing:
        list_missing(made)
        stored_files.start_repairs(settings, made.missing)
        raise typer.Exit(1)


def list_missing(manifest: "BackupManifest") -> None:
    say(f"The backup can be restored, but lacks {count(len(manifest.missing), 'file')}:")
    for lost in manifest.missing:
        say(f"  {lost}")
