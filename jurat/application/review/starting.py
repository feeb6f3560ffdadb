"""Starts a matter's review or report as a run."""

from functools import cache
from typing import Literal

import configs
from jurat.application.review.dispatching import Start
from jurat.application.review.relating import Relating
from jurat.application.running import RunRequest
from jurat.application.screening import Screening
from jurat.infra.ids import RunId
from jurat.security import Action, Principal

TOKEN_BUDGET = 20_000_000


@cache
def _graph(name: str) -> str:
    return (configs.FOLDER / "agents" / f"{name}.yaml").read_text(encoding="utf-8")


class Starting:
    def __init__(self, relating: Relating, screening: Screening, start: Start) -> None:
        self._relating = relating
        self._screening = screening
        self._start = start

    async def start(
        self,
        principal: Principal,
        agent: Literal["review", "report"],
        name: str,
        key: str | None,
        *,
        brief: str = "",
        token_budget: int = TOKEN_BUDGET,
    ) -> RunId:
        matter = await self._relating.settle(principal, name, action=Action.WRITE)
        if matter.terms.provider in ("auto", "chat"):
            await self._screening.admit(principal, "matter", brief)
        given = {"matter": name} | ({"brief": brief} if brief else {})
        request = RunRequest(
            graph=_graph(agent), input=given, token_budget=token_budget, reference=f"{agent}: {name}"
        )
        return await self._start(principal, request, key)
