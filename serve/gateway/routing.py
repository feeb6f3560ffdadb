"""Speeds up routing. FastAPI tries hundreds of routes in turn, which costs more than most requests do."""

import copy
from collections import defaultdict
from collections.abc import Iterable

from fastapi import APIRouter, FastAPI
from starlette.routing import BaseRoute
from starlette.types import Receive, Scope, Send


def _head(path: str) -> tuple[str, ...]:
    return tuple(path.split("/", 3)[1:3])


def include_all(api: FastAPI, routers: Iterable[APIRouter]) -> None:
    """Adds the routers, so that a request tries only those with its path's first two parts, if any has."""
    groups: defaultdict[tuple[str, ...], list[BaseRoute]] = defaultdict(list)
    for router in routers:
        api.include_router(router)
        for head in {_head(getattr(route, "path", "")) for route in router.routes}:
            groups[head].append(api.router.routes[-1])
    narrowed = {head: copy.copy(api.router) for head in groups}
    for head, router in narrowed.items():
        router.routes = groups[head]

    async def dispatch(scope: Scope, receive: Receive, send: Send) -> None:
        await narrowed.get(_head(scope.get("path", "")), api.router).app(scope, receive, send)

    api.router.middleware_stack = dispatch
