"""What a Serve config imports. It runs on a node of the cluster, at each deployment of a changed config."""

import asyncio
import os
from typing import Any

from pydantic import BaseModel
from ray import serve

from actors.registry import replace_actors
from cluster.local import preparation
from cluster.local.connection import open_database
from cluster.ray import environment
from cluster.ray.node_supervisor import check_shared
from jurat.infra.errors import Misconfigured
from jurat.infra.settings import Settings, load_settings
from jurat.tenancy import LOCAL_TENANT, enrol, operators
from serve.application import application, chat_application


class Platform(BaseModel, extra="forbid"):
    release: str = ""
    """Any change of it replaces every replica and actor."""
    chat_model: str | None = None
    url: str = "http://127.0.0.1:8000"
    """The gateway as the nodes reach it, which is how they reach that model."""


class Chat(BaseModel, extra="forbid"):
    model: str
    engine_args: str | None = None
    most_replicas: int = 4


async def _expect_first_operator(settings: Settings) -> None:
    async with open_database(settings) as database:
        async with database.statement() as system:
            is_set_up = await operators.exist(system)
        if not is_set_up:
            await enrol(database, LOCAL_TENANT, None, None)


def platform(args: dict[str, Any]) -> serve.Application:
    given, settings = Platform(**args), load_settings()
    check_shared(settings)
    # Without them Serve would use another proxy, behind which a caller could pose as any address.
    if missing := [name for name in environment.COMMON if name not in os.environ]:
        raise Misconfigured(
            f"Ray was started without {missing[0]}. `jurat node --env` prints all that it needs."
        )
    preparation.prepare_stores(settings)
    asyncio.run(_expect_first_operator(settings))
    served = settings.model_copy(update={"chat_model": given.chat_model})
    asyncio.run(preparation.announce_chat_model(served, given.url))
    replace_actors(settings)
    return application()


def chat(args: dict[str, Any]) -> serve.Application:
    given = Chat(**args)
    return chat_application(given.model, given.engine_args, given.most_replicas)
