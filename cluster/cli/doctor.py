"""`jurat doctor` checks an install."""

import os
from typing import Annotated

import typer

from cluster.cli.display.terminal import out, plain, print_json
from cluster.cli.options import AsJson, Data
from cluster.local import instances
from cluster.local.connection import running_settings
from jurat.infra.errors import Misconfigured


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
        settings = running_settings(data)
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
