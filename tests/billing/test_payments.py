"""Each channel must pass all of these."""

import asyncio
from dataclasses import replace

import pytest

from jurat.billing import offers, orders, refunds, subscriptions
from jurat.billing.jobs import billing_jobs
from jurat.billing.offers import Offer
from jurat.billing.payment_channels import PaymentChannels, issue_refund
from jurat.billing.payments import Payments
from jurat.infra.errors import Conflict, Unauthenticated
from jurat.infra.job_runner import JobRunner
from tests.billing.wechat_pay import WeChatPayServer
from tests.support.counting_server import CountingServer, Reply
from tests.support.stripe_server import StripeServer

pytestmark = pytest.mark.anyio


class Shop:
    def __init__(self, books, name):
        self.books, self.name = books, name
        self.remote = StripeServer() if name == "stripe" else WeChatPayServer()
        self.server = CountingServer(self.answer)
        self.payment_channels = PaymentChannels(books.tenant.database, books.tenant.keyring)
        self.payments = Payments(books.tenant.database, self.payment_channels)

    def answer(self, request):
        return Reply(*self.remote.answer(request.method, request.target, request.headers, request.body))

    async def buy(self, price=1000, **terms):
        currency = (await self.payment_channels.channel(self.name)).currency
        async with self.books.tenant.database.system() as system:
            await offers.save(system, "pack", Offer(credits=500, prices={currency: price}, **terms))
        async with self.books.tenant.auth() as auth:
            self.id = (await orders.place(auth, "pack", self.name, currency, None)).id
        await self.payments.advance("orders", self.books.id, self.id)
        return await self.order()

    async def order(self):
        async with self.books.tx() as tx:
            return await orders.get(tx, self.id)

    async def tell(self, subject, **options):
        await self.payment_channels.handle_callback(self.name, *self.remote.callback(subject, **options))

    async def paid(self, **terms):
        await self.tell(self.remote.pay((await self.buy(**terms)).remote_id))

    async def refund(self, amount=None, key=None):
        asked = refunds.RefundRequest(amount=amount, reason="Asked")
        return await issue_refund(self.books.tenant.database, self.payments, None, self.id, asked, key)

    async def sweep(self, hours_later=0):
        for table in ("orders", "refunds"):
            self.books.sql(
                f"UPDATE {table} SET due_at = now(), created_at = created_at - interval '{hours_later} hours'"
                f" WHERE state = 'PENDING' AND tenant_id = '{self.books.id}'"
            )
        self.books.sql(f"UPDATE jobs SET due_at = now() WHERE tenant_id = '{self.books.id}'")
        database = self.books.tenant.database
        kinds = [*self.payments.jobs, *billing_jobs(database)]
        await asyncio.gather(JobRunner(database, kinds).drain(), JobRunner(database, kinds).drain())

    async def refunds(self):
        async with self.books.tx() as tx:
            return [(it.state, it.effect) for it in await refunds.of_order(tx, self.id)]

    def refund_as(self, *, succeeded):
        words = {"stripe": ("failed", "succeeded"), "wechat": ("CLOSED", "SUCCESS")}[self.name]
        return self.remote.refunds[-1] | {"status": words[succeeded]}


@pytest.fixture(params=["stripe", "wechat"])
async def shop(request, books):
    made = Shop(books, request.param)
    await books.configure(**{made.name: made.remote.settings(made.server.url)})
    with made.server:
        yield made
    await made.payment_channels.close()


async def test_a_payment_is_credited_once_however_often_and_late_it_is_told(shop, books):
    order = await shop.buy()
    await shop.sweep()
    assert order.url and (await shop.order()).state == "PENDING"
    await shop.sweep(hours_later=31 * 24)
    assert (await shop.order()).state == "CLOSED"
    await asyncio.gather(*(shop.tell(shop.remote.pay(order.remote_id)) for _ in range(8)))
    assert (await shop.order()).state == "PAID" and await books.entries() == [("purchase", 500)]


async def test_a_forged_old_or_wrong_payment_credits_nothing(shop, books):
    paid = shop.remote.pay((await shop.buy()).remote_id)
    headers, body = shop.remote.callback(paid)
    test_signature = {name: "WECHATPAY/SIGNTEST/AA==" for name in headers if "signature" in name}
    for sent in (
        (headers, body + b" "),
        ({}, body),
        (headers | test_signature, body),
        shop.remote.callback(paid, age_s=400),
    ):
        with pytest.raises(Unauthenticated):
            await shop.payment_channels.handle_callback(shop.name, *sent)
    wrongs = [
        {"amount_total": 1, "amount": {"total": 1}},
        {"currency": "jpy", "amount": {"total": 1000, "currency": "JPY"}},
    ]
    for wrong in wrongs:
        await shop.tell(paid | wrong)
    assert (await shop.order()).state == "MISMATCHED" and await books.entries() == []


