"""Severities, fallbacks, wording and notes, from the playbook to the product."""

import io
import json
import zipfile

import pytest

from jurat.client import ApiError
from tests.matters.deals import CEDAR, PLAYBOOK, admitted, cells, flags, opened, reviewed

NOTE = "heliotrope"
GRADED = PLAYBOOK.replace(
    "    position: {at_most: 45 days}\n",
    f"""    severity: high
    position:
      at_most: 45 days
      wording: "{{us}} shall pay {{them}} within 45 days."
    fallbacks:
      - {{says: Fifty days., at_most: 50 days}}
      - {{says: Sixty days., at_most: 60 days}}
    comment: Our usual terms.
    note: Finance says {NOTE}.
""",
)
LATE = "cedar.txt", "payment"


def test_a_finding_keeps_its_fallback_and_its_decision_while_the_playbook_is_edited(jurat):
    matter = opened(jurat)
    jurat.playbooks.save("supply", GRADED)
    [late] = reviewed(matter).findings(fallback=True)
    assert (late.document, late.severity) == ("cedar.txt", "high")
    assert (late.conclusion.position_met, late.conclusion.fallback) == (False, 2)
    assert [it.document for it in matter.grid(sort="severity")] == ["cedar.txt", "alder.txt"]
    assert {it.column for it in matter.findings(severity="high")} == {"payment"}

    with pytest.raises(ApiError, match="no fallback 3"):
        matter.decide(late.id, "modify", fallback=3)
    with pytest.raises(ApiError, match="departs from the position"):
        matter.decide(late.id, "modify", fallback=1, position_met=True)
    matter.decide(late.id, "modify", fallback=1)
    receipt = admitted(matter)

    def after_saving(source):
        jurat.playbooks.save("supply", source)
        now = cells(reviewed(matter))[LATE]
        assert (now.id, now.decision.kind, flags(matter)) == (late.id, "modify", {})
        return now.conclusion.fallback

    reworded = GRADED.replace("high", "low").replace("shall pay", "must pay").replace("Our usual", "Fair")
    assert after_saving(reworded.replace("Finance says", "Ask about")) == 1
    assert after_saving(GRADED.replace("fallbacks:", "fallbacks:\n      - {at_most: 46 days}")) == 2
    assert after_saving(GRADED.replace("50 days", "48 days")) is None
    assert cells(matter, product=receipt.version)[LATE].conclusion.fallback == 1


def test_a_chat_model_names_the_fallback_and_a_note_reaches_no_prompt_or_export(jurat, model):
    prompts = []

    def script(body):
        prompts.append(json.dumps(body))
        said = body["messages"][1]["content"]
        if said.startswith("Section:"):
            return "The Buyer shall pay each invoice within 60 days of receiving it [1]."
        if "topics" in json.loads(said):
            return json.dumps({"sections": [{"title": "Money", "columns": ["payment"]}]})
        quote = "The Buyer shall pay each invoice within 60 days of receiving it."
        found = {"status": "found", "quotes": [quote], "position_met": False, "fallback": 2}
        rest = [{"ask": it, "status": "not_found"} for it in ("law", "insurance")]
        return json.dumps({"findings": [{"ask": "payment", **found}, *rest]})

    model.script = script
    matter = opened(jurat, {"cedar.txt": CEDAR})
    jurat.playbooks.save("supply", GRADED)
    late = cells(reviewed(matter))[LATE]
    assert (late.provenance.provider, late.conclusion.fallback) == ("chat", 2)
    assert matter.report().state(wait=120).output["written"] == ["Money"]
    assert "Sixty days." in prompts[0] and NOTE not in "".join(prompts)

    # Every export and delivery is rendered from the product, which the bundle holds whole.
    version = admitted(matter).version
    with zipfile.ZipFile(io.BytesIO(matter.export("bundle", version))) as bundle:
        assert b"Sixty days." in bundle.read("product.json")
        assert [it for it in bundle.namelist() if NOTE.encode() in bundle.read(it)] == []
    assert NOTE.encode() not in matter.export("md", appendix=True)


def test_an_item_is_tried_on_a_pasted_clause_saved_or_not(platform, key, jurat, tmp_path):
    clause = "乙方可以提前十五日书面通知解除本合同。"
    trial = jurat.playbooks.try_item(
        "commercial-zh", "termination-for-convenience", clause, party="甲方", other_party="乙方"
    )
    assert (trial.status, trial.binds, trial.position_met, trial.fallback) == ("found", "us", False, 1)
    assert (trial.quotes, trial.provider) == ([clause], "learned")

    clause = "The Buyer shall pay each invoice within 50 days."
    unnamed = jurat.playbooks.try_item("draft", "payment", clause, playbook=GRADED)
    assert (unnamed.fallback, unnamed.wordings[0].is_filled) == (1, False)
    with pytest.raises(ApiError, match="It has: payment, law"):
        jurat.playbooks.try_item("draft", "audit", clause, playbook=GRADED)

    (draft := tmp_path / "draft.yaml").write_text(GRADED)
    arguments = [
        "draft",
        "payment",
        clause,
        "--file",
        str(draft),
        "--party",
        "Buyer",
        "--other-party",
        "Birch",
    ]
    env = {"JURAT_URL": platform.instance.url, "JURAT_TOKEN": key}
    printed = platform.call("playbook", "try", *arguments, **env).stdout
    assert "DEPARTS from the position; high severity; meets fallback 1" in printed
    assert "The Buyer shall pay Birch within 45 days." in printed
    assert "draft" not in jurat.playbooks.versions()
