"""The summary that stands for a long session's earlier turns."""

from dataclasses import dataclass

from jurat.documents import recall
from jurat.infra.ids import RunId, SessionId, VersionId
from jurat.security import Action, AuthorizedTransaction


@dataclass(frozen=True)
class Summary:
    through: int
    """The number of the last turn that it covers."""
    text: str
    runs: list[RunId]
    read: list[VersionId]
    untrusted: bool


async def stored(auth: AuthorizedTransaction, session: SessionId) -> Summary | None:
    """Returns a session's summary. A session's id derives from its user's, so only they can name it."""
    auth.authorize(Action.READ)
    sql = "SELECT through, text, runs, read, untrusted FROM session_summaries WHERE session_id = %(id)s"
    return await auth.tx.first(Summary, sql, id=session)


async def recallable(auth: AuthorizedTransaction, session: SessionId) -> Summary | None:
    found = await stored(auth, session)
    return found if found and await recall.recallable(auth, found.read) == set(found.read) else None


async def keep(auth: AuthorizedTransaction, session: SessionId, summary: Summary) -> None:
    """Stores a summary, unless one of its turns was deleted while it was being written."""
    sql = "SELECT FROM session_turns WHERE run_id = ANY(%(runs)s) FOR SHARE"
    if await auth.tx.run(sql, runs=summary.runs) == len(summary.runs):
        await auth.tx.run(
            "INSERT INTO session_summaries (session_id, through, text, runs, read, untrusted)"
            " VALUES (%(id)s, %(through)s, %(text)s, %(runs)s, %(read)s, %(untrusted)s)"
            " ON CONFLICT (tenant_id, session_id) DO UPDATE SET through = excluded.through, text"
            " = excluded.text,"
            " runs = excluded.runs, read = excluded.read, untrusted = excluded.untrusted",
            id=session,
            **vars(summary),
        )
