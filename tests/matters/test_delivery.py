import asyncio

import pytest

from jurat.application.review.deliveries import note_restore
from jurat.client import ApiError
from jurat.infra.database import Database
from jurat.infra.keyring import Keyring
from tests.application.exports.test_rendering import pages
from tests.matters.deals import ALDER, AMENDMENT, admitted, opened
from tests.support.counting_server import CountingServer, Reply
from tests.support.mail_server import MailServer
from tests.support.platforms import fill, until

ONE = {"alder.txt": ALDER}
CLIENT = "client@example.org"


def test_a_product_is_mailed_once_and_its_recipient_is_told_when_it_goes_stale(api, jurat):
    matter = opened(jurat, ONE)
    admitted(matter)
    with MailServer() as mail, CountingServer() as subscriber:
        tool = {"name": "mail", "kind": "smtp", "host": "127.0.0.1", "port": mail.port, "security": "none"}
        classes = {"effect_class": "NON_IDEMPOTENT_WRITE", "retry_safety": "MANUAL_ONLY"}
        api.post("/v1/tools", json=tool | classes | {"sender": "legal@example.org"}).raise_for_status()
        api.put(
            "/v1/callbacks/c", json={"url": subscriber.url, "events": ["product.stale"]}
        ).raise_for_status()
        options = {
            "title": "For {{ the }} board",
            "author": "Legal",
            "appendix": True,
            "idempotency_key": "once",
        }
        (id,) = {matter.deliver(1, "mail", [CLIENT], **options).id for _ in range(2)}
        with pytest.raises(ApiError, match="used for another delivery"):
            matter.deliver(1, "mail", [CLIENT], **options | {"appendix": False})
        until(lambda: matter.deliveries(1)[0].state == "DELIVERED")
        ((attached,),) = (message.iter_attachments() for message in mail.to(CLIENT))
        assert attached.get_filename() == "deal-v1.pdf"
        printed = "".join(pages(attached.get_content()))
        assert all(it in printed for it in ("For {{ the }} board", "Legal", "Key terms", "Appendix"))
        assert matter.product(1).published and matter.deliveries(1)[0].acknowledgement is None
        api.post(f"/v1/matters/deal/products/1/deliveries/{id}/acknowledgement", json={"reason": "By phone"})

        fill(jurat.collection("deals"), {"first.txt": AMENDMENT})
        until(lambda: subscriber.count and len(mail.to(CLIENT)) > 1)
        until(lambda: matter.deliveries(1)[0].notice == "DELIVERED")
        assert [it["Subject"] for it in mail.to(CLIENT)[1:]] == ["Out of date: deal, version 1"]
        assert [it.json["type"] for it in subscriber.requests] == ["product.stale"]
        (sent,) = matter.deliveries(1)
        assert (sent.state, sent.acknowledgement["reason"]) == ("DELIVERED", "By phone")
        with pytest.raises(ApiError, match="STALE"):
            matter.deliver(1, "mail", [CLIENT])

        jurat.collection("deals").delete("first.txt")
        until(lambda: matter.deliveries(1)[0].notice is None)
        jurat.collection("deals").delete("alder.txt")
        until(lambda: (subscriber.count, len(mail.to(CLIENT))) == (2, 3))


def test_a_delivery_in_doubt_is_not_repeated_and_one_that_went_stale_while_it_waited_is_not_sent(jurat, tool):
    matter = opened(jurat, ONE)
    admitted(matter)
    dropping = tool("dropping", lambda _: Reply(drop=True), writes=True)
    guarded = tool("guarded", effect_class="IRREVERSIBLE_OR_HIGH_RISK")
    runs = [jurat.runs.get(matter.deliver(1, it, format="md").run) for it in ("dropping", "guarded")]
    assert [it.state(wait=60).status for it in runs] == ["WAITING_RECONCILIATION", "WAITING_APPROVAL"]
    assert [it.state for it in matter.deliveries(1)] == ["UNKNOWN", "PENDING"]
    assert [it.json["event"] for it in dropping.requests] == ["product.delivered"]

    fill(jurat.collection("deals"), {"first.txt": AMENDMENT})
    jurat.runs.decide(jurat.runs.pending()[0].id, "grant")
    assert "STALE" in runs[1].state(wait=60).error and guarded.count == 0
    until(lambda: dropping.count > 1)
    assert [it.json["event"] for it in dropping.requests] == ["product.delivered", "product.stale"]


def test_after_a_restore_only_a_notice_that_may_have_been_sent_waits_for_a_person(platform, jurat, tool):
    async def restore():
        database = Database(platform.owner_url(), Keyring(platform.data / "secrets" / "master.key"))
        await database.open()
        async with database.tenant(tenant) as tx:
            await tx.run("UPDATE dispatches SET notice_run_id = NULL")
            await note_restore(tx)
        await database.close()

    matter, hook = opened(jurat, ONE), tool("hook", writes=True)
    admitted(matter)
    sent = matter.deliver(1, "hook", format="md").id
    until(lambda: matter.deliveries(1)[0].state == "DELIVERED")
    ((tenant,),) = platform.sql("SELECT tenant_id FROM dispatches WHERE id = %s", sent)
    asyncio.run(restore())
    until(lambda: platform.sql("SELECT 1 FROM dispatches WHERE id = %s AND NOT restored", sent))
    fill(jurat.collection("deals"), {"first.txt": AMENDMENT})
    until(lambda: matter.deliveries(1)[0].notice == "DELIVERED")

    asyncio.run(restore())
    (asked,) = until(jurat.runs.pending)
    assert hook.count == 2
    jurat.runs.decide(asked.id, "grant")
    until(lambda: hook.count == 3)
