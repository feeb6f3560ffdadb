"""The facts remembered about one user in one tenant. Nobody else can see them, not even an owner."""

from collections.abc import Collection as Many
from dataclasses import dataclass
from datetime import datetime
from typing import Literal
from uuid import UUID

from pydantic import BaseModel, Field

from jurat.documents import recall
from jurat.infra.database import Transaction
from jurat.infra.errors import Conflict, NotFound
from jurat.infra.ids import RunId, VersionId
from jurat.infra.names import check_text
from jurat.infra.pagination import Page, PageRequest
from jurat.security import Action, AuthorizedTransaction, Role

MOST_FACTS = 2000


class NewFact(BaseModel, frozen=True, extra="forbid"):
    text: str = Field(max_length=1000, pattern=r"\S")
    importance: float = Field(default=0.5, ge=0, le=1)


@dataclass(frozen=True)
class FactSource:
    origin: Literal["user", "tool", "consolidation"]
    runs: list[RunId]
    read: list[VersionId]
    """The versions that it may draw on."""
    untrusted: bool
    """Whether it was written after reading text that an outsider could have written."""


@dataclass(frozen=True)
class RememberedFact(FactSource):
    id: UUID
    text: str
    importance: float
    revision: int
    updated_at: datetime


BY_HAND = FactSource("user", [], [], untrusted=False)

_COLUMNS = "id, text, importance, origin, runs, read, untrusted, revision, updated_at"
_MINE = f"SELECT {_COLUMNS} FROM memories WHERE user_id = %(user)s"


async def _mine(auth: AuthorizedTransaction, more: str = "", **params: object) -> list[RememberedFact]:
    auth.authorize(Action.READ)
    return await auth.tx.rows(RememberedFact, f"{_MINE} {more}", user=auth.principal.user_id, **params)


async def get(auth: AuthorizedTransaction, id: UUID) -> RememberedFact:
    if found := await _mine(auth, "AND id = %(id)s", id=id):
        return found[0]
    raise NotFound(f"You have no memory {id}.")


async def listed(auth: AuthorizedTransaction, paging: PageRequest) -> Page[RememberedFact]:
    found = await _mine(
        auth, 'AND id::text COLLATE "C" > %(after)s ORDER BY id LIMIT %(limit)s', **paging.params
    )
    return paging.page(found, lambda it: str(it.id))


async def recallable(auth: AuthorizedTransaction) -> list[RememberedFact]:
    """Returns the facts that a model may see: none draws on a document that may not be recalled now."""
    found = await _mine(auth)
    allowed = await recall.recallable(auth, {version for it in found for version in it.read})
    return [it for it in found if allowed.issuperset(it.read)]


async def add(auth: AuthorizedTransaction, id: UUID, note: NewFact, source: FactSource) -> RememberedFact:
    """Adds a fact, or returns the existing one with the same id or the same text."""
    auth.authorize(Action.WRITE)
    user, text = auth.principal.user_id, check_text("A memory", note.text).strip()
    await auth.tx.run("SELECT pg_advisory_xact_lock(hashtextextended(%(user)s::text, 0))", user=user)
    if same := await _mine(auth, "AND (id = %(id)s OR text = %(text)s)", id=id, text=text):
        return same[0]
    if await auth.tx.value("SELECT count(*) FROM memories WHERE user_id = %(user)s", user=user) >= MOST_FACTS:
        raise Conflict(f"A user may have {MOST_FACTS:,} memories. Delete some first.")
    return await auth.tx.one(
        RememberedFact,
        "INSERT INTO memories (id, user_id, text, importance, origin, runs, read, untrusted)"
        " VALUES (%(id)s, %(user)s, %(text)s, %(importance)s, %(origin)s, %(runs)s, %(read)s, %(untrusted)s)"
        f" RETURNING {_COLUMNS}",
        id=id,
        user=user,
        text=text,
        importance=note.importance,
        **vars(source),
    )


async def revise(
    auth: AuthorizedTransaction, fact: RememberedFact, note: NewFact, source: FactSource
) -> bool:
    """Updates a fact, or returns False if it changed since it was read. It keeps its source versions."""
    auth.authorize(Action.WRITE)
    return bool(
        await auth.tx.run(
            "UPDATE memories SET text = %(text)s, importance = %(importance)s, origin = %(origin)s,"
            " runs = %(runs)s, revision = revision + 1, updated_at = now()"
            " WHERE (id, revision) = (%(id)s, %(revision)s)",
            id=fact.id,
            revision=fact.revision,
            text=check_text("A memory", note.text).strip(),
            importance=note.importance if "importance" in note.model_fields_set else fact.importance,
            origin=source.origin,
            runs=[*fact.runs, *source.runs][-50:],
        )
    )


async def forget(auth: AuthorizedTransaction, fact: RememberedFact | None) -> int:
    """Deletes a fact unless it changed since it was read. With None, deletes all the user's facts."""
    # Someone who has lost the right to write may still have their own memories erased.
    auth.authorize(Action.READ if auth.principal.ceiling is not Role.VIEWER else Action.WRITE)
    return await auth.tx.run(
        "DELETE FROM memories WHERE user_id = %(user)s"
        " AND (%(id)s::uuid IS NULL OR (id, revision) = (%(id)s, %(revision)s))",
        user=auth.principal.user_id,
        id=fact and fact.id,
        revision=fact and fact.revision,
    )


async def purge(tx: Transaction, versions: Many[VersionId]) -> None:
    await tx.run("DELETE FROM memories WHERE read && %(ids)s", ids=list(versions))
