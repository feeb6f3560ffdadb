"""`jurat desktop` opens the console in a window."""

import os
from importlib.util import find_spec

import typer

from cluster.cli.options import Allowed, Executes, More, Writes
from cluster.local import instances
from jurat.infra.errors import InvalidInput, Misconfigured


def desktop(
    allow: Allowed = None, more: More = None, write: Writes = False, execute: Executes = False
) -> None:
    """Open the console in a window. With --allow, a runner works for whoever logs in there."""
    if not find_spec("PySide6"):
        raise Misconfigured("The window needs the `desktop` extra: pip install 'jurat[desktop]'.")
    if not allow and (more or write or execute):
        raise InvalidInput("Name the folders: jurat desktop --allow FOLDER…")
    from cluster.runner.calls import Permissions

    try:
        from cluster.runner.desktop import show
    except ImportError as error:
        raise Misconfigured(f"The window needs a library that this computer lacks: {error}.") from None
    url, welcome = os.environ.get("JURAT_URL", "").rstrip("/"), None
    if not url:
        instance = instances.the_running()
        url, welcome = instance.url, instance.welcome
    raise typer.Exit(show(url, welcome, [*(allow or ()), *(more or ())], Permissions(write, execute)))
