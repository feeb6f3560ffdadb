import pytest

from jurat.client import ApiError
from jurat.matters.changes import Revision, change_between
from jurat.matters.content import Conclusion, Quotation
from tests.matters.deals import (
    ALDER,
    AMENDMENT,
    BOTH,
    CEDAR,
    admitted,
    blockers,
    cells,
    contract,
    decided,
    deleted,
    flags,
    opened,
    reviewed,
    whole_row,
)
from tests.support.platforms import fill, until


def test_a_new_version_flags_its_own_findings_and_a_rerun_keeps_the_decisions_that_apply(api, jurat):
    matter = opened(jurat)
    admitted(matter)
    before = matter.export("md", 1)
    api.put("/v1/collections/deals/spec", json={"chunk_size": 300}).raise_for_status()
    until(lambda: "SUPERSEDED" in api.get("/v1/collections/deals/generations").text)
    fill(jurat.collection("deals"), {"elm.txt": contract("Elm Dairies plc", "Fir Glass GmbH", "2 May 2023")})
    assert (flags(matter), matter.product(1, wait=60).validity) == ({}, "VALID")

    fill(jurat.collection("deals"), {"alder.txt": ALDER.replace("30 days", "75 days")})
    assert flags(matter) == flags(matter, product=1) == whole_row("alder.txt", "new_version")
    old = cells(matter, product=1)
    (changed,) = old["alder.txt", "payment"].flags[0].changes
    assert changed.cited_text == "changed" and "30 days" in changed.before and "75 days" in changed.after
    assert old["alder.txt", "law"].flags[0].changes[0].cited_text == "unchanged"
    with pytest.raises(ApiError, match="STALE"):
        matter.publish(1)
    with pytest.raises(ApiError, match="has changed"):
        matter.decide(old["alder.txt", "payment"].id, "accept")
    after = matter.export("md", 1)
    assert b"| 30 days |" in before and b"were not signed off" in before
    assert b"| 75 days |" not in after and b"as they were reviewed: alder.txt" in after

    now = cells(reviewed(matter), document="alder")
    assert now["alder.txt", "law"].decision.carried
    assert {column for (_, column), it in now.items() if not it.decision} == {"payment"}
    assert cells(matter)["cedar.txt", "law"].id == old["cedar.txt", "law"].id
    assert admitted(matter).version == 2
    assert [matter.product(it).validity for it in (1, 2)] == ["STALE", "VALID"]
    assert "30 days" in cells(matter, product=1)["alder.txt", "payment"].conclusion.citations[0].quote


def test_an_amendment_flags_its_family_which_is_then_reviewed_as_one_row(jurat):
    matter = opened(jurat)
    admitted(matter)
    fill(jurat.collection("deals"), {"first.txt": AMENDMENT, "copy.md": CEDAR})
    assert flags(matter, product=1) == whole_row("alder.txt", "amendment")
    assert [(it.source, it.relation, it.target, it.state) for it in matter.links()] == [
        ("copy.md", "duplicate", "cedar.txt", "PROPOSED"),
        ("first.txt", "amends", "alder.txt", "PROPOSED"),
    ]
    old = cells(matter, product=1)
    (change,) = old["alder.txt", "payment"].flags[0].changes
    assert "30 days" in change.before and "90 days" in change.after and "30 days" not in change.after
    assert old["alder.txt", "law"].flags[0].changes[0].cited_text == "unchanged"
    (touched,) = reviewed(matter).findings(decision="undecided")
    assert "30 days" in touched.previous.change.before and "90 days" in touched.previous.change.after
    assert blockers(decided(matter)) == {"links": 2}
    assert [[it.document for it in row.members] for row in matter.grid()] == [
        ["alder.txt", "first.txt"],
        ["cedar.txt", "copy.md"],
    ]
    payment = cells(matter)["alder.txt", "payment"].conclusion
    assert (payment.citations[0].document, payment.position_met) == ("first.txt", False)
    for it in matter.links():
        matter.link(it.source, it.relation, it.target)
    assert matter.admit(matter.state()).version == 2

    matter.link("first.txt", "amends", "alder.txt", confirmed=False, reason="Another Alder")
    assert [matter.product(it).validity for it in (1, 2)] == ["UNCHECKED", "STALE"]
    assert matter.state().readiness.outcome == "PARTIAL"
    back = cells(reviewed(matter), document="alder")
    assert [it.decision.carried for it in back.values()] == [True] * 3
    matter.link("first.txt", "amends", None, confirmed=False)
    assert (matter.product(1).validity, matter.state().readiness.outcome) == ("VALID", "READY")


