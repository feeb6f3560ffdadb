"""The web console: the files that the package's build compiled. Its views are addressed after the `#`."""

import re
from pathlib import Path

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse

from jurat.infra.errors import NotFound

FOLDER = Path(__file__).parents[1] / "console"

_NAME = re.compile(r"([\w-]{1,40}/){0,3}[\w-][\w.-]{0,60}")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self';"
    " connect-src 'self'; worker-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none';"
    " frame-ancestors 'none'"
)
_GUARDS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
# A machine's own table of types cannot be relied on, and a browser runs no script of the wrong one.
_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".webmanifest": "application/manifest+json"}


def _sent(name: str) -> Response:
    path = FOLDER / name
    if not (_NAME.fullmatch(name) and path.is_file()):
        raise NotFound(f"The console has no file {name[:200]!r}. In a checkout, `make install` builds it.")
    # The names of compiled files hold a hash of their content.
    kept = "max-age=31536000, immutable" if name.startswith("assets/") else "no-cache"
    return FileResponse(path, headers=_GUARDS | {"Cache-Control": kept}, media_type=_TYPES.get(path.suffix))


def routes() -> APIRouter:
    router = APIRouter(include_in_schema=False)

    @router.get("/")
    async def read_page() -> Response:
        return _sent("index.html")

    @router.get("/console/{name:path}")
    async def read_file(name: str) -> Response:
        return _sent(name)

    return router