async def test_a_lost_reply_is_replayed_under_its_key_and_a_lost_callback_is_swept_up(shop, books):
    shop.server.script = lambda request: replace(shop.answer(request), drop=request.number == 1)
    assert ((order := await shop.buy()).effect, order.url) == ("OUTCOME_UNKNOWN", None)
    await shop.sweep()
    (session,) = shop.remote.sessions
    shop.remote.pay(session)
    await shop.sweep()
    assert await books.entries() == [("purchase", 500)]
    assert ((refused := await shop.buy(price=1)).state, refused.effect) == (
        "CLOSED",
        "CONFIRMED_NOT_EXECUTED",
    )


@pytest.mark.parametrize("arrived", [True, False])
async def test_a_refund_in_doubt_is_looked_up_and_happens_once(shop, books, arrived):
    await shop.paid()
    shop.server.script = lambda request: replace(shop.answer(request) if arrived else Reply(), drop=True)
    assert {(await shop.refund(400, "once")).effect for _ in "12"} == {"OUTCOME_UNKNOWN"}
    shop.server.script, before = shop.answer, shop.server.count
    await shop.sweep()
    assert [it.method for it in shop.server.requests[before:]] == ["GET", *["POST"][arrived:]]
    await shop.tell(shop.refund_as(succeeded=True))
    assert len(shop.remote.refunds) == 1 and await shop.refunds() == [("SUCCEEDED", "CONFIRMED_EXECUTED")]
    assert await books.entries() == [("purchase", 500), ("refund", -200)]


async def test_a_refund_that_fails_gives_the_credits_back_once(shop, books):
    await shop.paid()
    shop.server.script = lambda _: Reply(500)
    await shop.refund()
    shop.server.script = shop.answer
    await shop.sweep(hours_later=8 * 24)
    assert (shop.remote.refunds, await shop.refunds()) == ([], [("FAILED", "CONFIRMED_NOT_EXECUTED")])
    await shop.refund()
    for succeeded in (False, True, False):
        await shop.tell(shop.refund_as(succeeded=succeeded))
    assert [amount for _, amount in await books.entries()] == [500, -500, 500, -500, 500]


async def test_only_what_is_paid_and_unspent_is_refunded_unless_the_channel_itself_did_it(shop, books):
    await shop.paid()
    await books.grant(-400)
    for amount, cause in {1001: "1000 of it", 300: "50 of the credits"}.items():
        with pytest.raises(Conflict, match=cause):
            await shop.refund(amount)
    await shop.refund(200)
    theirs = shop.refund_as(succeeded=True) | {
        "id": "re_2",
        "refund_id": "2",
        "out_refund_no": "2",
        "metadata": {},
    }
    await asyncio.gather(shop.tell(theirs), shop.tell(theirs))
    assert ((await books.wallet()).balance, (await shop.order()).refunded) == (-100, 400)


async def test_a_refunded_plan_keeps_what_is_still_paid_for(shop, books):
    await shop.paid(period_days=30, periods=4)
    for amount, periods in {250: 3, 625: 1}.items():
        await shop.refund(amount)
        async with books.tx() as tx:
            assert [it.periods for it in await subscriptions.listed(tx)] == [periods]
    assert await books.entries() == [("period", 500), ("refund", 0), ("refund", -250)]


async def test_a_refused_replay_settles_nothing_and_the_channels_word_outranks_jurats(shop, books):
    await shop.paid()
    shop.server.script = lambda request: replace(shop.answer(request), drop=True)
    await shop.refund(400)
    late, shop.remote.refunds = shop.refund_as(succeeded=True), []
    shop.server.script = lambda request: shop.answer(request) if request.method == "GET" else Reply(400)
    await shop.sweep()
    assert await shop.refunds() == [("PENDING", "OUTCOME_UNKNOWN")]
    await shop.sweep(hours_later=8 * 24)
    await asyncio.gather(shop.tell(late), shop.tell(late))
    assert [amount for _, amount in await books.entries()] == [500, -200, 200, -200]


async def test_a_refund_that_is_heard_before_its_payment_is_not_lost(shop, books):
    paid = shop.remote.pay((await shop.buy()).remote_id)
    stripes = {"object": "refund", "id": "re_1", "amount": 400, "status": "succeeded"}
    wechats = {"refund_id": "1", "out_refund_no": "1", "amount": {"refund": 400}, "status": "SUCCESS"}
    payment = {name: paid.get(name) for name in ("payment_intent", "transaction_id")}
    await shop.tell((stripes if shop.name == "stripe" else wechats) | payment)
    await shop.tell(paid)
    assert await books.entries() == [("purchase", 500), ("refund", -200)]
