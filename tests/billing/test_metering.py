import asyncio
import threading

import pytest

from jurat.billing import ledger, prices
from jurat.billing.jobs import billing_jobs
from jurat.billing.metering import NoCredit, OverBudget
from jurat.infra.job_runner import JobRunner
from jurat.models.chat import ModelsDown
from jurat.models.chat.providers import Registry
from jurat.models.chat.specs import ProviderSpec
from tests.support.scripted_models import Fail, Say

pytestmark = pytest.mark.anyio


async def price(books, prompt, completion):
    """In credits a token."""
    async with books.tenant.database.system() as system:
        await prices.set_price(
            system, "sold", prices.TokenRates(prompt=prompt * 10**6, completion=completion * 10**6)
        )


@pytest.fixture
async def sold(tenant, books):
    server = tenant.serve()
    async with tenant.database.system() as system:
        await Registry(system, tenant.keyring, None).put(ProviderSpec(**server.spec("sold")))
    await price(books, 0, 1)
    await books.configure(enforced=True)
    await books.grant(100)
    return server


async def test_of_ten_calls_at_30_on_a_balance_of_100_three_run(tenant, books, sold):
    sold.script = lambda _: Say("Yes", usage=(7, 30))
    ends = await asyncio.gather(*(tenant.ask(max_tokens=30) for _ in range(10)), return_exceptions=True)
    assert sum(isinstance(it, NoCredit) for it in ends) == 7 and len(sold.requests) == 3
    assert ((wallet := await books.wallet()).balance, wallet.reserved) == (10, 0)


async def test_a_client_that_stops_early_pays_once_for_an_estimate_and_holds_nothing(tenant, books, sold):
    sold.script, heard = lambda _: Say("one " * 100, die_after=20, death="hang"), asyncio.Queue()
    asking = asyncio.create_task(tenant.ask(max_tokens=100, on_event=heard.put_nowait))
    for _ in range(19):
        await heard.get()
    assert (await books.wallet()).reserved == 100
    asking.cancel()
    await asyncio.wait([asking])
    ((_, outcome, _, completion, estimated),) = await tenant.attempts()
    assert (outcome, estimated) == ("CANCELLED", True) and 15 <= completion <= 30
    assert (
        await books.entries() == [("grant", 100), ("spend", -completion)]
        and not (await books.wallet()).reserved
    )


async def test_an_attempt_keeps_its_price_and_a_refusal_or_an_overshoot_takes_no_more_than_there_is(
    tenant, books, sold
):
    begun, go_on = threading.Event(), threading.Event()
    sold.script = lambda _: (begun.set(), go_on.wait(), Say("Yes", usage=(0, 10)))[2]
    asking = asyncio.create_task(tenant.ask(max_tokens=10))
    await asyncio.to_thread(begun.wait)
    await price(books, 2, 2)
    go_on.set()
    await asking
    sold.script = lambda _: Fail()
    with pytest.raises(ModelsDown):
        await tenant.ask(max_tokens=10)
    sold.script = lambda _: Say("Yes", usage=(5000, 1))
    await tenant.ask(max_tokens=10)
    assert await books.entries() == [("grant", 100), ("spend", -10), ("spend", -90)]
    assert await tenant.values("SELECT price_version FROM model_attempts ORDER BY started_at") == [1, 2, 2]
    with pytest.raises(NoCredit):
        await tenant.gateway.preflight(books.id)


async def test_a_cancel_at_any_moment_leaves_no_reservation(tenant, books, sold):
    # Under load the sweep below can step over the whole request, so one cancel is placed inside it.
    script, sold.script = sold.script, lambda _: Say("Late", delay=60)
    asking = asyncio.create_task(tenant.ask(max_tokens=1))
    while not (sold.requests or asking.done()):  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    asking.cancel()
    await asyncio.wait([asking])
    sold.script = script
    ticks, is_answered = 0, False
    while not is_answered:
        asking = asyncio.create_task(tenant.ask(max_tokens=1))
        for _ in range(ticks):
            await asyncio.sleep(0)
        asking.cancel()
        await asyncio.wait([asking])
        ticks, is_answered = ticks + 6 + ticks // 8, not asking.cancelled()
    await tenant.gateway._attempts.finish()
    assert not (await books.wallet()).reserved and "CANCELLED" in str(await tenant.attempts())


