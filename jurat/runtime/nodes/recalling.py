"""The nodes that look things up: in the session's history, and in a collection."""

from typing import Any

from jurat.memory import Turn, sessions
from jurat.runtime.context import Result, Work
from jurat.runtime.graphs import MemoryNode, RetrieverNode
from jurat.runtime.library import Library, Retrieval, basis_of, recalling
from jurat.runtime.messages import message_of
from jurat.runtime.nodes.calls import ModelCalls, finish, finished
from jurat.runtime.plans import ABSTAINED
from jurat.runtime.templates import as_text
from jurat.tenancy import Gate


def messages_of(turns: list[Turn]) -> list[dict[str, str]]:
    return [
        message
        for turn in turns
        for message in (
            {"role": "user", "content": turn.question},
            {"role": "assistant", "content": turn.answer or f"(No reply: the turn ended as {turn.status}.)"},
        )
    ]


class Recalling:
    def __init__(self, gate: Gate, library: Library, models: ModelCalls) -> None:
        self._gate = gate
        self._library = library
        self._models = models

    async def memory(self, node: MemoryNode, work: Work) -> Result:
        if (session := work.run.session_id) is None:
            return Result(work.run.brief.history[-2 * node.turns :])
        async with self._gate.reading(await work.run.principal()) as acting:
            turns = await sessions.latest(acting, session, node.turns)
        recorded = {
            "versions": recalling(version for turn in turns for version in turn.read),
            "untrusted": any(turn.untrusted for turn in turns),
        }
        return Result(messages_of(turns), recorded=recorded)

    async def retriever(self, node: RetrieverNode, work: Work) -> Result:
        asked = Retrieval(
            as_text(work.rendered("collection")),
            as_text(work.rendered("query")) if node.query else message_of(work.scope["input"]),
            node.limit,
            {
                "documents": work.rendered("documents"),
                "filter": work.rendered("filter"),
                "require": node.require,
            },
        )
        if node.answer:
            reply = await self._answer(work, asked)
        else:
            reply = await self._library.search(await work.run.principal(), asked)
        recorded = basis_of(asked.collection, reply)
        return Result(reply, None if recorded["sources"] else ABSTAINED, recorded)

    async def _answer(self, work: Work, asked: Retrieval) -> Any:
        run, position = work.run, f"{work.position}/0"
        if done := finished(run, position):
            return await run.values.output_of(done)
        async with self._models.streaming(run, position) as listener:
            reply = await self._library.answer(await run.principal(), asked, await run.spender(), listener)
        await finish(run, position, reply, versions={"model:chat": reply["model"]} if reply["model"] else {})
        return reply