def test_a_narrowed_matter_reads_the_amendments_beside_it_and_follows_them_to_a_copy(jurat):
    deals = jurat.collection("deals")
    matter = opened(jurat, BOTH | {"copy.md": ALDER, "broken.pdf": b"%PDF-1.7 cut short"})
    for name in ("alder.txt", "copy.md"):
        deals.describe(name, {"ours": True})
    matter.save(sources=[{"collection": "deals", "filter": {"metadata": {"ours": True}}}], playbook="supply")
    matter.link("copy.md", "duplicate", "alder.txt")
    assert admitted(matter).readiness == "READY"
    fill(deals, {"first.txt": AMENDMENT})
    assert flags(matter, product=1) == whole_row("alder.txt", "amendment")
    deals.delete("alder.txt")
    assert [[it.document for it in row.members] for row in matter.grid()] == [["copy.md", "first.txt"]]
    deals.delete("copy.md")
    assert (matter.product(1).validity, matter.state().readiness.outcome) == ("STALE", "BLOCKED")


def test_a_correction_stands_while_its_clause_does_and_is_then_shown_beside_the_new_finding(jurat):
    matter, deals = reviewed(opened(jurat, {"alder.txt": ALDER})), jurat.collection("deals")

    def payment():
        return cells(matter)["alder.txt", "payment"]

    matter.decide(payment().id, "modify", "We want 14", position_met=False, summary="Too slow", binds="us")
    matter.decide(payment().id, "modify", "We want 14", quotes=[{"quote": "within 30 days"}])
    assert matter.report().state(wait=60).status == "COMPLETED"
    renumbered = ALDER.replace("3. Gov", "4. Gov").replace("2. Pay", "2. Notices. They are posted.\n\n3. Pay")
    fill(deals, {"alder.txt": renumbered})
    assert blockers(decided(matter)) == {"report": 1}
    said = payment().conclusion
    assert (payment().decision.carried, said.position_met, said.summary, said.binds) == (
        True,
        False,
        "Too slow",
        "us",
    )
    assert [it.quote for it in said.citations] == ["within 30 days"] and jurat.check(said.citations[0])
    assert said.citations[0].version_id == payment().basis[0]

    for proviso in ("Disputed sums are not due.", "Disputed sums are due later."):
        fill(deals, {"alder.txt": renumbered.replace("receiving it.", f"receiving it. {proviso}")})
        assert blockers(decided(matter)) == {"undecided": 1, "report": 1}
        previous = payment().previous
        assert payment().overruled and previous.corrected
        assert (previous.conclusion.summary, previous.decision.reason) == ("Too slow", "We want 14")
    assert "Too slow" in matter.export("md").decode()
    matter.decide(payment().id, "ask_more", "disputes")
    assert cells(reviewed(matter))["alder.txt", "payment"].previous.conclusion.summary == "Too slow"


def test_decisions_follow_a_renamed_file_in_either_order_until_it_is_purged(platform, api, jurat):
    matter, deals = reviewed(opened(jurat, {"a.txt": ALDER})), jurat.collection("deals")
    first = cells(matter)
    matter.decide(first["a.txt", "payment"].id, "modify", "Said the dunnart", position_met=False)
    matter.decide(first["a.txt", "insurance"].id, "accept")
    matter.accept([first["a.txt", "law"]])

    def carried():
        return {it.column: it for it in reviewed(matter).findings() if it.decision}

    deals.upload("signed/b.txt", ALDER.encode())
    deleted(platform, deals, "a.txt")
    assert carried().keys() == {"payment", "insurance", "law"}

    deleted(platform, deals, "signed/b.txt")
    assert b"dunnart" not in matter.export("md", appendix=True)
    fill(deals, {"c.txt": ALDER})
    found = carried()
    said, (cited,) = found["payment"].conclusion, found["payment"].conclusion.citations
    assert "insurance" in found and (said.position_met, cited.document) == (False, "c.txt")
    assert found["payment"].decision.reason == "Said the dunnart" and jurat.check(cited)

    deals.upload("c.txt", ALDER.replace("30 days", "40 days").encode())
    deals.upload("d.txt", ALDER.replace("30 days", "40 days").encode())
    deleted(platform, deals, "c.txt")
    assert cells(reviewed(matter))["d.txt", "payment"].previous.decision.reason == "Said the dunnart"

    order = api.post("/v1/purges", json={"collection": "deals", "document": "d.txt", "reason": "Why"}).json()
    until(lambda: api.get(f"/v1/purges/{order['id']}").json()["done"])
    assert "dunnart" not in platform.all_rows()