async def test_a_budget_stops_spending_until_the_next_month(tenant, books, sold):
    async with tenant.auth() as auth:
        await ledger.set_budget(auth, 5)
    await tenant.ask(max_tokens=3)
    with pytest.raises(OverBudget, match="budget has 2 left"):
        await tenant.ask(max_tokens=3)
    books.sql("UPDATE wallets SET month = month - 31")
    await tenant.ask(max_tokens=3)
    assert (await books.wallet()).spent_this_month == 3


async def test_nothing_is_charged_for_a_tenants_own_model_or_while_enforcement_is_off(tenant, books, sold):
    await books.configure(enforced=False)
    await tenant.ask()
    await books.configure(enforced=True)
    await tenant.add(lambda _: "Mine", name="sold")
    await tenant.ask()
    assert await tenant.values("SELECT cost FROM model_attempts ORDER BY started_at") == [3, 0]
    assert await books.entries() == [("grant", 100)]


async def test_a_reservation_that_seems_lost_is_charged_its_prompt_and_corrected_if_it_returns(
    tenant, books, sold
):
    await price(books, 1, 1)
    go_on = threading.Event()
    begun = threading.Event()
    sold.script = lambda _: (begun.set(), go_on.wait(), Say("Yes", usage=(20, 5)))[2]
    asking = asyncio.create_task(tenant.ask(max_tokens=10))
    await asyncio.to_thread(begun.wait)
    books.sql(
        "UPDATE reservations SET due_at = now(); UPDATE jobs SET due_at = now() WHERE kind = 'reservations'"
    )
    await JobRunner(tenant.database, billing_jobs(tenant.database)).drain()
    ((_, _, prompt, _, _),) = await tenant.attempts()
    assert ((wallet := await books.wallet()).balance, wallet.reserved) == (100 - prompt, 0)
    go_on.set()
    await asking
    assert (await books.wallet()).balance == 75


async def test_a_locked_wallet_holds_up_only_its_own_tenants_calls(tenant, books, sold, new_tenant):
    sold.script, other = lambda _: Say("Yes", usage=(0, 10)), await new_tenant()
    async with other.database.tenant(other_id := other.principal.tenant_id) as tx:
        await ledger.grant(tx, other_id, None, ledger.CreditGrant(credits=25, reason="Test"), None)
    async with books.tx() as tx:
        await ledger.lock(tx)
        held_up = asyncio.create_task(tenant.ask(max_tokens=10))
        await other.ask(max_tokens=10)
        assert len(sold.requests) == 1 and not held_up.done()
    await held_up
    assert await books.entries() == [("grant", 100), ("spend", -10)]
    assert await other.values("SELECT balance FROM wallets") == [15]


async def test_tenants_that_share_a_commit_spend_only_their_own_credit(tenant, books, sold, new_tenant):
    sold.script, other = lambda _: Say("Yes", usage=(0, 30)), await new_tenant()
    async with other.database.tenant(other_id := other.principal.tenant_id) as tx:
        await ledger.grant(tx, other_id, None, ledger.CreditGrant(credits=40, reason="Test"), None)
    calls = [it.ask(max_tokens=30) for _ in range(4) for it in (tenant, other)]
    refused = [isinstance(it, NoCredit) for it in await asyncio.gather(*calls, return_exceptions=True)]
    assert (sum(refused[::2]), sum(refused[1::2])) == (1, 3)
    assert (await books.wallet()).balance == 10 and await other.values("SELECT balance FROM wallets") == [10]
    assert (len(await tenant.attempts()), len(await other.attempts())) == (3, 1)
