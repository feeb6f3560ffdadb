"""`jurat restore` restores a backup."""

from pathlib import Path
from typing import Annotated

import typer

from cluster.cli.backup import list_missing
from cluster.cli.display.terminal import count, say
from cluster.cli.options import Data


def restore(folder: Annotated[Path, typer.Argument(exists=True, file_okay=False)], data: Data = None) -> None:
    """Restore a backup into a new data folder, or into the empty stores that the settings name."""
    from cluster.backups import restorer
    from cluster.backups.archive import Archive
    from jurat.infra.settings import load_settings

    manifest, unfinished = restorer.restore(load_settings(data=data), Archive(folder), say)
    say(f"Restored as of {manifest.taken_at:%Y-%m-%d %H:%M:%S %Z}. `jurat up` starts it.")
    if unfinished:
        say(f"Each write of its {count(unfinished, 'unfinished run')} will be reconciled before it is sent.")
    if manifest.missing:
        list_missing(manifest)
