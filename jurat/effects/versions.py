"""A tenant's registered tools. A version never changes; registering a name again makes the next one."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from jurat.effects import secrets, templates
from jurat.effects.classes import EffectClass, RetrySafety
from jurat.effects.definitions import HttpDefinition
from jurat.infra.database import Transaction
from jurat.infra.errors import Conflict, InvalidInput, NotFound
from jurat.infra.names import check_name
from jurat.infra.paging import Page, Window
from jurat.security import Acting, Action

MAX_TOOLS = 1000
_VERSIONS = "SELECT v.id, v.number, v.created_at, v.definition FROM tool_versions v"
_CURRENT = f"{_VERSIONS} JOIN tools USING (tenant_id, name, number)"


class ToolVersion(HttpDefinition, frozen=True):
    id: UUID
    version: str
    created_at: datetime

    @property
    def secrets(self) -> set[str]:
        return secrets_of(self)


@dataclass(frozen=True)
class _Row:
    id: UUID
    number: int
    created_at: datetime
    definition: dict[str, Any]

    def version(self) -> ToolVersion:
        """Not validated again: that is slow, and a stricter release must not break a stored version."""
        fields: dict[str, Any] = self.definition | {
            "effect_class": EffectClass(self.definition["effect_class"]),
            "retry_safety": RetrySafety(self.definition["retry_safety"]),
        }
        return ToolVersion.model_construct(
            **fields, id=self.id, version=str(self.number), created_at=self.created_at
        )


def secrets_of(definition: HttpDefinition) -> set[str]:
    return {name for template in definition.headers.values() for name in templates.secrets_in(template)}


def missing(name: str) -> NotFound:
    return NotFound(f"There is no tool named {name[:100]!r}. GET /v1/tools lists them.")


async def register(
    acting: Acting, definition: HttpDefinition, reserved: Collection[str], idempotency_key: str | None = None
) -> ToolVersion:
    """The current definition again gives the current version."""
    acting.authorize(Action.CONFIGURE)
    tx, name = acting.tx, definition.name
    if name in reserved:
        raise Conflict(f"{name!r} is the name of a built-in tool. Choose another.")
    if absent := secrets_of(definition) - await secrets.existing(tx, secrets_of(definition)):
        raise InvalidInput(f"There is no secret named {min(absent)!r}. PUT /v1/secrets/NAME stores one.")
    # Two registrations would otherwise take the same number.
    await tx.run("SELECT pg_advisory_xact_lock(hashtextextended('tools ' || current_tenant(), 0))")
    request = hashlib.sha256(idempotency_key.encode()).digest() if idempotency_key else None
    given = definition.model_dump(mode="json")
    if earlier := await tx.first(_Row, f"{_VERSIONS} WHERE request = %(request)s", request=request):
        if earlier.definition != given:
            raise InvalidInput("This Idempotency-Key was used for another definition. Choose a new one.")
        return earlier.version()
    latest = await tx.first(_Row, f"{_CURRENT} WHERE name = %(name)s", name=name)
    if latest and latest.definition == given:
        return latest.version()
    if latest is None and await tx.value("SELECT count(*) FROM tools") >= MAX_TOOLS:
        raise Conflict(f"A tenant may have at most {MAX_TOOLS} tools. Delete one first.")
    made = await tx.one(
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
    await tx.run(
        "INSERT INTO tools (name, number, oldest) VALUES (%(name)s, %(number)s, %(number)s)"
        " ON CONFLICT (tenant_id, name) DO UPDATE SET number = excluded.number",
        name=name,
        number=made.number,
    )
    await acting.audit("tool.registered", made.id, effect_class=definition.effect_class)
    return made.version()


async def remove(acting: Acting, name: str) -> None:
    """Its versions stay for the record, and none can be called again."""
    acting.authorize(Action.CONFIGURE)
    found = await current(acting.tx, [check_name("tool", name)])
    if not found:
        raise missing(name)
    await acting.tx.run("DELETE FROM tools WHERE name = %(name)s", name=name)
    await acting.audit("tool.removed", found[0].id)


async def history(acting: Acting, name: str, window: Window) -> Page[ToolVersion]:
    """Oldest first. Only for administrators, since an address may itself be a credential."""
    acting.authorize(Action.CONFIGURE)
    rows = await acting.tx.rows(
        _Row,
        f"{_VERSIONS} WHERE name = %(name)s AND lpad(number::text, 9, '0') > %(after)s"
        " ORDER BY number LIMIT %(limit)s",
        name=check_name("tool", name),
        **window.params,
    )
    if not rows and not window.after:
        raise missing(name)
    return window.page([row.version() for row in rows], lambda it: it.version.zfill(9))


async def current(tx: Transaction, names: Sequence[str] | None = None) -> list[ToolVersion]:
    rows = await tx.rows(
        _Row,
        f"{_CURRENT} WHERE %(all)s OR name = ANY(%(names)s)",
        all=names is None,
        names=[name for name in names or () if name.isascii() and name.isprintable()],
    )
    return [row.version() for row in rows]


async def superseded(tx: Transaction, name: str, version: str) -> ToolVersion:
    row = await tx.first(
        _Row,
        f"{_VERSIONS} JOIN tools t USING (tenant_id, name)"
        " WHERE name = %(name)s AND v.number >= t.oldest AND v.number::text = %(version)s",
        name=name,
        version=version,
    )
    if row is None:
        raise NotFound(f"The tool {name!r} has no version {version!r}.")
    return row.version()
