"""A user's reminders, and the record of what each has sent. Nobody else sees them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any
from uuid import UUID, uuid5

from jurat.assistant import profiles
from jurat.deadlines.alerts import UNDATED, Alert, AlertKind
from jurat.deadlines.items import KINDS, NewReminder, Reminder
from jurat.documents import Collection, catalogue
from jurat.infra import jobs
from jurat.infra.database import Transaction
from jurat.infra.digests import digest_of
from jurat.infra.errors import Conflict, NotFound
from jurat.infra.ids import CollectionId, DocumentId, KeyId
from jurat.register import registers
from jurat.security import AuthorizedTransaction, Lock
from jurat.tenancy import keys

REMINDER_JOB = "reminder"
MAX_REMINDERS = 50
_OWN = "(user_id, collection_id) = (%(user)s, %(collection)s)"


@dataclass(frozen=True)
class StoredReminder:
    id: UUID
    key_id: KeyId
    collection_id: CollectionId
    terms: str
    document_ids: list[DocumentId] | None
    since: date | None
    """The first day on which something may be due that has not been sent."""
    names: list[str]

    @property
    def plan(self) -> Reminder:
        documents = None if self.document_ids is None else self.names
        return Reminder(
            **dict(NewReminder.model_validate_json(self.terms)) | {"documents": documents}, id=self.id
        )


@dataclass(frozen=True)
class _SentRow:
    document_id: DocumentId
    kind: AlertKind
    day: date
    sent_on: date


_SELECT = """
    SELECT id, key_id, collection_id, terms, document_ids, since, ARRAY(
        SELECT name FROM documents WHERE deleted_at IS NULL AND id = ANY(document_ids || ARRAY(
            SELECT heir_id FROM former_versions WHERE document_id = ANY(document_ids))) ORDER BY name
    ) AS names FROM reminders
"""


async def create(auth: AuthorizedTransaction, collection: Collection, wanted: NewReminder) -> StoredReminder:
    """Stores a reminder, unless the user has the same one. It lasts as long as their membership."""
    tx, user = auth.tx, auth.principal.user_id
    documents = sorted({(await catalogue.named(tx, collection, it)).id for it in wanted.documents or ()})
    terms = NewReminder(
        lead_days=sorted(set(wanted.lead_days), reverse=True),
        kinds=[it for it in KINDS if it in wanted.kinds],
        by=sorted(set(wanted.by), reverse=True),
        language=wanted.language,
        time_zone=wanted.time_zone or (await profiles.of(auth)).time_zone or "UTC",
    ).model_dump_json()
    id = uuid5(user, digest_of(collection.id, terms, documents))
    await registers.begin(tx, collection.id)
    key = await keys.ensure_for_logins(tx, user)
    row: dict[str, Any] = {"user_id": user, "key_id": key, "collection_id": collection.id}
    if await tx.insert("reminders", "DO NOTHING", id=id, terms=terms, document_ids=documents or None, **row):
        await auth.audit("reminder.created", id, collection=collection.id)
        jobs.enqueue(tx, REMINDER_JOB, id)
    if len(own := await listed(auth, collection)) > MAX_REMINDERS:
        raise Conflict(f"A user may have at most {MAX_REMINDERS} reminders in a collection. Cancel one.")
    return next(it for it in own if it.id == id)


async def listed(auth: AuthorizedTransaction, collection: Collection) -> list[StoredReminder]:
    sql = f"{_SELECT} WHERE {_OWN} ORDER BY created_at"
    return await auth.tx.rows(StoredReminder, sql, user=auth.principal.user_id, collection=collection.id)


async def cancel(auth: AuthorizedTransaction, collection: Collection, id: UUID) -> None:
    sql = f"DELETE FROM reminders WHERE {_OWN} AND id = %(id)s"
    if not await auth.tx.run(sql, user=auth.principal.user_id, collection=collection.id, id=id):
        raise NotFound(f"You have no reminder {id} in this collection.")
    await auth.audit("reminder.cancelled", id)


async def get(tx: Transaction, id: UUID, lock: Lock = Lock.NONE) -> StoredReminder | None:
    return await tx.first(StoredReminder, f"{_SELECT} WHERE id = %(id)s {lock}", id=id)


async def wake(tx: Transaction, collection: CollectionId) -> None:
    """Has a collection's reminders look at its deadlines again."""
    for id in await tx.values("SELECT id FROM reminders WHERE collection_id = %(c)s", c=collection):
        jobs.enqueue(tx, REMINDER_JOB, id)


async def sent_by(tx: Transaction, id: UUID) -> defaultdict[UUID, dict[tuple[AlertKind, date], date]]:
    """Returns what a reminder has sent about each document."""
    sql = "SELECT document_id, kind, day, sent_on FROM sent_reminders WHERE reminder_id = %(id)s"
    sent: defaultdict[UUID, dict[tuple[AlertKind, date], date]] = defaultdict(dict)
    for row in await tx.rows(_SentRow, sql, id=id):
        sent[row.document_id][row.kind, row.day] = row.sent_on
    return sent


async def record(
    tx: Transaction, id: UUID, alerts: Sequence[Alert], dated: Sequence[UUID], today: date, since: date | None
) -> None:
    """Notes the alerts as sent, and forgets what is past. The `dated` documents lack no date any more."""
    rows = [
        {
            "id": id,
            "document": it.timetable.id,
            "aliases": list(it.timetable.aliases),
            "kind": it.kind,
            "day": it.deadline.day if it.deadline else UNDATED[1] if it.undated else None,
            "was": it.was,
            "today": today,
        }
        for it in alerts
    ]
    await tx.run_many(
        "DELETE FROM sent_reminders WHERE (reminder_id, kind) = (%(id)s, %(kind)s)"
        " AND document_id = ANY(%(aliases)s) AND day IN (%(day)s, %(was)s)",
        rows,
    )
    await tx.run_many(
        "INSERT INTO sent_reminders (reminder_id, document_id, kind, day, sent_on)"
        " VALUES (%(id)s, %(document)s, %(kind)s, %(day)s, %(today)s) ON CONFLICT DO NOTHING",
        [it for it in rows if it["day"]],
    )
    await tx.run(
        "DELETE FROM sent_reminders WHERE reminder_id = %(id)s"
        " AND (day < %(past)s OR kind = 'undated' AND document_id = ANY(%(dated)s))",
        id=id,
        past=min(since or today, today),
        dated=list(dated),
    )
    await tx.run("UPDATE reminders SET since = %(since)s WHERE id = %(id)s", id=id, since=since)
