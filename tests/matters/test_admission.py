from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import psycopg
import pytest

from jurat.client import ApiError
from jurat.matters.admission import NewProduct, NotAdmitted
from tests.matters.deals import ALDER, AMENDMENT, blockers, cells, decided, opened, reviewed
from tests.support.platforms import fill, problem
from tests.support.work_products import CAP, content, entry, quotation, row

ADMISSIONS = "/v1/matters/deal/admissions"


def proposal_of(state):
    return {"expected_version": state.version, "input_hash": state.input_hash}


def test_findings_count_only_once_each_is_decided_and_the_matter_is_admitted(platform, api, jurat, member):
    matter = opened(jurat)
    assert blockers(matter) == {"unreviewed": 6}
    found = cells(reviewed(matter))
    late, absent = found["cedar.txt", "payment"], found["alder.txt", "insurance"]
    (cited,) = late.conclusion.citations
    assert "60 days" in cited.quote and jurat.check(cited)
    assert (late.conclusion.position_met, found["alder.txt", "payment"].conclusion.position_met) == (
        False,
        True,
    )
    assert (absent.conclusion.status, len(absent.conclusion.nearest)) == ("not_found", 1)
    assert not any(it.provenance.qualified for it in found.values())
    problem(api.post(ADMISSIONS, json=proposal_of(matter.state())), 409, "no decision: 6")
    problem(api.post("/v1/matters/deal/products/1/publication"), 404, "Only an admission")

    with pytest.raises(ApiError, match="Copy the words exactly"):
        matter.decide(absent.id, "modify", quotes=[{"quote": "The Supplier shall insure the cartons"}])
    matter.decide(absent.id, "modify", "Implied", quotes=[{"quote": "deliver the  cartons"}])
    matter.decide(found["cedar.txt", "law"].id, "reject", "Not relevant")
    matter.decide(late.id, "ask_more", "deliver to the warehouse")
    assert matter.accept(list(found.values())) == 3 and blockers(matter) == {"ask_more": 1}
    again = cells(reviewed(matter))
    assert {place for place in found if found[place].id != again[place].id} == {("cedar.txt", "payment")}
    assert "warehouse" in again["cedar.txt", "payment"].conclusion.nearest[0].quote

    seen = matter.state()
    matter.decide(again["cedar.txt", "payment"].id, "accept")
    problem(api.post(ADMISSIONS, json=proposal_of(seen)), 409, "changed since you looked")
    with pytest.raises(ApiError, match="viewer"):
        member("vera", "viewer").matter("deal").admit(matter.state())
    receipt = matter.admit(matter.state())
    assert (receipt.version, receipt.readiness, matter.product(1).validity) == (1, "READY", "VALID")
    product = cells(matter, product=1)
    assert product["alder.txt", "insurance"].conclusion.citations[0].quote == "deliver the cartons"
    assert {place for place, it in product.items() if it.decision.bulk} == {
        ("alder.txt", "payment"),
        ("alder.txt", "law"),
        ("cedar.txt", "insurance"),
    }
    bound = platform.sql("SELECT quote_hash FROM citation_bindings WHERE receipt_id = %s", receipt.id)
    assert (cited.quote_hash,) in bound

    problem(api.delete("/v1/matters/deal"), 409, "never rewritten")
    for rewriting in (
        "decisions SET reason = 'x'",
        "findings SET conclusion = '{}'",
        "products SET content = ''",
    ):
        with pytest.raises(psycopg.errors.RaiseException):
            platform.sql(f"UPDATE {rewriting}")


def test_of_admissions_from_one_version_one_wins_and_its_key_gives_the_same_receipt(api, jurat):
    matter = decided(opened(jurat))
    proposal = proposal_of(matter.state())

    def admit(key, body=proposal):
        return api.post(ADMISSIONS, json=body, headers={"Idempotency-Key": str(key)})

    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(admit, range(6)))
    (winner,) = (key for key, reply in enumerate(replies) if reply.is_success)
    for reply in replies[:winner] + replies[winner + 1 :]:
        problem(reply, 409, "at version 1, not 0")
    fill(jurat.collection("deals"), {"alder.txt": ALDER + "\n4. Notices. They are given in writing."})
    assert admit(winner).json() == replies[winner].json() and matter.state().version == 1
    problem(admit(winner, proposal_of(matter.state())), 409, "another admission")
    problem(admit("new", proposal_of(matter.state())), 409, "has changed: 3")


def test_only_a_changed_draft_makes_a_new_version_and_an_accepted_correction_says_so(api, jurat):
    matter = reviewed(opened(jurat, {"alder.txt": ALDER}, provider="rules", analyses=["timeline"]))
    (undecided,) = api.get("/v1/matters/deal").json()["blockers"]
    listed = Counter(it.column for it in matter.findings() if it.row is None)
    assert listed and undecided["outside_grid"] == listed and undecided["count"] == 3 + listed.total()
    matter.accept(matter.findings())
    first = matter.admit(matter.state())
    assert not matter.state().changed_since_admission and matter.admit(matter.state()) == first

    payment = cells(matter)["alder.txt", "payment"].id
    matter.decide(payment, "modify", position_met=False)
    matter.decide(payment, "accept")
    assert (matter.state().validity, matter.state().changed_since_admission) == ("VALID", True)
    assert matter.admit(matter.state()).version == 2 and not matter.state().changed_since_admission
    assert "Modified, and then accepted by" in matter.export("md", 2).decode()

    api.put("/v1/collections/other").raise_for_status()
    for collection, names in {"deals": ["deal"], "other": []}.items():
        assert [it["name"] for it in api.get(f"/v1/matters?collection={collection}").json()["items"]] == names


def test_what_was_not_read_is_never_called_absent_and_needs_an_acknowledgement(jurat):
    matter = decided(opened(jurat, {"amendment.txt": AMENDMENT, "locked.pdf": b"%PDF-1.7 cut short"}))
    found, seen = cells(matter), matter.state()
    assert {it.conclusion.status for (name, _), it in found.items() if name == "locked.pdf"} == {"not_read"}
    assert found["amendment.txt", "insurance"].conclusion.status == "not_read"
    assert "base agreement" in seen.readiness.missing[0].reason and blockers(matter) == {"partial": 2}
    with pytest.raises(ApiError, match="must acknowledge"):
        matter.admit(seen)
    matter.acknowledge(seen, "The client cannot find them")
    assert matter.admit(seen).readiness == "PARTIAL"
    assert "The client cannot find them" in matter.export("md", 1).decode()

    fill(jurat.collection("deals"), {"other.pdf": b"%PDF-1.7 also cut short"})
    assert blockers(decided(matter)) == {"partial": 3} and matter.product(1).validity == "UNCHECKED"


@pytest.mark.parametrize(
    "fault", [{"start": 1}, {"quote_hash": "0"}, {"text_hash": "0"}, {"version_id": uuid4()}]
)
def test_a_quotation_that_does_not_verify_stops_admission(fault):
    cited, rows = quotation(ALDER, 0, 16), [row()]

    def verify(given):
        found = entry(rows[0], CAP, citations=[given]).model_copy(update={"basis": (cited.version_id,)})
        (product := NewProduct(content([CAP], rows, []), "")).add([found, found])
        product.verify(product.bindings, {(given.version_id, given.text_hash): ALDER})
        assert product.stored.decode() == content([CAP], rows, [found, found]).model_dump_json()

    verify(cited)
    with pytest.raises(NotAdmitted, match="is not in"):
        verify(cited.model_copy(update=fault))
