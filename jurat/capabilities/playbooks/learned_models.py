"""Stores the models that playbooks have learned. The weights are in blobs, and a row outlives its blob."""

import asyncio
from collections.abc import Collection as Many
from dataclasses import dataclass
from uuid import UUID

from psycopg.types.json import Jsonb

from jurat.capabilities.definitions import Capability
from jurat.infra.blobs import Blobs
from jurat.infra.database import Database, Transaction
from jurat.infra.ids import TenantId, VersionId
from jurat.security import Action, AuthorizedTransaction


@dataclass(frozen=True)
class LearnedModel:
    id: UUID
    playbook: str
    capability: str
    meanings: dict[str, str]
    """The meaning of each item that it covers by the item's id, or of each statement by its words."""
    versions: list[VersionId]
    text_hashes: list[str]
    """The hashes of its training texts. An evaluation on these would prove nothing."""
    score: float


def key_of(tenant: TenantId, model: UUID) -> str:
    return f"{tenant}/learned/{model}"


async def of_playbook(tx: Transaction, playbook: str, capability: Capability) -> list[LearnedModel]:
    """Returns a playbook's models that are in use, the latest first."""
    return await tx.rows(
        LearnedModel,
        "SELECT id, playbook, capability, meanings, versions, text_hashes, score FROM learned_models"
        " WHERE (playbook, capability) = (%(playbook)s, %(capability)s) AND NOT retired ORDER BY number DESC",
        playbook=playbook,
        capability=capability,
    )


async def adopt(auth: AuthorizedTransaction, model: LearnedModel) -> None:
    auth.authorize(Action.WRITE)
    meanings = Jsonb(model.meanings)
    await auth.tx.run(
        "UPDATE learned_models SET retired = true"
        " WHERE (playbook, capability) = (%(playbook)s, %(capability)s) AND meanings <@ %(meanings)s",
        playbook=model.playbook,
        capability=model.capability,
        meanings=meanings,
    )
    await auth.tx.run(
        "INSERT INTO learned_models"
        " (id, playbook, capability, meanings, versions, text_hashes, score, retired)"
        " VALUES (%(id)s, %(playbook)s, %(capability)s, %(meanings)s, %(versions)s, %(text_hashes)s,"
        " %(score)s, false)",
        **vars(model) | {"meanings": meanings},
    )
    await auth.audit("playbook.learned", model.id, playbook=model.playbook)


async def follow_playbook(tx: Transaction, name: str, to: str) -> None:
    await tx.run("UPDATE learned_models SET playbook = %(to)s WHERE playbook = %(name)s", name=name, to=to)


async def retire_all(tx: Transaction, playbook: str) -> None:
    await tx.run("UPDATE learned_models SET retired = true WHERE playbook = %(name)s", name=playbook)


async def retire_taught_by(tx: Transaction, purged: Many[VersionId]) -> None:
    await tx.run("UPDATE learned_models SET retired = true WHERE versions && %(ids)s", ids=list(purged))


async def remove_retired(database: Database, blobs: Blobs, tenant: TenantId) -> None:
    async with database.tenant(tenant) as tx:
        retired = await tx.values("SELECT id FROM learned_models WHERE retired")
    if not retired or await database.is_being_backed_up():
        return
    for model in retired:
        await asyncio.to_thread(blobs.delete, key_of(tenant, model))
    async with database.tenant(tenant) as tx:
        await tx.run("DELETE FROM learned_models WHERE id = ANY(%(ids)s)", ids=retired)
