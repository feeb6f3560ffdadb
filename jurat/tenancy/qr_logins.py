"""QR codes for WeChat login. Only the first scan of each counts, and it is used once."""

import secrets
from dataclasses import dataclass

from jurat.infra.database import Transaction
from jurat.infra.errors import Unauthenticated

LIFETIME_S = 300


@dataclass(frozen=True)
class _Scan:
    scanned_by: str | None


async def expect(system: Transaction) -> str:
    await system.run("DELETE FROM scans WHERE expires_at < now()")
    scene = secrets.token_hex(16)
    await system.run(
        "INSERT INTO scans VALUES (%(scene)s, now() + make_interval(secs => %(s)s))",
        scene=scene,
        s=LIFETIME_S,
    )
    return scene


async def note(system: Transaction, scene: str, by: str) -> None:
    await system.run(
        "UPDATE scans SET scanned_by = %(by)s WHERE scene = %(scene)s AND scanned_by IS NULL",
        scene=scene,
        by=by,
    )


async def take(system: Transaction, scene: str) -> str | None:
    """Returns who scanned the code and uses it up, or returns None if nobody has yet."""
    sql = "SELECT scanned_by FROM scans WHERE scene = %(scene)s AND expires_at > now() FOR UPDATE"
    if (found := await system.first(_Scan, sql, scene=scene)) is None:
        raise Unauthenticated("This QR code has expired or was used. Get a new one.")
    if found.scanned_by:
        await system.run("DELETE FROM scans WHERE scene = %(scene)s", scene=scene)
    return found.scanned_by
