"""`jurat runner` offers this computer's folders to the user's agents."""

import asyncio
import signal
from contextlib import suppress

from cluster.cli.display.terminal import say
from cluster.cli.options import Allowed, Executes, More, Writes
from cluster.local import instances
from jurat.infra.errors import InvalidInput


def runner(
    allow: Allowed = None, more: More = None, write: Writes = False, execute: Executes = False
) -> None:
    """Offer folders on this computer to your own agents, until you stop it."""
    from cluster.runner.calls import Permissions
    from cluster.runner.connection import Runner
    from cluster.runner.consent import Consent, ask_at_terminal

    if not allow:
        raise InvalidInput("Name the folders: jurat runner --allow FOLDER…")
    made = Runner([*allow, *(more or ())], Permissions(write, execute), Consent(ask_at_terminal), say)
    with instances.connect() as client:
        url, key, owner = client.connection.url, client.connection.key, client.assistant.owner()

    async def serve() -> None:
        """Serves until a signal stops it, and then ends the commands that it started."""
        serving = asyncio.create_task(made.serve(url, owner, lambda: key))
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, serving.cancel)
        with suppress(asyncio.CancelledError):
            await serving

    asyncio.run(serve())
