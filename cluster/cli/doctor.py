"""Commands for nodes, diagnosis and backups."""

import os
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cluster.cli.display.terminal import count, out, plain, print_json, say
from cluster.cli.options import AsJson
from cluster.cli.up import Data
from cluster.local import instances, ports
from jurat.infra.errors import Misconfigured

if TYPE_CHECKING:
    from cluster.backups.archive import BackupManifest
    from jurat.infra.settings import Settings


class NodeRole(StrEnum):
    HEAD = "head"
    GPU = "gpu"


def node(
    join: Annotated[
        str | None, typer.Option(help="The head's HOST:PORT. Without it, this is the head.")
    ] = None,
    host: Annotated[
        str, typer.Option(help="This machine's address on the nodes' private network.")
    ] = ports.HOST,
    port: Annotated[int, typer.Option(min=1, max=65535, help="The head's.")] = 6380,
    dashboard_port: Annotated[int, typer.Option(min=1, max=65535, help="The head's.")] = 8265,
    cpus: Annotated[int | None, typer.Option(min=0, help="Default: all.")] = None,
    gpus: Annotated[int | None, typer.Option(min=0, help="Default: all.")] = None,
    role: Annotated[
        NodeRole | None, typer.Option(help="Keeps gateways, actors and parsing off this node.")
    ] = None,
    env: Annotated[bool, typer.Option("--env", help="Only print what a Ray that you start needs.")] = False,
    data: Data = None,
) -> None:
    """Run one node of a cluster until Ctrl-C."""
    from cluster.ray import node_supervisor as nodes
    from cluster.ray.environment import COMMON
    from jurat.infra.settings import load_settings

    if env:
        print("\n".join(f"{name}={value}" for name, value in COMMON.items()))
        return
    shape = nodes.NodeOptions(host, join, port, dashboard_port, cpus, gpus, role and role.value)
    nodes.run(load_settings(data=data), shape, say)
    say("Stopped.")


def prepare() -> None:
    """Fetch the models and the font now, for an image or a machine that will be offline."""
    from cluster.local import preparation
    from jurat.application.exports import fonts
    from jurat.infra.settings import load_settings

    preparation.prepare_models(settings := load_settings(), say)
    fonts.provide(settings.cache, say)
    say(f"They are in {settings.cache}.")


def _as_it_runs(data: Path | None) -> "Settings":
    """With the stores of the instance that runs here, if one does."""
    from jurat.infra.settings import load_settings

    if not instances.running(data) or (os.environ.get("JURAT_DATABASE_URL") and not data):
        return load_settings(data=data)
    return load_settings(**instances.the_running(data).stores())


def doctor(
    deep: Annotated[
        bool, typer.Option("--deep", help="Also check every stored file, and start the repairs.")
    ] = False,
    data: Data = None,
    as_json: AsJson = False,
) -> None:
    """Check this install and what it depends on. Exits with 1 if something is at fault."""
    from cluster.local.diagnosis import CheckResult, examine

    try:
        settings = _as_it_runs(data)
    except Misconfigured as error:
        found = [CheckResult("Settings", "fault", str(error))]
    else:
        here = instances.running_in(settings.data)
        url = os.environ.get("JURAT_URL", "").rstrip("/") or (here.url if here else None)
        found = list(examine(settings, url, deep=deep))
    is_sound = all(it.verdict != "fault" for it in found)
    if as_json:
        print_json({"ok": is_sound, "checks": list(map(vars, found))})
    else:
        out.print(
            plain("\n".join(f"{it.verdict:<6} {it.check:<11} {it.detail}" for it in found)), soft_wrap=True
        )
    raise typer.Exit(not is_sound)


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

    if (settings := _as_it_runs(data)).database_url is None:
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
        _list_missing(made)
        stored_files.start_repairs(settings, made.missing)
        raise typer.Exit(1)


def _list_missing(manifest: "BackupManifest") -> None:
    say(f"The backup can be restored, but lacks {count(len(manifest.missing), 'file')}:")
    for lost in manifest.missing:
        say(f"  {lost}")


def restore(folder: Annotated[Path, typer.Argument(exists=True, file_okay=False)], data: Data = None) -> None:
    """Restore a backup into a new data folder, or into the empty stores that the settings name."""
    from cluster.backups import restorer
    from cluster.backups.archive import Archive
    from jurat.infra.settings import load_settings

    manifest, unfinished = restorer.restore(load_settings(data=data), Archive(folder), say)
    say(f"Restored as of {manifest.taken_at:%Y-%m-%d %H:%M:%S %Z}. `jurat up` starts it.")
    say(f"Each write of its {count(unfinished, 'unfinished run')} will be reconciled before it is sent.")
    if manifest.missing:
        _list_missing(manifest)
