"""What has a row, which playbook reviews it, and for which side."""

import pytest

from jurat.client import ApiError
from tests.application.exports.test_rendering import sheets
from tests.matters.deals import ALDER, CEDAR, admitted, cells, flags, opened, reviewed
from tests.support import files
from tests.support.platforms import fill, problem

NDA = (
    "MUTUAL NON-DISCLOSURE AGREEMENT\n\nThis Agreement is made between Alder Foods Ltd and Elm Labs Ltd.\n\n"
    "1. Each party shall keep the other's Confidential Information secret for three years.\n"
)
LEASE = (
    "房屋租赁合同\n\n甲方：青禾置业有限公司\n乙方：白鹭贸易有限公司\n\n第一条 乙方应于每月五日前支付租金。\n"
)
MINUTES = "Minutes of the meeting of 4 May 2025\n\nWe went through the open points with the buying team.\n"
FORBIDDING = """
items:
  - {id: exclusivity, question: Exclusivity, look_for: exclusively, position: forbidden}
  - {id: audit, question: Audit, look_for: audit, position: {clause: forbidden, binds: us}}
"""


def test_each_contract_in_an_archive_gets_a_row_and_the_playbook_for_its_type(jurat):
    deals, matter = jurat.collection("deals"), jurat.matter("deal")
    inner = files.archive({"lease.txt": LEASE})
    pack = {"alder.txt": ALDER, "nda.txt": NDA, "minutes.txt": MINUTES, "more.zip": inner}
    stored = deals.upload("pack.zip", files.archive(pack | {"spare.txt": CEDAR}))
    again = deals.upload("pack.zip", files.archive(pack))
    assert (len(stored.members), again.changed, again.version_id) == (5, True, stored.version_id)
    matter.save("deals")
    rows = {it.document.removeprefix("pack.zip/"): it for it in reviewed(matter).grid()}
    assert {name: (it.contract_type, it.playbook) for name, it in rows.items()} == {
        "alder.txt": ("supply", "commercial"),
        "more.zip/lease.txt": ("lease", "commercial-zh"),
        "nda.txt": ("nda", "nda"),
    }
    state = matter.state()
    assert [(it.document, it.cause) for it in state.readiness.left_out] == [
        ("pack.zip/minutes.txt", "not_a_contract")
    ]
    for row in rows.values():
        assert len(row.cells) == len(jurat.playbooks.get(row.playbook).playbook["items"])
    assert [it.column for it in matter.findings(column="term")] == ["term", "commercial-zh/term", "nda/term"]
    assert [(it.cause, it.count) for it in state.blockers] == [("undecided", len(matter.findings()))]
    filled = [sum(map(bool, line[1:])) for line in sheets(matter.export("xlsx"))["Grid"][2:]]
    assert filled == [len(it.cells) for it in rows.values()]
    report = matter.export("md", appendix=True).decode()
    assert "not a contract" in report and "Not reviewed" not in report

    jurat.playbooks.save("strict", FORBIDDING)
    with pytest.raises(ApiError, match="no document named"):
        matter.choose_playbook("nda.txt", "strict")
    for name in ("nda.txt", "minutes.txt"):
        matter.choose_playbook(f"pack.zip/{name}", "strict")
    assert [len(it.cells) for it in reviewed(matter).grid(playbook="strict")] == [2, 2]
    matter.choose_playbook("pack.zip/nda.txt", None)
    assert next(reviewed(matter).grid(document="nda")).playbook == "nda"
    deals.delete("pack.zip")
    assert not list(deals.documents())


def test_an_archive_that_is_kept_whole_has_nothing_called_absent(api, jurat):
    pack = files.archive({"alder.txt": ALDER, "cedar.txt": CEDAR})
    api.put("/v1/collections/deals/documents/pack.zip?unpack=false", content=pack).raise_for_status()
    matter = reviewed(opened(jurat, {}))
    assert cells(matter)["pack.zip", "insurance"].conclusion.status == "not_read"
    assert "Upload it again" in matter.state().readiness.missing[0].reason
    jurat.collection("deals").upload("pack.zip", pack)
    assert [it.document for it in matter.grid(wait=60)] == ["pack.zip/alder.txt", "pack.zip/cedar.txt"]


def test_a_note_has_no_row_and_leaves_a_product_valid(api, jurat):
    matter = opened(jurat, {"alder.md": ALDER}, analyses=["timeline"])
    admitted(matter)
    api.put("/v1/collections/deals/notes/Draft reply", content=CEDAR).raise_for_status()
    state = matter.state(wait=60)
    assert (state.validity, state.contracts, state.blockers) == ("VALID", 1, [])
    assert [(it.document, it.cause) for it in state.readiness.left_out] == [("Draft reply.md", "note")]
    api.put("/v1/collections/deals/notes/alder", content=ALDER + "\n").raise_for_status()
    assert [it.document for it in matter.grid(wait=60)] == ["alder.md"]


def test_only_a_person_says_that_a_clause_is_absent_and_another_party_is_another_review(jurat):
    jurat.playbooks.save("strict", FORBIDDING)
    matter = reviewed(opened(jurat, {"alder.txt": ALDER}, playbook="strict"))

    def verdicts(**selection):
        return [it.conclusion.position_met for it in matter.findings(**selection)]

    assert matter.state().lacks_party and verdicts() == [None, None]
    matter.decide(matter.findings()[0].id, "accept")
    admitted(matter)
    assert verdicts() == verdicts(product=1) == [True, None]

    matter.save("deals", playbook="strict", party=["Alder Foods Ltd", "Alder Holdings plc"])
    assert [*flags(matter).values()] == [["party"]] * 2 and matter.product(1).validity == "VALID"
    assert [it.decision.carried for it in reviewed(matter).findings()] == [True, True]
    assert not matter.state().lacks_party

    tie = "\n4. Sources. The Buyer shall obtain cartons from nobody else.\n"
    fill(jurat.collection("deals"), {"alder.txt": ALDER + tie})
    reviewed(matter)
    assert verdicts() == [None, None] and matter.findings()[0].previous.conclusion.position_met


def test_terms_are_not_saved_over_a_change_that_their_author_has_not_seen(api, jurat):
    matter = opened(jurat)
    seen = api.get("/v1/matters/deal/terms")
    unless_changed = {"If-Match": seen.headers["ETag"]}
    api.put(
        "/v1/matters/deal", json=seen.json() | {"party": "Ours"}, headers=unless_changed
    ).raise_for_status()
    late = api.put("/v1/matters/deal", json=seen.json() | {"language": "zh"}, headers=unless_changed)
    problem(late, 412, "has changed this matter's terms")
    assert (matter.terms()["party"], matter.terms()["language"]) == ("Ours", None)
