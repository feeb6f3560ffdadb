"""A tenant's registered tools. A version never changes: each edit or registration makes the next one."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from jurat.effects import changes, secrets
from jurat.effects.classes import GUARANTEE_DESCRIPTIONS, EffectClass, RetrySafety
from jurat.effects.definitions import KINDS, CallPolicy, Definition
from jurat.effects.runners.tools import RUNNER_TOOLS
from jurat.infra.database import Transaction
from jurat.infra.errors import Conflict, InvalidInput, NotFound, check_replaces
from jurat.infra.names import check_name
from jurat.infra.pagination import Page, PageRequest
from jurat.security import Action, AuthorizedTransaction
from jurat.tenancy import members

MAX_TOOLS = 1000
_FIXED = "0"
_VERSIONS = "SELECT v.id, v.number, v.created_at, v.definition FROM tool_versions v"
_CURRENT = f"{_VERSIONS} JOIN tools USING (tenant_id, name, number)"


@dataclass(frozen=True)
class ToolVersion:
    id: UUID
    version: str
    created_at: datetime
    definition: Definition

    def shown(self) -> dict[str, Any]:
        guarantee = self.definition.guarantee
        return self.definition.model_dump(mode="json") | {
            "id": self.id,
            "version": self.version,
            "created_at": self.created_at,
            "guarantee": guarantee,
            "guarantee_detail": GUARANTEE_DESCRIPTIONS[guarantee],
        }


@dataclass(frozen=True)
class _Row:
    id: UUID
    number: int
    created_at: datetime
    definition: dict[str, Any]

    def version(self) -> ToolVersion:
        """Builds the version without validation, which is slow, and could reject it in a stricter release."""
        fields: dict[str, Any] = self.definition | {
            "effect_class": EffectClass(self.definition["effect_class"]),
            "retry_safety": RetrySafety(self.definition["retry_safety"]),
        }
        definition = KINDS[fields["kind"]].model_construct(**fields)
        return ToolVersion(self.id, str(self.number), self.created_at, definition)


def fixed(name: str) -> ToolVersion | None:
    """Returns the runner tool of this name, if any, with a version that no registered tool has."""
    tool = RUNNER_TOOLS.get(name)
    return ToolVersion(UUID(int=0), _FIXED, datetime.fromtimestamp(0, UTC), tool) if tool else None


def missing(name: str) -> NotFound:
    return NotFound(f"There is no tool named {name[:100]!r}. GET /v1/tools lists them.")


async def _lock(tx: Transaction) -> None:
    """Serializes changes to the tenant's tools, so that none reuses a number or undoes another."""
    await tx.run("SELECT pg_advisory_xact_lock(hashtextextended('tools ' || current_tenant(), 0))")


async def register(
    auth: AuthorizedTransaction,
    definition: Definition,
    reserved: Collection[str],
    idempotency_key: str | None = None,
) -> ToolVersion:
    """Registers a tool, or replaces its definition and keeps the safeguards that the new one leaves out."""
    auth.authorize(Action.CONFIGURE)
    tx, name = auth.tx, definition.name
    if name in reserved:
        raise Conflict(f"{name!r} is the name of a built-in tool. Choose another.")
    await _lock(tx)
    request = hashlib.sha256(idempotency_key.encode()).digest() if idempotency_key else None
    if stored := await tx.first(_Row, f"{_VERSIONS} WHERE request = %(request)s", request=request):
        with suppress(Conflict, InvalidInput):
            again = changes.registered_again(stored.version().definition, definition)
            if again.model_dump(mode="json") == stored.definition:
                return stored.version()
        raise InvalidInput("This Idempotency-Key was used for another definition. Choose a new one.")
    # An MCP server must not shed a tool's approvers by leaving it out of one listing.
    among = _VERSIONS if definition.kind == "mcp" else _CURRENT
    sql = f"{among} WHERE name = %(name)s ORDER BY number DESC LIMIT 1"
    if earlier := await tx.first(_Row, sql, name=name):
        definition = changes.registered_again(earlier.version().definition, definition)
    return await _store(auth, definition, request)


async def edit(
    auth: AuthorizedTransaction, name: str, fields: Mapping[str, Any], replaces: int | None = None
) -> ToolVersion:
    """Makes the tool's next version, with these fields changed and all others as they are."""
    auth.authorize(Action.CONFIGURE)
    await _lock(auth.tx)
    tool = await get(auth.tx, name)
    check_replaces(replaces, int(tool.version))
    return await _store(auth, changes.edited(tool.definition, fields), None)


async def reclass(auth: AuthorizedTransaction, name: str, handling: CallPolicy) -> ToolVersion:
    """Edits the tool with the fields that were set in `handling`."""
    return await edit(auth, name, handling.model_dump(exclude_unset=True))


async def _check_approvers(tx: Transaction, definition: Definition, earlier_name: str) -> None:
    """Refuses a new approver's address that is no member's, since any invitee could sign up with it."""
    sql = f"{_VERSIONS} WHERE name = %(name)s ORDER BY number DESC LIMIT 1"
    earlier = await tx.first(_Row, sql, name=earlier_name)
    named = {it for it in definition.approvers if "@" in it}
    named -= set(earlier.version().definition.approvers if earlier else ())
    if absent := named - {it.user for it in await members.among(tx, named)}:
        raise InvalidInput(f"{min(absent)!r} is no member. Name them as an approver once they have joined.")


