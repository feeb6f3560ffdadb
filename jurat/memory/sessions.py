"""A session is a user's own, under a name that they choose. It exists from its first turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import uuid5

from pydantic import BaseModel

from jurat.documents import recall
from jurat.infra.database import Transaction
from jurat.infra.errors import NotFound
from jurat.infra.ids import RunId, SessionId, UserId, VersionId
from jurat.infra.names import check_name
from jurat.infra.paging import Page, Window
from jurat.security import Acting, Action


class Turn(BaseModel, frozen=True):
    run_id: RunId
    status: str
    question: str
    answer: str
    sources: list[dict[str, Any]]
    """The citations that this turn retrieved, and no other turn's."""
    read: list[VersionId] = []
    """All that its answer may draw on, through earlier turns too."""
    untrusted: bool = False


@dataclass(frozen=True)
class Session:
    name: str
    turns: int


@dataclass(frozen=True)
class _Row:
    number: int
    turn: str


def id_of(user: UserId, name: str) -> SessionId:
    return SessionId(uuid5(user, name))


async def record(tx: Transaction, user: UserId, session: str, turn: Turn) -> None:
    """A run that ends again after a crash replaces its turn."""
    await tx.run(
        "INSERT INTO session_turns (user_id, session, session_id, run_id, turn)"
        " VALUES (%(user)s, %(name)s, %(id)s, %(run)s, %(turn)s)"
        " ON CONFLICT (tenant_id, run_id) DO UPDATE SET turn = excluded.turn",
        user=user,
        name=session,
        id=id_of(user, session),
        run=turn.run_id,
        turn=turn.model_dump_json(),
    )


async def latest(acting: Acting, session: SessionId, count: int) -> list[Turn]:
    """For a model: without the turns that draw on a document which may not be recalled now."""
    acting.authorize(Action.READ)
    found = await acting.tx.values(
        "SELECT turn FROM session_turns WHERE (user_id, session_id) = (%(user)s, %(id)s)"
        " ORDER BY number DESC LIMIT %(count)s",
        user=acting.principal.user_id,
        id=session,
        count=count,
    )
    kept = [Turn.model_validate_json(turn) for turn in reversed(found)]
    allowed = await recall.recallable(acting, {version for turn in kept for version in turn.read})
    return [turn for turn in kept if allowed.issuperset(turn.read)]


async def purge(tx: Transaction, versions: Sequence[VersionId]) -> None:
    await tx.run("DELETE FROM session_turns WHERE turn LIKE ANY(%(ids)s)", ids=[f"%{it}%" for it in versions])


async def turns(acting: Acting, session: str, window: Window) -> Page[Turn]:
    acting.authorize(Action.READ)
    rows = await acting.tx.rows(
        _Row,
        "SELECT number, turn FROM session_turns WHERE (user_id, session) = (%(user)s, %(name)s)"
        " AND lpad(number::text, 19, '0') > %(after)s ORDER BY number LIMIT %(limit)s",
        user=acting.principal.user_id,
        name=check_name("session", session),
        **window.params,
    )
    if not rows and not window.after:
        raise NotFound(f"You have no session named {session!r}.")
    page = window.page(rows, lambda row: f"{row.number:019}")
    return Page([Turn.model_validate_json(row.turn) for row in page.items], page.next)


async def listed(acting: Acting, window: Window) -> Page[Session]:
    acting.authorize(Action.READ)
    rows = await acting.tx.rows(
        Session,
        "SELECT session AS name, count(*) AS turns FROM session_turns"
        " WHERE user_id = %(user)s AND session > %(after)s GROUP BY session ORDER BY session LIMIT %(limit)s",
        user=acting.principal.user_id,
        **window.params,
    )
    return window.page(rows, lambda session: session.name)


async def delete(acting: Acting, session: str) -> None:
    acting.authorize(Action.READ)
    if not await acting.tx.run(
        "DELETE FROM session_turns WHERE (user_id, session) = (%(user)s, %(name)s)",
        user=acting.principal.user_id,
        name=check_name("session", session),
    ):
        raise NotFound(f"You have no session named {session!r}.")
