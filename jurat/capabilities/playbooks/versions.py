"""Stores a tenant's playbooks as immutable versions, which override the starters that ship with Jurat."""

from collections.abc import Collection as Many
from dataclasses import dataclass
from typing import Any

import yaml

import configs
from jurat.capabilities.playbooks import learned_models
from jurat.capabilities.playbooks.schema import Playbook, read_playbook, starters
from jurat.infra.database import Transaction
from jurat.infra.errors import Conflict, NotFound, check_replaces
from jurat.infra.names import check_name, check_text
from jurat.infra.pagination import Page, PageRequest
from jurat.security import Action, AuthorizedTransaction


@dataclass(frozen=True)
class SavedPlaybook:
    name: str
    version: int
    """The version number. 0 is a starter."""
    source: str
    """The text as it was written, with its comments."""
    playbook: Playbook


@dataclass(frozen=True)
class _Row:
    version: int
    source: str
    playbook: str


def read(given: dict[str, Any] | str) -> tuple[str, Playbook]:
    """Returns the source to store and the parsed playbook. An object's source is its YAML."""
    playbook = read_playbook(given)
    if isinstance(given, str):
        return check_text("A playbook", given, len(given)), playbook
    fields = playbook.model_dump(mode="json", exclude_defaults=True)
    return yaml.safe_dump(fields, allow_unicode=True, sort_keys=False), playbook


async def find(tx: Transaction, name: str) -> SavedPlaybook | None:
    found = await tx.first(
        _Row,
        "SELECT version, source, playbook FROM playbooks WHERE name = %(n)s ORDER BY version DESC LIMIT 1",
        n=check_name("playbook", name),
    )
    if found:
        return SavedPlaybook(name, found.version, found.source, Playbook.model_validate_json(found.playbook))
    if name in starters():
        source = (configs.FOLDER / "playbooks" / f"{name}.yaml").read_text(encoding="utf-8")
        return SavedPlaybook(name, 0, source, starters()[name])
    return None


async def current(tx: Transaction, name: str) -> SavedPlaybook:
    if saved := await find(tx, name):
        return saved
    raise NotFound(f"There is no playbook named {name!r}. `jurat playbook list` shows those that there are.")


async def digests(tx: Transaction, names: Many[str]) -> dict[str, bytes]:
    """Returns a digest of each of these playbooks that is saved, without parsing any."""
    return await tx.mapping(
        "SELECT DISTINCT ON (name) name, sha256(convert_to(playbook, 'UTF8')) FROM playbooks"
        " WHERE name = ANY(%(names)s::text[]) ORDER BY name, version DESC",
        names=list(names),
    )


async def names(auth: AuthorizedTransaction, paging: PageRequest) -> Page[str]:
    auth.authorize(Action.READ)
    rows = await auth.tx.values(
        "SELECT name FROM (SELECT name FROM playbooks UNION SELECT unnest(%(starters)s::text[])) AS known"
        " WHERE name > %(after)s ORDER BY name LIMIT %(limit)s",
        starters=list(starters()),
        **paging.params,
    )
    return paging.page(rows, str)


async def _lock(tx: Transaction) -> None:
    """Serializes changes to the tenant's playbooks, which may have no row to lock yet."""
    await tx.run("SELECT pg_advisory_xact_lock(hashtextextended('playbooks ' || current_tenant(), 0))")


async def save(
    auth: AuthorizedTransaction, name: str, source: str, playbook: Playbook, replaces: int | None = None
) -> SavedPlaybook:
    auth.authorize(Action.WRITE)
    await _lock(auth.tx)
    latest = await find(auth.tx, name)
    if latest and latest.source == source:
        return latest
    check_replaces(replaces, latest.version if latest else 0)
    saved = SavedPlaybook(name, latest.version + 1 if latest else 1, source, playbook)
    await auth.tx.insert(
        "playbooks", **vars(saved) | {"playbook": playbook.model_dump_json(exclude_defaults=True)}
    )
    await auth.audit("playbook.saved", auth.principal.tenant_id, playbook=name, version=saved.version)
    return saved


async def rename(auth: AuthorizedTransaction, name: str, to: str) -> SavedPlaybook:
    """Moves a playbook's versions, and what it has learned, to a free name."""
    auth.authorize(Action.WRITE)
    await _lock(auth.tx)
    await current(auth.tx, name)
    if name in starters():
        raise Conflict("A starter keeps its name. Start a new playbook from it instead.")
    if await find(auth.tx, to):
        raise Conflict(f"There is a playbook named {to!r} already. Choose another name.")
    await auth.tx.run(
        "WITH moved AS (DELETE FROM playbooks WHERE name = %(name)s RETURNING version, source, playbook)"
        " INSERT INTO playbooks (name, version, source, playbook) SELECT %(to)s, * FROM moved",
        name=name,
        to=to,
    )
    await learned_models.follow_playbook(auth.tx, name, to)
    await auth.audit("playbook.renamed", auth.principal.tenant_id, playbook=to, was=name)
    return await current(auth.tx, to)


async def delete(auth: AuthorizedTransaction, name: str) -> None:
    """Deletes a playbook and all that it has learned. A starter returns to how it shipped."""
    auth.authorize(Action.WRITE)
    await _lock(auth.tx)
    await current(auth.tx, name)
    await auth.tx.run("DELETE FROM playbooks WHERE name = %(n)s", n=name)
    await learned_models.retire_all(auth.tx, name)
    await auth.audit("playbook.deleted", auth.principal.tenant_id, playbook=name)
