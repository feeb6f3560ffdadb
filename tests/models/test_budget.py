import asyncio

import pytest

from jurat.models.chat import BudgetSpent, ModelsDown, TokenBudget
from tests.support.scripted_models import Fail, Say

pytestmark = pytest.mark.anyio


async def test_parallel_calls_wait_for_each_others_reservations_and_never_pass_the_limit(tenant):
    server = await tenant.add(lambda body: Say("One two three", usage=(7, 3)))
    budget = TokenBudget(125)
    results = await asyncio.gather(*(tenant.ask(budget=budget) for _ in range(15)), return_exceptions=True)
    assert sum(isinstance(result, BudgetSpent) for result in results) == 3
    assert (budget.spent, len(server.requests)) == (120, 12)
    assert [body["max_tokens"] for body in server.requests] == list(range(118, 0, -10))


async def test_calls_that_fit_together_run_together():
    budget = TokenBudget(100)
    held = [await budget.reserve(10, 30), await budget.reserve(10, 30)]
    third = asyncio.create_task(budget.reserve(10, 30))
    await asyncio.sleep(0)
    assert not third.done()
    budget.settle(held[0], 15)
    assert (await third).completion_tokens == 30


@pytest.mark.parametrize("heeds", [True, False])
async def test_a_reply_stops_at_the_budget_even_if_the_provider_would_go_on(tenant, heeds):
    await tenant.add(lambda body: Say("word " * 500, usage=(7, 500), heeds_max_tokens=heeds))
    budget, events = TokenBudget(100, spent=60), []
    with pytest.raises(BudgetSpent, match="100 of its budget of 100"):
        await tenant.ask(budget=budget, on_event=events.append)
    assert len(events) == 33


async def test_a_failed_or_cancelled_call_gives_its_reservation_back(tenant):
    server, budget = await tenant.add(lambda body: Fail()), TokenBudget(100)
    with pytest.raises(ModelsDown):
        await tenant.ask(budget=budget)
    server.script, began = lambda body: Say("Well then", die_after=1, death="hang"), asyncio.Event()
    call = asyncio.create_task(tenant.ask(budget=budget, on_event=lambda _: began.set()))
    await began.wait()
    call.cancel()
    await asyncio.wait([call])
    assert (await asyncio.wait_for(budget.reserve(1, 1000), 1)).total == 100 - budget.spent == 91
