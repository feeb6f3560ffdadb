"""The register of key terms, through the API, the SDK and the command."""

import io
import json
import zipfile
from datetime import date

import pytest
from python_calamine import CalamineWorkbook

from jurat.client import ApiError
from tests.matters.deals import AMENDMENT, CEDAR, contract, deleted
from tests.support.platforms import fill, no_work_is_recorded, problem, until

TERM = "\n4. Term. This Agreement commences on the date first above written and continues for {}.\n"
ALDER = contract("Alder Foods Ltd", "Birch Packaging Ltd", "3 March 2025") + TERM.format("two (2) years")
NOTE = "# Lunch\n\nRemember to book a table for Tuesday, and ask Sam to bring the slides."
REGISTER = "/v1/collections/deals/register"


def by_name(page):
    return {it.document: it for it in page.items}


def test_each_contract_is_listed_with_its_amendments_and_follows_the_collection(platform, api, jurat):
    deals = jurat.collection("deals")
    documents = {"alder.txt": ALDER, "b/amendment.txt": AMENDMENT, "cedar.txt": CEDAR, "lunch.md": NOTE}
    versions = fill(deals, documents)
    api.put("/v1/collections/deals/notes/Draft", content=AMENDMENT.replace("90", "10")).raise_for_status()
    deals.readiness(wait=120)
    begun = "SELECT 1 FROM register_profiles WHERE version_id = %s"
    assert not platform.sql(begun, versions["alder.txt"])

    first = api.get(REGISTER, params={"party": "Alder Foods", "limit": 1}).json()
    (alder,) = first["items"]
    assert (first["contracts"], first["not_contracts"]) == (2, 2)
    # If the index's revision moved during the first request, the register checks itself once more.
    until(lambda: not api.get(REGISTER).json()["in_progress"])
    assert [it["document"] for it in alder["members"]] == ["alder.txt", "b/amendment.txt"]
    assert {name: alder[name]["value"] for name in ("counterparty", "expiry_date", "payment_terms")} == {
        "counterparty": ["Birch Packaging Ltd"],
        "expiry_date": "2027-03-02",
        "payment_terms": "P90D",
    }
    assert alder["payment_terms"]["citations"][0]["document"] == "b/amendment.txt"
    assert (alder["liability_cap"]["value"], alder["liability_cap"]["status"]) == (None, "not_seen")
    last = deals.register.page(party="Alder Foods", cursor=first["next"])
    assert (list(by_name(last)), last.next, last.items[0].counterparty.value) == (["cedar.txt"], None, None)
    assert list(by_name(deals.register.whole(not_contracts=True))) == ["Draft.md", "lunch.md"]
    item = deals.register.item("b/amendment.txt", party="Supplier")
    assert (item.document, item.counterparty.value) == ("alder.txt", ("Alder Foods Ltd",))
    cited = [it for term in item.terms.values() for it in term.citations]
    assert len(cited) > 4 and all(map(jurat.check, cited))
    assert "Governing law" in item.governing_law.citations[0].clause

    api.put("/v1/collections/deals/spec", json={"chunk_size": 300}).raise_for_status()
    assert deals.register.item("alder.txt", party="Supplier", wait=120) == item

    deals.register.link("b/amendment.txt", "amends", None, confirmed=False)
    assert by_name(deals.register.whole())["alder.txt"].payment_terms.value == "P30D"
    deals.register.link("b/amendment.txt", "amends", "alder.txt")
    assert [it.confirmed for it in deals.register.item("alder.txt").members] == [True, True]

    with no_work_is_recorded(platform):
        deals.upload("cedar.txt", CEDAR.replace("Delaware", "Ohio").encode())
        deals.upload("new.txt", NOTE.encode())
        page = deals.register.whole(wait=0)
    assert page.in_progress
    assert [(it.document, it.status, it.governing_law.value) for it in page.items[1:]] == [
        ("cedar.txt", "pending", None),
        ("new.txt", "pending", None),
    ]
    deals.upload("scan.pdf", b"%PDF-1.7 broken", keep_unreadable=True)
    items = by_name(deals.register.whole(wait=120))
    assert list(items) == ["alder.txt", "cedar.txt", "scan.pdf"]
    assert (items["cedar.txt"].governing_law.value, items["alder.txt"].payment_terms.value) == (
        "Ohio",
        "P90D",
    )
    assert (items["scan.pdf"].status, items["scan.pdf"].forum.status) == ("failed", "not_read")

    # Nobody asks for the register here, and still the deleted amendment's words must go.
    stored = (
        "SELECT 1 FROM register_entries WHERE document_id = (SELECT document_id FROM versions WHERE id = %s)"
    )
    quoting = f"{stored} AND terms LIKE '%%within 90 days%%'", versions["alder.txt"]
    assert platform.sql(*quoting)
    deals.delete("b/amendment.txt")
    until(lambda: not platform.sql(*quoting))
    assert deals.register.item("alder.txt").payment_terms.value == "P30D"


