"""Pins: holds, retentions and citations. A pinned version stays readable after its document is deleted."""

from collections.abc import Collection as Many
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum

from jurat.documents.versions import DELETION_JOB, open_version
from jurat.infra import jobs
from jurat.infra.database import Transaction
from jurat.infra.errors import InvalidInput, NotFound
from jurat.infra.ids import VersionId
from jurat.infra.names import check_name, check_text
from jurat.infra.pagination import Page, PageRequest
from jurat.security import Action, AuthorizedTransaction


class PinKind(StrEnum):
    HOLD = "hold"
    RETENTION = "retention"
    """A retention expires by itself, and cannot be released earlier."""
    CITATION = "citation"


@dataclass(frozen=True)
class Pin:
    version_id: VersionId
    document: str
    kind: str
    name: str
    reason: str
    until: datetime | None
    created_at: datetime


async def _lock(auth: AuthorizedTransaction, version: VersionId) -> None:
    # Locked before it is checked: once a version is deleted and unpinned, nothing may pin it again, since
    # its purge may have begun.
    await auth.tx.run(
        "SELECT FROM documents WHERE id = (SELECT document_id FROM versions WHERE id = %(id)s)"
        " FOR NO KEY UPDATE",
        id=version,
    )
    await open_version(auth, version, Action.CONFIGURE)


async def pin(
    auth: AuthorizedTransaction,
    version: VersionId,
    kind: PinKind,
    name: str,
    reason: str,
    until: datetime | None = None,
) -> None:
    await _lock(auth, version)
    created = await auth.tx.run(
        "INSERT INTO pins (version_id, kind, name, reason, until)"
        " VALUES (%(version)s, %(kind)s, %(name)s, %(reason)s, %(until)s) ON CONFLICT DO NOTHING",
        until=until,
        version=version,
        kind=kind.value,
        name=check_name(kind, name),
        reason=check_text("A reason", reason),
    )
    if created:
        await auth.audit("version.pinned", version, kind=kind)


async def retain(auth: AuthorizedTransaction, version: VersionId, until: datetime, reason: str) -> None:
    """Pins a version until a date. Each date is its own pin, so a retention can never be shortened."""
    if not datetime.now(UTC) < until < datetime(9000, 1, 1, tzinfo=UTC):
        raise InvalidInput("`until` must lie in the future, and before the year 9000.")
    await pin(auth, version, PinKind.RETENTION, until.astimezone(UTC).isoformat(), reason, until)


async def release(auth: AuthorizedTransaction, version: VersionId, kind: PinKind, name: str) -> None:
    await _lock(auth, version)
    if not await auth.tx.run(
        "DELETE FROM pins WHERE (version_id, kind, name) = (%(version)s, %(kind)s, %(name)s)",
        version=version,
        kind=kind.value,
        name=check_name(kind, name),
    ):
        raise NotFound(f"Version {version} has no {kind} named {name!r}.")
    jobs.enqueue(auth.tx, DELETION_JOB)
    await auth.audit("version.released", version, kind=kind)


async def listed(auth: AuthorizedTransaction, paging: PageRequest) -> Page[Pin]:
    rows = await auth.tx.rows(
        Pin,
        """
        SELECT p.version_id, d.name AS document, p.kind, p.name, p.reason, p.until, p.created_at
        FROM pins p JOIN versions v ON v.id = p.version_id JOIN documents d ON d.id = v.document_id
        JOIN collections c ON c.id = d.collection_id,
        LATERAL (SELECT concat(p.version_id, p.kind, p.name) COLLATE "C" AS key) k
        WHERE c.space_id = ANY(%(visible)s) AND (p.until IS NULL OR p.until > now()) AND k.key > %(after)s
        ORDER BY k.key LIMIT %(limit)s
        """,
        visible=auth.visible_spaces,
        **paging.params,
    )
    return paging.page(rows, lambda each: f"{each.version_id}{each.kind}{each.name}")


async def cite(tx: Transaction, cited: Many[VersionId], name: str, reason: str) -> None:
    """Pins versions as cited. The caller has locked their collections and found none of them deleted."""
    await tx.run(
        "INSERT INTO pins (version_id, kind, name, reason)"
        " SELECT unnest(%(ids)s::uuid[]), 'citation', %(name)s, %(reason)s ON CONFLICT DO NOTHING",
        ids=list(cited),
        name=name,
        reason=reason,
    )


async def held(tx: Transaction, wanted: Many[VersionId]) -> list[VersionId]:
    """Returns the versions under a hold or retention, which not even a purge may remove."""
    return await tx.values(
        "SELECT version_id FROM pins WHERE version_id = ANY(%(ids)s) AND kind <> 'citation'"
        " AND (until IS NULL OR until > now())",
        ids=list(wanted),
    )


async def uncite(tx: Transaction, purged: Many[VersionId]) -> None:
    await tx.run("DELETE FROM pins WHERE version_id = ANY(%(ids)s) AND kind = 'citation'", ids=list(purged))
    jobs.enqueue(tx, DELETION_JOB)
