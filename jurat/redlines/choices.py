"""Stores what reviewers chose to do with a redline's edits, and what a chat model drafted for them."""

from dataclasses import dataclass

from jurat.documents import renames, versions
from jurat.infra.database import Transaction
from jurat.infra.ids import DocumentId, MatterId, VersionId
from jurat.redlines.edits import RedlineChoice, RedlineEdit
from jurat.security import AuthorizedTransaction

_KEY = "tenant_id, matter_id, document_id, key"


@dataclass(frozen=True)
class EditAddress:
    matter_id: MatterId
    document_id: DocumentId
    version_id: VersionId
    key: str


@dataclass(frozen=True)
class _Stored:
    key: str
    choice: str | None
    draft: str | None


async def of_document(
    tx: Transaction, matter: MatterId, document: DocumentId
) -> tuple[dict[str, RedlineChoice], dict[str, str]]:
    """Returns the choices and the drafts by each edit's key, with those made before a file was renamed."""
    rows = await tx.rows(
        _Stored,
        "SELECT key, choice, draft FROM redline_choices WHERE matter_id = %(matter)s"
        " AND document_id = ANY(%(selves)s) ORDER BY document_id = %(document)s, document_id",
        matter=matter,
        document=document,
        selves=[document, *await renames.former_selves(tx, [document])],
    )
    choices = {it.key: RedlineChoice.model_validate_json(it.choice) for it in rows if it.choice}
    return choices, {it.key: it.draft for it in rows if it.draft}


async def record(
    auth: AuthorizedTransaction, at: EditAddress, edit: RedlineEdit, choice: RedlineChoice
) -> None:
    await auth.tx.upsert("redline_choices", _KEY, **vars(at), choice=choice.model_dump_json())
    await auth.audit(
        "redline.edit_chosen",
        edit.finding,
        choice=choice.kind,
        fallback=choice.fallback,
        from_model=choice.from_model,
        decision=edit.decision and str(edit.decision.id),
    )


async def record_draft(auth: AuthorizedTransaction, at: EditAddress, edit: RedlineEdit, draft: str) -> None:
    await auth.tx.upsert("redline_choices", _KEY, **vars(at), draft=draft)
    await auth.audit("redline.edit_drafted", edit.finding)


async def erase_deleted(tx: Transaction, matter: MatterId) -> None:
    """Deletes the choices on versions that are gone, but for those that a renamed file may inherit."""
    used = await tx.values(
        "SELECT DISTINCT version_id FROM redline_choices WHERE matter_id = %(m)s", m=matter
    )
    if gone := used and set(used) - (await versions.openable(tx, used)).keys():
        lost = gone - {it.version_id for it in await renames.of_versions(tx, gone)}
        sql = "DELETE FROM redline_choices WHERE matter_id = %(m)s AND version_id = ANY(%(ids)s)"
        await tx.run(sql, m=matter, ids=list(lost))
