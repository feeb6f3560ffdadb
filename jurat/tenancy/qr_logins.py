"""QR codes for WeChat login. Only the first scan of each counts, and it is used once."""

import secrets

from jurat.infra.database import Transaction
from jurat.infra.errors import Unauthenticated

LIFETIME_S = 300


async def expect(system: Transaction) -> str:
    await system.run("DELETE FROM scans WHERE expires_at < now()")
    scene = secrets.token_hex(16)
    await system.run(f"INSERT INTO scans VALUES (%(scene)s, now() + interval '{LIFETIME_S} s')", scene=scene)
    return scene


async def note(system: Transaction, scene: str, by: str) -> None:
    sql = "UPDATE scans SET scanned_by = %(by)s WHERE scene = %(scene)s AND scanned_by IS NULL"
    await system.run(sql, scene=scene, by=by)


async def take(system: Transaction, scene: str) -> str | None:
    """Returns who scanned the code and uses it up, or returns None if nobody has yet."""
    sql = "SELECT scanned_by FROM scans WHERE scene = %(scene)s AND expires_at > now() FOR UPDATE"
    scans: list[str | None] = await system.values(sql, scene=scene)
    if not scans:
        raise Unauthenticated("This QR code has expired or was used. Get a new one.")
    if scans[0]:
        await system.run("DELETE FROM scans WHERE scene = %(scene)s", scene=scene)
    return scans[0]
