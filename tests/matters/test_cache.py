"""A page and a decision read as much in a large matter as in a small one, and see every change."""

from functools import partial
from types import SimpleNamespace

import pytest

from jurat.application.deadlines.timetables import Timetables
from jurat.application.review.family_detection import FamilyDetector
from jurat.application.review.grid_reader import GridQuery, GridReader
from jurat.application.review.grids import Selection
from jurat.application.review.human_decisions import DecisionRequest, DecisionService
from jurat.application.review.views import MatterViews, report_data_of
from jurat.documents import Scope, collections
from jurat.infra.database import Database, Transaction
from jurat.infra.keyring import Keyring
from jurat.infra.pagination import PageRequest
from jurat.infra.settings import Settings
from jurat.knowledge.readiness import Requirements, Stage
from jurat.knowledge.views import Views
from jurat.matters import assignments, matters
from jurat.matters.assignments import ReviewerFilter
from jurat.matters.cache import MatterCache
from jurat.matters.drafts import Draft
from jurat.matters.snapshot import MatterSnapshot
from jurat.tenancy import AccessControl
from tests.matters.deals import (
    ALDER,
    AMENDMENT,
    BOTH,
    CEDAR,
    PLAYBOOK,
    admitted,
    contract,
    deleted,
    opened,
    reviewed,
)
from tests.support.platforms import fill, until

pytestmark = pytest.mark.anyio


@pytest.fixture
async def gateway(platform, jurat):
    """Another gateway's services, in this process."""
    database = Database(platform.owner_url(), Keyring(Settings(data=platform.data).key_file))
    await database.open()
    access, cache = AccessControl(database), MatterCache()
    views = MatterViews(access, None, FamilyDetector(database, access, None, None, cache), cache)
    yield SimpleNamespace(
        caller=await access.authenticate(jurat.connection.key),
        access=access,
        cache=cache,
        views=views,
        timetables=Timetables(Views()),
        grids=GridReader(views, None, cache),
        decisions=DecisionService(access, None, views, cache, None),
    )
    await database.close()


@pytest.fixture
def rows_read(monkeypatch):
    """The number of rows that each query of this process returns."""
    counts = []

    def counting(query):
        async def counted(*arguments, **params):
            counts.append(len(found := await query(*arguments, **params)))
            return found

        return counted

    for name in ("rows", "values", "mapping"):
        monkeypatch.setattr(Transaction, name, counting(getattr(Transaction, name)))
    return counts


def settled(platform, jurat):
    """Waits for the tenant's jobs that follow a change."""
    jobs = (
        "SELECT true FROM jobs JOIN tenants USING (tenant_id) WHERE name = %s"
        " AND kind IN ('merge', 'collection_changed', 'matter')"
    )
    tenant = jurat.connection.fetch_json("GET", "/v1/me")["tenant"]
    until(lambda: not platform.sql(jobs, tenant))


async def test_pages_and_a_decision_make_the_same_queries_in_any_matter_even_after_a_change(
    platform, jurat, gateway, rows_read
):
    jurat.playbooks.save("supply", PLAYBOOK)
    caller, paging, costs = gateway.caller, PageRequest(limit=2), []

    async def work(name, finding):
        await gateway.decisions.decide(caller, name, finding, DecisionRequest(decision="accept"), None)
        await gateway.decisions.history(caller, name, finding)
        await gateway.views.view(caller, name)
        for product, selection in (None, {}), (None, {"sort": "severity"}), (1, {"status": "found"}):
            query = GridQuery(
                name, product, Selection(**selection), ReviewerFilter(assigned=False), paging, 0
            )
            assert len((await gateway.grids.grid(caller, query)).items) == 2
            await gateway.grids.findings(caller, query)
        async with gateway.access.reading(caller) as auth:
            await assignments.listed(auth, gateway.cache, name, ReviewerFilter(), paging)
            await gateway.timetables.of(auth, await collections.open_collection(auth, name))

    for name, size in {"small": 4, "large": 9}.items():
        texts = [contract(f"Buyer{it} Ltd", f"Mill{it} Inc", f"{it + 1} May 2025") for it in range(size)]
        fill(jurat.collection(name), {f"{at}.txt": it for at, it in enumerate(texts)})
        (matter := jurat.matter(name)).save(name, playbook="supply")
        admitted(matter)
        deals, finding, cost = jurat.collection(name), matter.findings()[0].id, []
        for change in (
            deals.register.page,
            lambda: None,
            partial(deals.register.correct, "0.txt", "forum", "Leeds", "By side letter"),
            partial(fill, deals, {"new.txt": CEDAR}),
            partial(deals.delete, "2.txt"),
        ):
            change()
            deals.register.page(wait=120)
            matter.state(wait=120)
            settled(platform, jurat)
            rows_read.clear()
            await work(name, finding)
            cost.append(list(rows_read))
        costs.append(cost[1:])
    assert costs[0] == costs[1]


