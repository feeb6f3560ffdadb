"""The caller's long-term memories."""

from uuid import UUID, uuid4

from fastapi import APIRouter

from jurat.infra.errors import Conflict, NotFound
from jurat.infra.names import check_name
from jurat.infra.pagination import Page
from jurat.memory import facts, sessions, summaries
from jurat.memory.facts import BY_HAND, NewFact, RememberedFact
from jurat.memory.summaries import Summary
from jurat.tenancy import Gate
from serve.gateway.requests import Caller, Paged, keyed_router


def routes(gate: Gate) -> APIRouter:
    router = keyed_router("memory")

    @router.get("/memories")
    async def list_memories(caller: Caller, window: Paged) -> Page[RememberedFact]:
        async with gate.reading(caller) as acting:
            return await facts.listed(acting, window)

    @router.post("/memories", status_code=201)
    async def add_memory(caller: Caller, body: NewFact) -> RememberedFact:
        async with gate.writing(caller) as acting:
            return await facts.add(acting, uuid4(), body, BY_HAND)

    @router.put("/memories/{memory}")
    async def edit_memory(caller: Caller, memory: UUID, body: NewFact) -> RememberedFact:
        async with gate.writing(caller) as acting:
            await sessions.leave_unconsolidated(acting)
            if not await facts.revise(acting, await facts.get(acting, memory), body, BY_HAND):
                raise Conflict("This memory has just changed. Look at it again.")
            return await facts.get(acting, memory)

    @router.delete("/memories/{memory}", status_code=204)
    async def delete_memory(caller: Caller, memory: UUID) -> None:
        async with gate.writing(caller) as acting:
            await sessions.leave_unconsolidated(acting)
            while not await facts.forget(acting, await facts.get(acting, memory)):
                continue

    @router.delete("/memories", status_code=204)
    async def delete_all_memories(caller: Caller) -> None:
        async with gate.writing(caller) as acting:
            await sessions.leave_unconsolidated(acting)
            await facts.forget(acting, None)

    @router.get("/sessions/{name}/summary")
    async def read_summary(caller: Caller, name: str) -> Summary:
        async with gate.reading(caller) as acting:
            if found := await summaries.stored(
                acting, sessions.id_of(caller.user_id, check_name("session", name))
            ):
                return found
        raise NotFound(f"You have no session named {name!r} with a summary.")

    return router
