"""An aiohttp server on a free port."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from cluster.local import ports


@asynccontextmanager
async def serving(*routes: web.RouteDef) -> AsyncIterator[str]:
    """A stand-in for an outside service, on loopback. Gives its address."""
    app, (port,) = web.Application(), ports.free_block(1)
    app.add_routes(routes)
    await (runner := web.AppRunner(app, shutdown_timeout=1, access_log=None)).setup()
    await web.TCPSite(runner, ports.HOST, port).start()
    try:
        yield f"http://{ports.HOST}:{port}"
    finally:
        await runner.cleanup()
