"""The job that updates a session's facts and summary after one of its runs has ended."""

from pydantic import BaseModel

from jurat.infra import jobs
from jurat.infra.database import Transaction
from jurat.infra.ids import KeyId, SessionId

MEMORY_JOB = "memory"


class MemoryJob(BaseModel, frozen=True):
    session_id: SessionId
    key_id: KeyId
    turns_shown: int | None
    """How many turns its graph shows whole. None if it wants no summary."""


def ask(tx: Transaction, session: SessionId, key: KeyId, turns_shown: int | None) -> None:
    jobs.enqueue(
        tx, MEMORY_JOB, session, payload=MemoryJob(session_id=session, key_id=key, turns_shown=turns_shown)
    )
