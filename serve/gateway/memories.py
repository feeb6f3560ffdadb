"""The caller's long-term memories."""

from uuid import UUID, uuid4

from fastapi import APIRouter

from jurat.infra.errors import Conflict, NotFound
from jurat.infra.names import check_name
from jurat.infra.pagination import Page
from jurat.memory import facts, sessions, summaries
from jurat.memory.facts import BY_HAND, NewFact, RememberedFact
from jurat.memory.summaries import Summary
from serve.gateway.requests import Paged, Reading, Writing, keyed_router


def routes() -> APIRouter:
    router = keyed_router("memory")

    @router.get("/memories")
    async def list_memories(auth: Reading, paging: Paged) -> Page[RememberedFact]:
        return await facts.listed(auth, paging)

    @router.post("/memories", status_code=201)
    async def add_memory(auth: Writing, body: NewFact) -> RememberedFact:
        return await facts.add(auth, uuid4(), body, BY_HAND)

    @router.put("/memories/{memory}")
    async def edit_memory(auth: Writing, memory: UUID, body: NewFact) -> RememberedFact:
        await sessions.leave_unconsolidated(auth)
        if not await facts.revise(auth, await facts.get(auth, memory), body, BY_HAND):
            raise Conflict("This memory has just changed. Look at it again.")
        return await facts.get(auth, memory)

    @router.delete("/memories/{memory}", status_code=204)
    async def delete_memory(auth: Writing, memory: UUID) -> None:
        await sessions.leave_unconsolidated(auth)
        while not await facts.forget(auth, await facts.get(auth, memory)):
            continue

    @router.delete("/memories", status_code=204)
    async def delete_all_memories(auth: Writing) -> None:
        await sessions.leave_unconsolidated(auth)
        await facts.forget(auth, None)

    @router.get("/sessions/{name}/summary")
    async def read_summary(auth: Reading, name: str) -> Summary:
        session = sessions.id_of(auth.principal.user_id, check_name("session", name))
        if found := await summaries.stored(auth, session):
            return found
        raise NotFound(f"You have no session named {name!r} with a summary.")

    return router
