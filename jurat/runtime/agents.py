"""Saved agents: named graphs in a space, with immutable versions."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from jurat.infra.database import Transaction
from jurat.infra.errors import Conflict, NotFound, check_replaces
from jurat.infra.ids import SpaceId
from jurat.infra.names import check_name
from jurat.infra.pagination import Page, PageRequest
from jurat.security import Action, AuthorizedQueries, AuthorizedTransaction
from jurat.tenancy import spaces

_AGENTS = """
    SELECT a.id, a.name, a.space_id, s.name AS space, v.version, v.graph, v.created_at
    FROM agents a JOIN spaces s ON s.id = a.space_id JOIN agent_versions v ON v.agent_id = a.id
"""


@dataclass(frozen=True)
class Agent:
    id: UUID
    name: str
    space_id: SpaceId
    space: str
    version: int
    graph: str
    created_at: datetime


async def open_agent(
    auth: AuthorizedQueries, name: str, version: int | None = None, action: Action = Action.READ
) -> Agent:
    found = await auth.tx.first(
        Agent,
        _AGENTS + "WHERE a.name = %(name)s AND v.version = coalesce(%(version)s, a.version)",
        name=check_name("agent", name),
        version=version,
    )
    which = "agent" if version is None else f"version {version} of an agent"
    absent = f"There is no {which} named {name!r}."
    if found is None:
        raise NotFound(absent)
    auth.authorize(action, found.space_id, absent=absent)
    return found


async def lock(tx: Transaction, *names: str) -> None:
    """Serializes the changes to agents of these names, which may have no row to lock yet."""
    for name in sorted(names):
        sql = "SELECT pg_advisory_xact_lock(hashtextextended(current_tenant() || %(name)s, 1))"
        await tx.run(sql, name=check_name("agent", name))


async def save(
    auth: AuthorizedTransaction, name: str, graph: str, space: str | None, replaces: int | None = None
) -> Agent:
    """Saves an agent. An unchanged graph makes no new version, and a different `space` moves the agent."""
    tx, name = auth.tx, check_name("agent", name)
    await lock(tx, name)
    is_new = not await tx.value("SELECT true FROM agents WHERE name = %(name)s", name=name)
    current = None if is_new else await open_agent(auth, name, action=Action.WRITE)
    target = await spaces.authorize_space(
        auth, space or (current.space if current else spaces.EVERYONE), Action.WRITE
    )
    if current and target != current.space_id:
        auth.authorize(Action.CONFIGURE, current.space_id)
    if not (current and current.graph == graph):
        check_replaces(replaces, current.version if current else 0)
    version = 1 if current is None else current.version + (current.graph != graph)
    agent = await tx.upsert(
        "agents", "tenant_id, name", returning="id", name=name, space_id=target, version=version
    )
    await tx.insert("agent_versions", on_conflict="DO NOTHING", agent_id=agent, version=version, graph=graph)
    await auth.audit("agent.saved", agent, version=version, space=target)
    return await open_agent(auth, name)


async def rename(auth: AuthorizedTransaction, name: str, to: str) -> Agent:
    """Renames an agent, with all its versions. Its earlier runs keep the name that it had then."""
    await lock(auth.tx, name, to)
    found = await open_agent(auth, name, action=Action.WRITE)
    if to == name:
        return found
    if await auth.tx.value("SELECT true FROM agents WHERE name = %(to)s", to=to):
        raise Conflict(f"There is an agent named {to!r} already. Choose another name.")
    await auth.tx.run("UPDATE agents SET name = %(to)s WHERE id = %(id)s", to=to, id=found.id)
    await auth.audit("agent.renamed", found.id, was=name)
    return await open_agent(auth, to)


async def holding(tx: Transaction, text: str) -> list[str]:
    """Names the agents, in any space, whose latest graph holds this text."""
    sql = f"SELECT name FROM ({_AGENTS} WHERE v.version = a.version) a WHERE strpos(graph, %(text)s) > 0"
    return await tx.values(sql, text=text)


async def listed(auth: AuthorizedTransaction, paging: PageRequest) -> Page[Agent]:
    rows = await auth.tx.rows(
        Agent,
        _AGENTS + "WHERE v.version = a.version AND s.id = ANY(%(visible)s) AND a.name > %(after)s"
        " ORDER BY a.name LIMIT %(limit)s",
        visible=auth.visible_spaces,
        **paging.params,
    )
    return paging.page(rows, lambda agent: agent.name)


async def delete(auth: AuthorizedTransaction, name: str) -> None:
    """Deletes an agent. Its runs go on, since each has its own copy of the graph."""
    found = await open_agent(auth, name, action=Action.WRITE)
    await auth.tx.run("DELETE FROM agents WHERE id = %(id)s", id=found.id)
    await auth.audit("agent.deleted", found.id, name=name)
