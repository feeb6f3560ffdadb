import hashlib
import json

import pytest

from jurat.capabilities.playbooks.schema import starters
from jurat.client import ApiError
from tests.matters.deals import reviewed
from tests.redlines.oracle import accepted_text, check_law, comments_of, parts_of
from tests.redlines.word_files import plain_file
from tests.support.counting_server import Reply
from tests.support.files import pdf
from tests.support.mail_server import MailServer
from tests.support.platforms import fill, problem, until
from tests.support.scripted_models import last_text

PLAYBOOK = """
items:
  - id: payment
    title: Payment terms
    question: When must invoices be paid?
    look_for: pay + invoice
    position: {says: SECRET position, at_least: 30 days}
    fallbacks: [{says: SECRET fallback, at_least: 21 days}]
    comment: We pay at 30 days.
    note: SECRET note
  - id: non-compete
    question: Is a party restricted from competing?
    look_for: compete
    position: {clause: forbidden, binds: us, wording: "{us} is free to carry on any business."}
    comment: We must stay free to trade.
  - id: insurance
    title: Insurance
    question: Must the supplier carry insurance?
    look_for: insurance
    position: {wording: "{them} shall maintain insurance."}
"""
LINES = [
    "SUPPLY AGREEMENT",
    "This Supply Agreement is made between Alder Ltd (the “Buyer”) and Birch Ltd (the “Supplier”).",
    "1. Payment. The Buyer shall pay each invoice within ten (10) days.",
    "2. Competition. The Buyer shall not compete with the Supplier; and shall buy all cartons from it.",
    "3. Law. This Agreement is governed by the laws of England.",
]
INSURED = "4. Insurance. The Supplier shall maintain insurance."
WE = "Alder Ltd"


def opened(jurat, **documents):
    fill(jurat.collection("deals"), {"supply.docx": plain_file(*LINES), **documents})
    jurat.playbooks.save("supply", PLAYBOOK)
    (matter := jurat.matter("deal")).save(
        "deals", playbook="supply", party=["SECRET Holdings", WE], provider="rules"
    )
    return reviewed(matter)


def edits_of(redline):
    return {it.item: it for it in redline.state().edits}


def test_a_reviewer_changes_a_redline_and_their_choices_outlive_a_new_draft(
    platform, key, api, jurat, model, tmp_path
):
    other = "\n".join(LINES).replace("Birch", "Cedar").replace("ten (10)", "14")
    matter = opened(jurat, **{"other.pdf": pdf([other])})
    redline = matter.redline("supply.docx")
    edits = edits_of(redline)
    assert [(it.kind, it.reason) for it in edits.values()] == [
        ("figure", None),
        ("comment", "other_terms"),
        ("insert", None),
    ]
    matter.decide(edits["payment"].finding, "accept", "SECRET reason")
    login = {"JURAT_TOKEN": key, "JURAT_URL": platform.instance.url}
    platform.run("matter", "redline", "deal", "supply.docx", file := tmp_path / "out.docx", **login)
    check_law(plain_file(*LINES), data := file.read_bytes(), WE)
    assert accepted_text(data, WE) == [it.replace("ten (10)", "thirty (30)") for it in (*LINES, INSURED)]
    assert set(comments_of(data, WE).values()) == {
        "We pay at 30 days.",
        "We must stay free to trade. We propose: “The Buyer is free to carry on any business.”",
        "We propose this change.",
    }
    listed = parts_of(matter.redline("other.pdf").export())
    assert (
        b"within 30 days" in listed["word/document.xml"]
        and b"We pay at 30 days." in listed["word/document.xml"]
    )
    assert b"SECRET" not in b"".join([*parts_of(data).values(), *listed.values()])

    drafted = "The Buyer shall buy all cartons from the Supplier."
    model.script = lambda _: json.dumps({"wording": drafted})
    assert redline.draft(edits["non-compete"].finding).draft == drafted and redline.export() == data
    assert "shall not compete" in last_text(model.requests[-1])
    redline.draft(edits["payment"].finding)
    assert "SECRET note" not in str(model.requests) and "SECRET fallback" not in str(model.requests)
    redline.choose(edits["non-compete"].finding, "wording", wording=drafted, comment="Agreed\x01 by phone.")
    platform.run("matter", "edit", "deal", "supply.docx", "payment", "--fallback", "1", **login)
    redline.choose(edits["insurance"].finding, "drop")
    with pytest.raises(ApiError, match="no fallback 2"):
        redline.choose(edits["payment"].finding, "fallback", fallback=2)
    data = redline.export()
    assert accepted_text(data, WE)[2:] == [
        LINES[2].replace("ten (10)", "twenty-one (21)"),
        f"2. Competition. {drafted}",
        LINES[4],
    ]
    assert set(comments_of(data, WE).values()) == {"We propose this change.", "Agreed by phone."}
    assert [it.event for it in jurat.security.audit()].count("redline.edit_chosen") == 3

    address = f"/v1/matters/deal/redline/edits/{edits['insurance'].finding}"
    dropping = {"document": "supply.docx", "choice": "drop"}
    problem(api.put(address, json=dropping | {"after": "none"}), 409, "has changed this edit since")
    seen = edits_of(redline)["insurance"].choice.at.isoformat()
    api.put(address, json=dropping | {"after": seen}).raise_for_status()

    fill(
        jurat.collection("deals"),
        {"supply.docx": (second := plain_file(*(it.replace("ten (10)", "15") for it in LINES)))},
    )
    with pytest.raises(ApiError, match="Review the matter first"):
        redline.export()
    edits = edits_of(reviewed(matter).redline("supply.docx"))
    assert edits["payment"].choice is None and edits["insurance"].kind == "dropped"
    assert edits["non-compete"].after == drafted and edits["non-compete"].choice.from_model
    matter.decide(edits["payment"].finding, "reject", "Fine by us")
    assert "payment" not in edits_of(redline)
    assert "within 15 days" in accepted_text(redline.export(), WE)[2]

    deleted = redline.state().version_id
    jurat.collection("deals").delete("supply.docx")
    fill(jurat.collection("deals"), {"renamed.docx": second})
    assert edits_of(reviewed(matter).redline("renamed.docx"))["non-compete"].after == drafted
    for order in ({"version": str(deleted)}, {"collection": "deals", "document": "renamed.docx"}):
        api.post("/v1/purges", json=order | {"reason": "Done"}).raise_for_status()
    until(lambda: not platform.sql("SELECT 1 FROM redline_choices WHERE choice LIKE '%%Agreed by phone%%'"))


