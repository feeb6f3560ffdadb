"""`map`: a graph for each item, a bounded number at a time."""

import asyncio
from typing import Any

from jurat.infra.errors import InvalidInput, JuratError
from jurat.runtime.context import Result, Stopped, Work, all_of
from jurat.runtime.graphs import MapNode
from jurat.runtime.states import RunStatus

MAX_ITEMS = 10_000


class ItemsFailed(JuratError):
    code = "items-failed"


async def map_items(node: MapNode, work: Work) -> Result:
    items, plan = work.rendered("items"), work.step.inner[""]
    if not isinstance(items, list) or len(items) > MAX_ITEMS:
        raise InvalidInput(f"`items` must be a list of at most {MAX_ITEMS:,}, such as {{{{ input.files }}}}.")
    around = {
        name: work.scope[name] for name in (plan.outer_names | {"input", "document"}) & work.scope.keys()
    }
    slots = asyncio.Semaphore(node.concurrency)
    stopped: dict[int, Stopped] = {}

    async def one(index: int, item: Any) -> Any:
        # An item that waits for a person gives up its slot.
        async with slots:
            try:
                return await work.walk(
                    plan, f"{work.position}/{index}/", {**around, "item": item, "index": index}
                )
            except Stopped as stop:
                stopped[index] = stop
                return None

    results = await all_of(one(index, item) for index, item in enumerate(items))
    failed = [{"index": index, "error": stop.error} for index, stop in sorted(stopped.items()) if stop.error]
    if len(failed) > node.max_failures:
        indexes = ", ".join(str(failure["index"]) for failure in failed[:50])
        raise ItemsFailed(
            f"{len(failed)} of {len(items)} items failed, by index: {indexes}. {failed[0]['error']}"
        )
    abstained = sorted(index for index, stop in stopped.items() if stop.status is RunStatus.ABSTAINED)
    return Result({"results": results, "failed": failed, "abstained": abstained})
