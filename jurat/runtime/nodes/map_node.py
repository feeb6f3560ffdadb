"""`map`: a graph for each item, a bounded number at a time."""

import asyncio
from typing import Any

from jurat.infra.errors import InvalidInput, JuratError
from jurat.runtime.context import StepContext, StepResult, Stopped, all_of
from jurat.runtime.graphs import MapNode
from jurat.runtime.inbox import Waiting
from jurat.runtime.states import RunStatus

MAX_ITEMS = 10_000


class ItemsFailed(JuratError):
    code = "items-failed"


async def map_items(node: MapNode, ctx: StepContext) -> StepResult:
    items, plan = ctx.rendered("items"), ctx.step.inner[""]
    if not isinstance(items, list) or len(items) > MAX_ITEMS:
        raise InvalidInput(f"`items` must be a list of at most {MAX_ITEMS:,}, such as {{{{ input.files }}}}.")
    around = {name: ctx.scope[name] for name in (plan.outer_names | {"input", "document"}) & ctx.scope.keys()}
    results: list[Any] = [None] * len(items)
    stopped: dict[int, Stopped] = {}
    waits: list[str] = []
    queue = enumerate(items)

    async def take_items() -> None:
        for index, item in queue:
            position = f"{ctx.position}/{index}"
            try:
                results[index] = await ctx.walk(
                    plan, f"{position}/", {**around, "item": item, "index": index}
                )
            except Waiting as waiting:
                waits.extend(waiting.reasons)
            except Stopped as stop:
                stopped[index] = Stopped(
                    stop.status, stop.error and stop.error + ctx.run.written_under(position)
                )
            # Items that the journal has need no commit, and would otherwise never yield.
            await asyncio.sleep(0)

    await all_of(take_items() for _ in range(min(node.concurrency, len(items))))
    if waits:
        raise Waiting(waits)
    failed = [{"index": index, "error": stop.error} for index, stop in sorted(stopped.items()) if stop.error]
    if len(failed) > node.max_failures:
        indexes = ", ".join(str(failure["index"]) for failure in failed[:50])
        raise ItemsFailed(
            f"{len(failed)} of {len(items)} items failed, by index: {indexes}. {failed[0]['error']}"
        )
    abstained = sorted(index for index, stop in stopped.items() if stop.status is RunStatus.ABSTAINED)
    return StepResult({"results": results, "failed": failed, "abstained": abstained})
