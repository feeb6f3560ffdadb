"""The caller's long-term memories."""

from uuid import UUID, uuid4

from fastapi import APIRouter

from jurat.infra.errors import Conflict, NotFound
from jurat.infra.names import check_name
from jurat.infra.pagination import Page
from jurat.memory import facts, sessions, summaries
from jurat.memory.facts import BY_HAND, NewFact, RememberedFact
from jurat.memory.summaries import Summary
from jurat.tenancy import AccessControl
from serve.gateway.requests import Caller, Paged, keyed_router


def routes(access: AccessControl) -> APIRouter:
    router = keyed_router("memory")

    @router.get("/memories")
    async def list_memories(caller: Caller, window: Paged) -> Page[RememberedFact]:
        async with access.reading(caller) as auth:
            return await facts.listed(auth, window)

    @router.post("/memories", status_code=201)
    async def add_memory(caller: Caller, body: NewFact) -> RememberedFact:
        async with access.writing(caller) as auth:
            return await facts.add(auth, uuid4(), body, BY_HAND)

    @router.put("/memories/{memory}")
    async def edit_memory(caller: Caller, memory: UUID, body: NewFact) -> RememberedFact:
        async with access.writing(caller) as auth:
            await sessions.leave_unconsolidated(auth)
            if not await facts.revise(auth, await facts.get(auth, memory), body, BY_HAND):
                raise Conflict("This memory has just changed. Look at it again.")
            return await facts.get(auth, memory)

    @router.delete("/memories/{memory}", status_code=204)
    async def delete_memory(caller: Caller, memory: UUID) -> None:
        async with access.writing(caller) as auth:
            await sessions.leave_unconsolidated(auth)
            while not await facts.forget(auth, await facts.get(auth, memory)):
                continue

    @router.delete("/memories", status_code=204)
    async def delete_all_memories(caller: Caller) -> None:
        async with access.writing(caller) as auth:
            await sessions.leave_unconsolidated(auth)
            await facts.forget(auth, None)

    @router.get("/sessions/{name}/summary")
    async def read_summary(caller: Caller, name: str) -> Summary:
        async with access.reading(caller) as auth:
            if found := await summaries.stored(
                auth, sessions.id_of(caller.user_id, check_name("session", name))
            ):
                return found
        raise NotFound(f"You have no session named {name!r} with a summary.")

    return router