async def _store(
    auth: AuthorizedTransaction, definition: Definition, request: bytes | None, was: str | None = None
) -> ToolVersion:
    """Makes the next version, unless this is the current definition."""
    tx, name = auth.tx, definition.name
    if absent := definition.secrets - await secrets.existing(tx, definition.secrets):
        raise InvalidInput(f"There is no secret named {min(absent)!r}. PUT /v1/secrets/NAME stores one.")
    await _check_approvers(tx, definition, was or name)
    fields = definition.model_dump(mode="json")
    latest = await tx.first(_Row, f"{_CURRENT} WHERE name = %(name)s", name=name)
    if latest and latest.definition == fields:
        return latest.version()
    if latest is None and await tx.value("SELECT count(*) FROM tools") >= MAX_TOOLS:
        raise Conflict(f"A tenant may have at most {MAX_TOOLS} tools. Delete one first.")
    stored = await tx.one(
        _Row,
        """
        INSERT INTO tool_versions (name, number, definition, request)
        SELECT %(name)s, coalesce(max(number), 0) + 1, %(definition)s::json, %(request)s
        FROM tool_versions WHERE name = %(name)s
        RETURNING id, number, created_at, definition
        """,
        name=name,
        definition=definition.model_dump_json(),
        request=request,
    )
    await tx.upsert("tools", "tenant_id, name", name=name, number=stored.number)
    detail: dict[str, object] = {"effect_class": definition.effect_class}
    if latest:
        # Only the fields' names, since an address may be a credential.
        detail["changed"] = " ".join(it for it in fields if fields[it] != latest.definition.get(it))
    await auth.audit("tool.registered", stored.id, **detail)
    return stored.version()


async def rename(auth: AuthorizedTransaction, name: str, to: str, reserved: Collection[str]) -> ToolVersion:
    """Moves a tool's definition to a free name. Its earlier versions stay under the old one."""
    auth.authorize(Action.CONFIGURE)
    await _lock(auth.tx)
    definition = changes.renamed((await get(auth.tx, name)).definition, to)
    if to in reserved or await current(auth.tx, [to]):
        raise Conflict(f"There is a tool named {to!r} already. Choose another name.")
    await auth.tx.run("DELETE FROM tools WHERE name = %(name)s", name=name)
    stored = await _store(auth, definition, None, name)
    await auth.audit("tool.renamed", stored.id, was=name)
    return stored


async def follow_secret(auth: AuthorizedTransaction, name: str, to: str) -> None:
    """Gives each tool that refers to a renamed secret a version with its new name."""
    auth.authorize(Action.CONFIGURE)
    await _lock(auth.tx)
    for tool in await current(auth.tx):
        # A deleted secret leaves its name in its tools.
        if to in tool.definition.secrets:
            raise Conflict(
                f"The tool {tool.definition.name!r} refers to a secret named {to!r}, and would be given"
                " this one. Choose another name."
            )
        if name in tool.definition.secrets:
            await _store(auth, changes.with_secret_renamed(tool.definition, name, to), None)


async def remove(auth: AuthorizedTransaction, name: str) -> None:
    """Removes a tool. Its versions stay for the record, and none can be called again."""
    auth.authorize(Action.CONFIGURE)
    await _lock(auth.tx)
    tool = await get(auth.tx, check_name("tool", name))
    await auth.tx.run("DELETE FROM tools WHERE name = %(name)s", name=name)
    await auth.audit("tool.removed", tool.id)


async def definitions(auth: AuthorizedTransaction) -> list[ToolVersion]:
    """Lists the current version of each registered tool, by name, for administrators."""
    auth.authorize(Action.CONFIGURE)
    return sorted(await current(auth.tx), key=lambda tool: tool.definition.name)


async def history(auth: AuthorizedTransaction, name: str, paging: PageRequest) -> Page[ToolVersion]:
    """Lists a tool's versions, oldest first. Only for administrators, since a URL may be a credential."""
    auth.authorize(Action.CONFIGURE)
    rows = await auth.tx.rows(
        _Row,
        f"{_VERSIONS} WHERE name = %(name)s AND lpad(number::text, 9, '0') > %(after)s"
        " ORDER BY number LIMIT %(limit)s",
        name=check_name("tool", name),
        **paging.params,
    )
    if not rows and not paging.after:
        raise missing(name)
    return paging.page([row.version() for row in rows], lambda tool: tool.version.zfill(9))


async def current(tx: Transaction, names: Sequence[str] | None = None) -> list[ToolVersion]:
    rows = await tx.rows(
        _Row,
        f"{_CURRENT} WHERE %(all)s OR name = ANY(%(names)s)",
        all=names is None,
        names=[name for name in names or () if name.isascii() and name.isprintable()],
    )
    return [row.version() for row in rows]


async def get(tx: Transaction, name: str) -> ToolVersion:
    """Returns the tool's current version."""
    if found := await current(tx, [name]):
        return found[0]
    raise missing(name)


async def exact(tx: Transaction, name: str, version: str) -> ToolVersion:
    """Returns this version of a tool, even if the tool has since been changed or removed."""
    if version == _FIXED and (tool := fixed(name)):
        return tool
    row = await tx.one(
        _Row, f"{_VERSIONS} WHERE (name, number) = (%(name)s, %(n)s)", name=name, n=int(version)
    )
    return row.version()


async def is_current(tx: Transaction, name: str, version: str) -> bool:
    """Returns whether this is the tool's current version, and locks it until the transaction ends."""
    return version == _FIXED or (
        str(await tx.value("SELECT number FROM tools WHERE name = %(name)s FOR SHARE", name=name)) == version
    )
