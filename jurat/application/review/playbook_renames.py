"""Renames a playbook, and takes along what refers to it by name."""

from jurat.capabilities.playbooks import versions
from jurat.capabilities.playbooks.versions import SavedPlaybook
from jurat.evaluation import records
from jurat.infra.database import Transaction
from jurat.infra.errors import Conflict
from jurat.matters import matters
from jurat.matters.matters import Matter
from jurat.matters.snapshot import MatterSnapshot
from jurat.security import Action, AuthorizedTransaction


async def rename_playbook(auth: AuthorizedTransaction, name: str, to: str) -> SavedPlaybook:
    """Renames a playbook in its matters' terms too. Their admitted products keep the old name."""
    auth.authorize(Action.WRITE)
    tx, found = auth.tx, await versions.current(auth.tx, name)
    if to == name:
        return found
    users = [await _editable(auth, it) for it in await matters.naming(tx, name)]
    columns = [await _columns_of(tx, it) for it in users]
    renamed = await versions.rename(auth, name, to)
    await records.copy_task(tx, name, to)
    for matter, before in zip(users, columns, strict=True):
        terms = matter.terms
        await matters.change_terms(
            auth,
            matter,
            playbook=to if terms.playbook == name else terms.playbook,
            playbooks={document: to if it == name else it for document, it in terms.playbooks.items()},
            task=to if terms.task == name else terms.task,
        )
        # Findings are stored by column, and where two playbooks' items clash, their names decide its id.
        if await _columns_of(tx, await matters.edit(auth, matter.name)) != before:
            raise Conflict(
                f"The matter {matter.name!r} uses this playbook beside another that has items with the same"
                " ids, so renaming it would lose findings there. Start a new playbook from it instead."
            )
    return renamed


async def _editable(auth: AuthorizedTransaction, matter: Matter) -> Matter:
    if not all(auth.may(Action.WRITE, it) for it in await matters.spaces_of(auth.tx, matter)):
        raise Conflict("A matter that you may not change uses this playbook. Ask an admin to rename it.")
    return await matters.edit(auth, matter.name)


async def _columns_of(tx: Transaction, matter: Matter) -> dict[str, object]:
    return {spec.column.id: spec.ask for spec in (await MatterSnapshot.of(tx, matter)).specs}