def test_an_agreement_does_not_pass_for_unamended_when_its_amendment_becomes_unreadable(platform, api, jurat):
    deals = jurat.collection("deals")
    fill(deals, {"alder.txt": ALDER, "amendment.txt": AMENDMENT})
    assert deals.register.item("alder.txt").status == "read"
    deals.report_unsent("amendment.txt", "Permission denied")
    (item,) = deals.register.whole(wait=120).items
    assert (item.status, [it.document for it in item.missing]) == ("partly_read", ["amendment.txt"])
    assert (item.payment_terms.value, item.payment_terms.status) == (None, "not_known")

    fill(deals, {"amendment.txt": AMENDMENT.replace("receiving it", "the quokka's visit")})
    assert "quokka" in deals.register.item("alder.txt").payment_terms.citations[0].quote
    purge = api.post("/v1/purges", json={"collection": "deals", "document": "amendment.txt", "reason": "Why"})
    until(lambda: api.get(f"/v1/purges/{purge.json()['id']}").json()["done"])
    assert not platform.sql("SELECT 1 FROM register_entries WHERE terms LIKE '%quokka%'")


def test_a_correction_is_computed_from_exported_and_never_lost(platform, api, jurat, key, member):
    deals, viewer = jurat.collection("deals"), member("vera", "viewer").collection("deals")
    fill(deals, {"=alder.txt": ALDER})
    register, address = deals.register, "/v1/collections/deals/corrections/effective_date/=alder.txt"
    assert viewer.register.item("=alder.txt").expiry_date.value == "2027-03-02"
    with pytest.raises(ApiError, match="may not write"):
        viewer.register.correct("=alder.txt", "effective_date", "2025-09-14", "Mine")
    problem(api.put(address, json={"value": "soon", "reason": "Why"}), 422, "year-month-day")
    problem(api.put(address, json={"value": "2025-09-14", "reason": " "}), 422, "needs a reason")
    problem(api.delete(address), 404, "Nobody has corrected")

    item = register.correct("=alder.txt", "effective_date", "14 September 2025", "=Signed late")
    correction = item.effective_date.correction
    assert (item.effective_date.value, correction.by) == ("2025-09-14", jurat.user_name())
    assert (correction.extracted.value, correction.contract_changed) == ("2025-03-03", False)
    assert item.expiry_date.value == "2027-09-13" and "2025" in item.expiry_date.working
    mine = {"value": "2025-10-01", "reason": "Mine"}
    problem(api.put(address, params={"after": "none"}, json=mine), 409, "has corrected this term since")
    problem(api.delete(address, params={"after": "2020-01-01T00:00:00Z"}), 409, jurat.user_name())
    seen = api.get("/v1/collections/deals/register/=alder.txt").json()["effective_date"]["correction"]["at"]
    same = {"value": "2025-09-14", "reason": "=Signed late"}
    api.put(address, params={"after": seen}, json=same).raise_for_status()
    assert "term.corrected" in {it.event for it in jurat.security.audit()}

    revised = ALDER.replace("3 March", "1 May").replace("two (2)", "three (3)")
    fill(deals, {"=alder.txt": revised})
    fill(deals, {"copy.txt": revised})
    item = register.item("copy.txt")
    correction = item.effective_date.correction
    assert (item.effective_date.value, item.expiry_date.value) == ("2025-09-14", "2028-09-13")
    assert (correction.extracted.value, correction.contract_changed) == ("2025-05-01", True)

    data = register.export()
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    row = dict(zip(*book.get_sheet_by_index(0, load_merged_cells=False).to_python()[:2], strict=True))
    assert (row["Contract"], row["Expiry date"]) == ("=alder.txt", date(2028, 9, 13))
    assert (row["Initial term"], row["Initial term: unit"]) == (36, "months")
    assert row["Liability cap"] == "not seen" and "now reads: 2025-05-01" in row["Corrections and gaps"]
    assert any(
        "three (3) years" in str(it) for it in book.get_sheet_by_index(1, load_merged_cells=False).to_python()
    )
    with zipfile.ZipFile(io.BytesIO(data)) as parts:
        assert not any(b"<f>" in parts.read(it) for it in parts.namelist())

    deals.delete("=alder.txt")
    assert register.item("copy.txt").effective_date.value == "2025-09-14"

    def command(*arguments):
        return platform.call(
            "register", "deals", *arguments, JURAT_URL=platform.instance.url, JURAT_TOKEN=key
        )

    assert "2028-09-13" in command().stdout
    shown = command("copy.txt", "--undo", "effective_date", "--set", "forum=", "--reason", "Checked").stdout
    assert "2028-04-30" in shown and "Forum (forum): none" in shown
    assert json.loads(command("--json").stdout)["items"][0]["forum"]["status"] == "corrected"

    api.put("/v1/spaces/board").raise_for_status()
    api.put("/v1/collections/deals", json={"space": "board"}).raise_for_status()
    with pytest.raises(ApiError, match="no collection named"):
        viewer.register.whole()