async def test_a_kept_summary_follows_each_change_and_each_transaction_sees_its_own_moment(jurat, gateway):
    matter, deals = reviewed(opened(jurat)), jurat.collection("deals")

    async def check(auth):
        found = await matters.open_matter(auth, "deal")
        kept = await gateway.cache.summary(auth.tx, await gateway.cache.snapshot(auth.tx, found))
        anew = (await Draft.of(auth.tx, found)).summary
        assert (kept.input_hash, kept.blockers, kept.statuses) == (
            anew.input_hash,
            anew.blockers,
            anew.statuses,
        )
        assert [it.findings for it in kept.rows.values()] == [it.findings for it in anew.rows.values()]

    for change in (
        lambda: matter.report().state(wait=120),
        lambda: matter.decide(matter.findings()[0].id, "reject"),
        lambda: matter.accept(matter.findings()),
        lambda: fill(deals, {"first.txt": AMENDMENT}),
        lambda: reviewed(matter),
        lambda: deals.exclude("first.txt", "It was never signed."),
        lambda: jurat.playbooks.save("supply", PLAYBOOK.replace("45 days", "10 days")),
        lambda: matter.ask("When was the agreement made?"),
        lambda: fill(deals, {"cedar.txt": CEDAR + "Signed."}),
        lambda: deals.delete("alder.txt"),
    ):
        async with gateway.access.reading(gateway.caller) as earlier:
            change()
            matter.state(wait=120)
            async with gateway.access.reading(gateway.caller) as later:
                for auth in (later, earlier, later):
                    await check(auth)


async def test_what_is_kept_of_the_documents_is_what_a_new_gateway_reads(platform, api, jurat, gateway):
    matter, deals, views = opened(jurat, BOTH | {"first.txt": AMENDMENT}), jurat.collection("deals"), Views()
    matter.link("first.txt", "amends", "alder.txt")
    admitted(matter)
    deals.describe("cedar.txt", {"team": "red"})
    scopes = {
        "named": {"documents": ["alder.txt", "é.txt"]},
        "red": {"filter": {"metadata": {"team": "red"}}},
    }
    for name, scope in scopes.items():
        jurat.matter(name).save(sources=[{"collection": "deals", **scope}], playbook="supply")

    async def snapshots(auth, read):
        found = [await read(auth.tx, await matters.open_matter(auth, it)) for it in ("deal", *scopes)]
        return found[0], [(it.documents, it.links, [*it.families.values()], it.digest) for it in found]

    async def of_collection(auth, views, timetables):
        view = await views.of(auth, await collections.open_collection(auth, "deals"), Scope())
        return (
            view.readiness(Requirements(), PageRequest(), Stage.TEXT),
            view.coverage.searchable,
            [(it.item, it.id, it.aliases) for it in await timetables.of(auth, view.collection)],
        )

    async def check(auth):
        (snapshot, kept), (_, anew) = [
            await snapshots(auth, it) for it in (gateway.cache.snapshot, MatterSnapshot.of)
        ]
        assert kept == anew
        product, report = (
            await gateway.cache.product(auth.tx, snapshot, 1),
            await report_data_of(auth.tx, snapshot, 1),
        )
        assert (product.validity, product.entries(product.places)) == (
            report.validity,
            [*report.content.entries],
        )
        kept = await of_collection(auth, views, gateway.timetables)
        assert kept == await of_collection(auth, Views(), Timetables(Views()))

    def purge():
        begun = api.post("/v1/purges", json={"collection": "deals", "document": "first.txt", "reason": "Why"})
        until(lambda: api.get(f"/v1/purges/{begun.json()['id']}").json()["done"])

    for change in (
        lambda: deals.register.correct("alder.txt", "forum", "Leeds", "By side letter"),
        lambda: deals.upload("e\u0301.txt", ALDER.encode()),
        lambda: matter.link("first.txt", "amends", "alder.txt", confirmed=False),
        lambda: deals.describe("first.txt", {"team": "red"}),
        lambda: deals.exclude("cedar.txt", "It was never signed."),
        lambda: deals.include("cedar.txt"),
        lambda: matter.link("first.txt", "amends", "cedar.txt"),
        lambda: deleted(platform, deals, "e\u0301.txt"),
        lambda: deals.delete("cedar.txt"),
        lambda: deals.upload("renamed.txt", CEDAR.encode()),
        lambda: deals.delete("alder.txt"),
        purge,
    ):
        async with gateway.access.reading(gateway.caller) as earlier:
            change()
            # Once while the jobs that follow the change are still at work, and once when they are done.
            for wait in (0, 120):
                deals.register.page(wait=wait)
                matter.state(wait=wait)
                async with gateway.access.reading(gateway.caller) as later:
                    await check(later)
            await check(earlier)