def test_a_term_slipped_into_a_replaced_clause_reopens_a_confirmed_absence(jurat):
    matter, deals = reviewed(opened(jurat, {"alder.txt": ALDER})), jurat.collection("deals")
    matter.decide(cells(matter)["alder.txt", "insurance"].id, "accept")
    fill(deals, {"first.txt": AMENDMENT})
    assert cells(reviewed(matter))["alder.txt", "insurance"].decision.carried
    fill(deals, {"first.txt": AMENDMENT.replace("receiving it", "receiving it, and keep a fire policy")})
    absence = cells(reviewed(matter))["alder.txt", "insurance"]
    assert not absence.decision and absence.previous.decision.kind == "accept"


def test_a_cited_version_outlives_its_document_until_a_purge_is_ordered(platform, api, jurat):
    matter = opened(jurat, BOTH | {"cedar.txt": CEDAR.replace("Delaware", "Orsinia")})
    admitted(matter)
    version = cells(matter)["cedar.txt", "law"].basis[0]
    jurat.collection("deals").delete("cedar.txt")
    assert flags(matter, product=1) == whole_row("cedar.txt", "withdrawn")
    assert [row.document for row in matter.grid()] == ["alder.txt"]
    (spare,) = fill(jurat.collection("deals"), {"spare.txt": "Nothing rests on this."}).values()
    jurat.collection("deals").delete("spare.txt")
    until(lambda: not platform.sql("SELECT 1 FROM versions WHERE id = %s", spare))
    assert "Orsinia" in jurat.text(version) and b"Orsinia" in matter.export("md", 1, appendix=True)

    order = api.post("/v1/purges", json={"version": str(version), "reason": "A court's order"}).json()
    until(lambda: api.get(f"/v1/purges/{order['id']}").json()["done"])
    assert "Orsinia" not in platform.all_rows() and matter.product(1).validity == "PURGED"
    assert "England" in cells(matter, product=1)["alder.txt", "law"].conclusion.citations[0].quote


def test_a_deleted_document_that_nothing_admitted_cites_leaves_no_finding_behind(platform, api, jurat):
    matter = reviewed(opened(jurat, BOTH | {"cedar.txt": CEDAR.replace("Delaware", "Syldavia")}))
    hold = f"/v1/versions/{cells(matter)['cedar.txt', 'law'].basis[0]}/holds/dispute"
    api.put(hold, json={"reason": "Disputed"}).raise_for_status()
    jurat.collection("deals").delete("cedar.txt")
    assert b"Syldavia" not in matter.export("md", appendix=True)
    api.delete(hold).raise_for_status()
    until(lambda: "Syldavia" not in platform.all_rows())


@pytest.mark.parametrize(
    ("text", "verdict", "after"),
    [
        ("Intro. The rent is\n  due monthly in advance. End.", "unchanged", None),
        (
            "Intro. The rent is due quarterly in advance. End.",
            "changed",
            "The rent is due quarterly in advance.",
        ),
        ("Intro. No animals may live in the flat. End.", "removed", None),
    ],
)
def test_a_quotation_is_followed_into_a_newer_text(text, verdict, after):
    change = Revision(text).change_of("The rent is due monthly in advance.")
    assert (change.cited_text, change.after) == (verdict, after)


def test_a_passage_that_a_new_finding_stops_quoting_is_not_called_removed():
    def quoting(*quotes):
        return Conclusion(status="found", citations=[Quotation.model_construct(quote=it) for it in quotes])

    change = change_between(quoting("A cap.", "An exception."), quoting("An exception."))
    assert (change.cited_text, change.after) == ("changed", "An exception.")
    assert change_between(quoting("A cap."), quoting()).cited_text == "removed"