def test_an_issues_list_proposes_one_reading_of_a_sentence_with_two_departures(jurat):
    clause = "1. Renewal. This Agreement renews for successive {} terms unless a party gives {} days' notice."
    fill(jurat.collection("deals"), {"a.txt": "\n\n".join([*LINES[:2], clause.format("3-year", 180)])})
    items = [it for it in starters()["commercial"].items if it.id.startswith("renewal")]
    jurat.playbooks.save("renewals", json.dumps({"items": [it.model_dump(mode="json") for it in items]}))
    (matter := jurat.matter("deal")).save("deals", playbook="renewals", party=WE, provider="rules")
    listed = parts_of(reviewed(matter).redline("a.txt").export())["word/document.xml"].decode()
    assert listed.count(clause.format("1-year", 90).removeprefix("1. Renewal. ")) == 2


def test_only_the_bytes_that_were_seen_are_sent_and_never_twice_blindly(api, jurat, tool):
    redline = opened(jurat).redline("supply.docx")
    seen = hashlib.sha256(data := redline.export()).hexdigest()
    dropping = tool("dropping", lambda _: Reply(drop=True), writes=True)
    guarded = tool("guarded", effect_class="IRREVERSIBLE_OR_HIGH_RISK")
    with MailServer() as mail:
        smtp = {"name": "mail", "kind": "smtp", "host": "127.0.0.1", "port": mail.port, "security": "none"}
        classes = {"effect_class": "NON_IDEMPOTENT_WRITE", "retry_safety": "MANUAL_ONLY"}
        api.post("/v1/tools", json=smtp | classes | {"sender": "legal@example.org"}).raise_for_status()
        (run,) = {
            redline.deliver(seen, "mail", ["them@example.org"], idempotency_key="k").run for _ in range(2)
        }
        runs = [
            jurat.runs.get(it)
            for it in (run, *(redline.deliver(seen, it).run for it in ("dropping", "guarded")))
        ]
        assert [it.state(wait=60).status for it in runs] == [
            "COMPLETED",
            "WAITING_RECONCILIATION",
            "WAITING_APPROVAL",
        ]
        ((attached,),) = (message.iter_attachments() for message in mail.to("them@example.org"))
        assert (attached.get_filename(), attached.get_content()) == ("supply-redline.docx", data)
    with pytest.raises(ApiError, match="already"):
        redline.deliver(seen, "mail", ["Them@example.org"])
    with pytest.raises(ApiError, match="may have"):
        redline.deliver(seen, "dropping", again=True)

    redline.choose(edits_of(redline)["payment"].finding, "drop")
    jurat.runs.decide(jurat.runs.pending()[0].id, "grant")
    assert "no longer the file" in runs[2].state(wait=60).error
    assert [it.state for it in redline.deliveries()] == ["DELIVERED", "UNKNOWN", "FAILED"]
    with pytest.raises(ApiError, match="no longer the file"):
        redline.deliver(seen, "guarded")
    assert (dropping.count, guarded.count) == (1, 0)
