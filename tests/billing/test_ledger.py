import asyncio
import uuid

import hypothesis
import psycopg
import pytest
from hypothesis import strategies as st
from hypothesis.stateful import (
    Bundle,
    RuleBasedStateMachine,
    consumes,
    invariant,
    rule,
    run_state_machine_as_test,
)

from jurat.billing import codes, ledger, metering, subscriptions
from jurat.billing.ledger import CreditGrant
from jurat.billing.metering import Charge, NoCredit, Reservation
from jurat.billing.offers import Offer
from jurat.infra.connections import database_of
from jurat.infra.errors import Conflict, InvalidInput
from jurat.tenancy import AccessControl, enrol

AMOUNTS = st.integers(0, 60)


def test_the_ledger_agrees_with_a_model_of_it_whatever_happens(stores):
    class Books(RuleBasedStateMachine):
        attempts = Bundle("attempts")

        def __init__(self):
            super().__init__()
            self.id = run(
                AccessControl(database).authenticate(run(enrol(database, uuid.uuid4().hex, None, None)))
            ).tenant_id
            self.balance, self.held, self.lost, self.grants = 0, {}, {}, {}

        def do(self, work):
            async def within():
                async with database.tenant(self.id) as tx:
                    return await work(tx)

            return run(within())

        def refused(self, error, work):
            with pytest.raises(error):
                self.do(work)

        @property
        def available(self):
            return self.balance - sum(amount for amount, _ in self.held.values())

        @rule(key=st.sampled_from("abcdef"), credits=st.integers(-30, 100))
        def grant(self, key, credits):
            def work(tx):
                return ledger.grant(tx, self.id, None, CreditGrant(credits=credits, reason="Why"), key)

            if self.grants.get(key, credits) != credits:
                self.refused(Conflict, work)
            elif key not in self.grants and self.available + credits < 0:
                self.refused(InvalidInput, work)
            else:
                self.do(work)
                self.balance += credits * (key not in self.grants)
                self.grants[key] = credits

        @rule(target=attempts, prompt=AMOUNTS, completion=AMOUNTS)
        def reserve(self, prompt, completion):
            id, amount = uuid.uuid4(), prompt + completion
            refusals = self.do(lambda tx: metering.apply(tx, [Reservation(self.id, id, amount, prompt, "")]))
            if amount > self.available:
                assert isinstance(refusals[id], NoCredit)
                return hypothesis.stateful.multiple()
            assert not refusals
            self.held[id] = amount, prompt
            return id

        @rule(target=attempts, ending=st.lists(consumes(attempts), max_size=3), data=st.data())
        def several_at_once(self, ending, data):
            changes = [Charge(self.id, id, data.draw(st.integers(0, 150)), "") for id in ending]
            changes += [
                Reservation(self.id, uuid.uuid4(), it, 0, "")
                for it in data.draw(st.lists(AMOUNTS, max_size=3))
            ]
            changes, reserved = data.draw(st.permutations(changes)), []
            refusals = self.do(lambda tx: metering.apply(tx, changes))
            for change in changes:
                if isinstance(change, Charge):
                    self.charge(change.attempt, change.cost)
                elif change.amount > self.available:
                    del refusals[change.attempt]
                else:
                    self.held[change.attempt] = change.amount, 0
                    reserved.append(change.attempt)
            assert not refusals
            return hypothesis.stateful.multiple(*reserved)

        @rule(id=attempts)
        def lose(self, id):
            self.do(lambda tx: tx.run("UPDATE reservations SET due_at = now() WHERE id = %(id)s", id=id))
            self.do(metering.settle_overdue_reservations)
            if id in self.held:
                self.lost[id] = self.held.pop(id)[1]
                self.balance -= self.lost[id]

        @rule(id=consumes(attempts), cost=st.integers(0, 150))
        def settle(self, id, cost):
            self.do(lambda tx: metering.apply(tx, [Charge(self.id, id, cost, "")]))
            self.charge(id, cost)

        def charge(self, id, cost):
            self.held.pop(id, None)
            self.balance -= min(cost - self.lost.get(id, 0), self.available)

        @invariant()
        def the_sum_is_the_balance_and_covers_what_is_reserved(self):
            wallet = self.do(ledger.wallet)
            total = self.do(lambda tx: tx.value("SELECT coalesce(sum(amount), 0) FROM ledger"))
            assert wallet.balance == total == self.balance and wallet.available == self.available >= 0

    with asyncio.Runner() as runner:
        run, database = runner.run, database_of(stores)
        run(database.open())
        quick = hypothesis.settings(max_examples=15, stateful_step_count=25, deadline=None, derandomize=True)
        run_state_machine_as_test(Books, settings=quick)
        run(database.close())


@pytest.mark.anyio
async def test_the_application_cannot_change_or_remove_an_entry(books):
    for statement in ("UPDATE ledger SET amount = 0", "DELETE FROM ledger"):
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            await books.tenant.values(statement)


@pytest.mark.anyio
async def test_a_code_is_redeemed_once_for_each_of_its_uses_however_it_is_typed(books, new_tenant):
    async with books.tenant.database.system() as system:
        (issued,) = await codes.issue(system, books.tenant.keyring, codes.Batch(credits=40, uses=2), None)

    async def redeem(tenant, typed):
        async with tenant.auth() as auth:
            redeemed = await codes.redeem(auth, typed)
        return redeemed.amount if redeemed.added else 0

    sloppy = f" {issued.code.replace('O', '0').lower().replace('-', '－')}\n"
    added = await asyncio.gather(redeem(books.tenant, issued.code), redeem(books.tenant, sloppy))
    assert sorted(added) == [0, 40]
    assert await books.entries() == [("code", 40)]
    others = await asyncio.gather(
        *[redeem(await new_tenant(), issued.code) for _ in range(3)], return_exceptions=True
    )
    assert sorted(type(it).__name__ for it in others) == ["Conflict", "Conflict", "int"]


@pytest.mark.anyio
async def test_a_subscription_grants_each_period_once_and_a_renewal_waits_for_it_to_expire(books):
    ids, plan = [uuid.uuid4(), uuid.uuid4()], Offer(credits=10, period_days=30, periods=3)

    async def after(days):
        shift = f"interval '{days} days'"
        books.sql(f"UPDATE subscriptions SET starts_at = starts_at - {shift}, due_at = due_at - {shift}")
        async with books.tx() as tx:
            for id in ids * 2:
                await subscriptions.start(tx, id, "team", plan)
            return (await ledger.wallet(tx)).balance, [it.state for it in await subscriptions.listed(tx)]

    assert await after(0) == await after(29) == (10, ["QUEUED", "ACTIVE"])
    assert await after(62) == (40, ["ACTIVE", "EXPIRED"])
    assert await after(400) == (60, ["EXPIRED", "EXPIRED"])
