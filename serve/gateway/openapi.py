"""`python -m serve.gateway.openapi` prints the OpenAPI document, with no platform running."""

import asyncio
import json
import os
import secrets
import tempfile
from pathlib import Path

from serve.ray_gateway import build_ray_api


async def _document() -> object:
    return build_ray_api().openapi()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        (key := Path(folder, "master.key")).write_text(secrets.token_hex(32), encoding="ascii")
        # Nothing connects before the application starts.
        os.environ |= {
            "JURAT_DATA": folder,
            "JURAT_MASTER_KEY_FILE": str(key),
            "JURAT_DATABASE_URL": "postgresql://localhost/none",
            "JURAT_REDIS_URL": "redis://localhost",
        }
        print(json.dumps(asyncio.run(_document())))
