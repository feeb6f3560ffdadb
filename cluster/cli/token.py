"""`jurat token` makes an API key."""

import asyncio
from typing import Annotated

import typer

from cluster.cli.options import Data
from cluster.local.connection import open_database, operators_settings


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

    async def make_key() -> str:
        async with open_database(operators_settings(data)) as database:
            return await enrol(database, tenant, user, Role(role) if role else None)

    print(asyncio.run(make_key()))