def test_a_correction_and_a_link_follow_a_renamed_file_until_it_is_purged(platform, api, jurat):
    deals = jurat.collection("deals")
    fill(deals, {"a.txt": ALDER, "change.txt": AMENDMENT})
    deals.register.correct("a.txt", "effective_date", "2025-09-14", "Said the numbat")
    deals.register.link("change.txt", "amends", "a.txt", confirmed=False)

    def seen(name):
        item = deals.register.item(name, wait=120)
        return item.effective_date.status, item.expiry_date.value, item.payment_terms.value

    deals.upload("signed/b.txt", ALDER.encode())
    deleted(platform, deals, "a.txt")
    assert seen("signed/b.txt") == ("corrected", "2027-09-13", "P30D")
    revised = ALDER.replace("two (2)", "three (3)")
    deals.upload("signed/b.txt", revised.encode())
    deleted(platform, deals, "signed/b.txt", "change.txt")
    fill(jurat.collection("others"), {"c.txt": revised})
    assert jurat.collection("others").register.item("c.txt").effective_date.status == "known"
    fill(deals, {"c.txt": revised, "first.txt": AMENDMENT})
    assert seen("c.txt") == ("corrected", "2028-09-13", "P30D")

    purge = api.post("/v1/purges", json={"collection": "deals", "document": "c.txt", "reason": "Why"})
    fill(deals, {"d.txt": revised})
    assert seen("d.txt") == ("known", "2028-03-02", "P90D")
    until(lambda: api.get(f"/v1/purges/{purge.json()['id']}").json()["done"])
    assert "numbat" not in platform.all_rows()


def test_a_correction_passes_to_a_restatement_only_while_their_link_stands(jurat):
    deals = jurat.collection("deals")
    fill(deals, {"old.txt": ALDER, "new.txt": CEDAR})
    deals.register.correct("old.txt", "forum", "Leeds", "By side letter")
    for is_confirmed, forum in ((True, "Leeds"), (False, None), (True, "Leeds")):
        deals.register.link("new.txt", "supersedes", "old.txt", confirmed=is_confirmed)
        assert deals.register.item("new.txt").forum.value == forum
    deals.delete("old.txt")
    assert deals.register.item("new.txt").forum.value == "Leeds"
