"""Commands for whoever runs the platform."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from cluster.cli.display.terminal import say
from cluster.local import instances
from cluster.local.instances import Instance

if TYPE_CHECKING:
    from jurat.infra.database import Database
    from jurat.infra.settings import Settings

Done = TypeVar("Done")
Data = Annotated[
    Path | None, typer.Option(help="The data folder. Default: JURAT_DATA, or your user data folder.")
]


def up(
    data: Data = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="Default: 8400 if it is free. 0 takes any free port.")
    ] = None,
    chat_model: Annotated[
        str | None,
        typer.Option(help="Serve this Hugging Face model, or folder, as a chat model for all tenants."),
    ] = None,
    restored: Annotated[
        bool,
        typer.Option(
            "--restored", help="Give this at the first start from a backup, so that no write repeats."
        ),
    ] = False,
    address: Annotated[
        str | None, typer.Option(help="Deploy onto the Ray cluster at this address instead, and return.")
    ] = None,
    config: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="With --address: your own Serve config.")
    ] = None,
) -> None:
    """Run the platform on 127.0.0.1 until Ctrl-C."""
    from cluster.local import supervisor
    from jurat.infra.settings import load_settings

    settings = load_settings(data=data, port=port, chat_model=chat_model)
    if address and restored:
        raise typer.BadParameter("On a cluster, use `jurat restore`.", param_hint="--restored")
    if address:
        from cluster.ray.deploy import deploy

        print(f"Jurat is ready.\n  Console    {deploy(settings, address, config, say)}/", flush=True)
        return
    say(f"Starting Jurat in {settings.data}")
    supervisor.run(settings, say, _announce, restored=restored)
    say("Stopped.")


def _announce(instance: Instance) -> None:
    token = instance.setup_token
    lines = [
        "Jurat is ready.",
        f"  Console    {instance.welcome}  (signs you in)" if token else f"  Console    {instance.url}/",
        f"  API        {instance.url}  (described at /openapi.json)",
        f"  Dashboard  {instance.dashboard}  (its token is in {instance.ray_token_file})",
        f"  Data       {instance.data}",
        f"  Logs       {instance.data}/logs",
        *([f"  Set-up     {token}  (makes the first operator, at sign-up)"] if token else []),
        "In another terminal, try `jurat demo` or `jurat ingest FOLDER --collection NAME`. Ctrl-C stops it.",
    ]
    print("\n".join(lines), flush=True)


def operators_settings(data: Path | None) -> "Settings":
    """Settings that reach the database of the platform that runs here, or else the one that is named."""
    from jurat.infra.settings import load_settings

    settings = load_settings(data=data)
    if instances.running(data) or settings.database_url is None:
        instance = instances.the_running(data)
        return load_settings(database_url=instance.database_url, master_key_file=instance.key_file)
    return settings


def with_database(settings: "Settings", work: "Callable[[Database], Awaitable[Done]]") -> Done:
    from jurat.infra.connections import database_of

    async def run() -> Done:
        database = database_of(settings)
        await database.open()
        try:
            return await work(database)
        finally:
            await database.close()

    return asyncio.run(run())


def token(
    tenant: Annotated[str, typer.Option(help="Made if it is new.")],
    user: Annotated[str | None, typer.Option(help="Made if new. Default: ROLE@TENANT.")] = None,
    role: Annotated[str | None, typer.Option(help="owner (the default), admin, member or viewer.")] = None,
    data: Data = None,
) -> None:
    """Print a new API key. For the operator, on the machine of a running platform."""
    from jurat.security import Role
    from jurat.tenancy import enrol

    if role is not None and role not in list(Role):
        raise typer.BadParameter(f"Choose from {', '.join(Role)}.", param_hint="--role")
    chosen = Role(role) if role else None
    print(with_database(operators_settings(data), lambda database: enrol(database, tenant, user, chosen)))
