import json
import random

import pytest

from jurat.capabilities.playbooks.schema import starters
from jurat.client import ApiError
from tests.matters.deals import ALDER, CEDAR, PLAYBOOK, cells, contract, opened, reviewed
from tests.support.platforms import fill, problem, until
from tests.support.scripted_models import Fail

# The playbook's wording for insurance finds none of these.
COVER = [
    "The Supplier shall keep an underwritten policy against product claims.",
    "The Supplier must hold an underwritten policy for public claims at all times.",
    "An underwritten policy covering all claims shall be kept up by the Supplier.",
]


def portfolio(size=16):
    """Documents, and an example for each."""
    chance, documents, examples = random.Random(1), {}, []
    for number in range(size):
        text = contract(f"Buyer {number} Ltd", f"Maker {number} Ltd", f"{number + 1} May 2024", 20 + number)
        clauses = {"law": text.partition("Governing law. ")[2].strip(), "insurance": ""}
        if number % 2:
            clauses["insurance"] = chance.choice(COVER)
            text += f"\n4. Cover. {clauses['insurance']}\n"
        labels = [
            {"ask": ask, "spans": [{"start": text.index(it), "end": text.index(it) + len(it)}] if it else []}
            for ask, it in clauses.items()
        ]
        documents[f"{number}.txt"] = text
        examples.append({"documents": [f"{number}.txt"], "labels": labels})
    return documents, examples


def providers(matter):
    return {
        it.column: (it.provenance.provider, it.provenance.qualified) for it in reviewed(matter).findings()
    }


def test_a_provider_is_qualified_by_an_evaluation_and_a_changed_item_inherits_nothing(api, jurat):
    documents, examples = portfolio()
    fill(jurat.collection("labelled"), documents)
    matter = reviewed(opened(jurat, {"alder.txt": ALDER}, qualified_only=True))
    assert {(it.conclusion.status, it.provenance.provider) for it in matter.findings()} == {
        ("no_provider", None)
    }

    wider = PLAYBOOK.replace("look_for: insurance", "look_for: [insurance, underwritten]")
    jurat.playbooks.save("supply", wider)
    graded = jurat.capabilities.evaluate("clause_review", "labelled", task="supply", examples=examples)
    assert api.get("/v1/evaluations").json()["items"] == graded["evaluations"]
    (evaluation,) = graded["evaluations"]
    cited = jurat.experiments.get(evaluation["experiment"])
    balanced = cited["report"]["balanced"]
    assert (balanced["a"]["value"], balanced["b"]["value"]) == (0.5, evaluation["grade"]["score"])
    labelled = f"/v1/data-sets/{cited['design']['data_set']}"
    assert len(api.get(labelled).json()["cases"]) == cited["cases"] == 32
    problem(api.post("/v1/experiments", json=cited["design"]), 422, "earlier evaluations")
    qualified = {"payment": (None, False), "law": ("rules", True), "insurance": ("rules", True)}
    assert providers(matter) == qualified
    absent = cells(matter)["alder.txt", "insurance"]
    assert (absent.conclusion.status, absent.provenance.recall) == ("not_found", 1)

    jurat.playbooks.save("supply", wider.replace("underwritten", "policy"))
    assert providers(matter) == qualified | {"insurance": (None, False)}
    api.delete(labelled).raise_for_status()
    assert api.get("/v1/evaluations").json()["items"] == []


def test_a_playbook_keeps_what_it_learns_only_if_that_is_better_and_only_for_its_tenant(platform, api, jurat):
    documents, examples = portfolio()
    fill(jurat.collection("labelled"), documents)
    jurat.playbooks.save("nda", PLAYBOOK.replace("Must the supplier carry insurance?", "Is there a rider?"))
    matter = opened(jurat, {"alder.txt": f"{ALDER}\n4. Cover. {COVER[0]}\n"}, playbook="nda")
    assert cells(reviewed(matter))["alder.txt", "insurance"].conclusion.status != "found"

    first, second = (jurat.playbooks.learn("nda", collection="labelled", examples=examples) for _ in range(2))
    assert (first.adopted, second.adopted) == (True, False) and first.score > first.old_score
    assert providers(matter) == {"payment": ("rules", False)} | dict.fromkeys(first.items, ("learned", True))
    assert COVER[0] in cells(matter)["alder.txt", "insurance"].conclusion.citations[0].quote

    def learned(http):
        return "learned" in http.get("/v1/playbooks/nda").json()["models"]["items"].values()

    with platform.http() as stranger:
        assert learned(api) and not learned(stranger)
    order = {"collection": "labelled", "document": "1.txt", "reason": "Asked"}
    api.post("/v1/purges", json=order).raise_for_status()
    until(lambda: not learned(api))


def test_a_playbook_learns_from_decisions_made_one_by_one_and_not_in_bulk(api, jurat):
    documents, _ = portfolio(20)
    jurat.playbooks.save("riders", {"items": [{"id": "rider", "question": "Is there a rider?"}]})
    matter = reviewed(opened(jurat, documents, playbook="riders"))
    matter.accept(matter.findings())
    with pytest.raises(ApiError, match="one by one"):
        jurat.playbooks.learn("riders")
    for it in matter.findings():
        quotes = [{"quote": clause} for clause in COVER if clause in documents[it.document]]
        matter.decide(it.id, "modify", status="found" if quotes else "not_found", quotes=quotes)
    assert jurat.playbooks.learn("riders").adopted

    # What it has learned, and the evaluation that qualifies that, follow a new name.
    jurat.playbooks.rename("riders", "annexes")
    assert jurat.playbooks.models("annexes").items == {"rider": "learned"}
    evaluations = api.get("/v1/evaluations").json()["items"]
    assert [(it["task"], it["provider"]) for it in evaluations] == [
        ("annexes", "learned"),
        ("riders", "learned"),
    ]


def test_a_chat_model_reviews_and_writes_the_report_and_a_failed_section_is_named(api, jurat, model):
    quote = "The Buyer shall pay each invoice within 60 days of receiving it."

    def script(body):
        said = body["messages"][1]["content"]
        if said.startswith("Section:"):
            is_payment = said.startswith('Section: "Money"')
            return f"{quote[:-1]} [1]. The penalty is nine million [1]." if is_payment else Fail(400)
        if "topics" in json.loads(said):
            sections = [{"title": "Money", "columns": ["payment"]}, {"title": "Law", "columns": ["law"]}]
            return json.dumps({"sections": sections})
        quoted = {"payment": quote, "law": "the laws of Delaware", "insurance": "The Supplier is insured."}
        return json.dumps(
            {"findings": [{"ask": a, "status": "found", "quotes": [q]} for a, q in quoted.items()]}
        )

    model.script = script
    matter = opened(jurat, {"cedar.txt": CEDAR})
    assert set(providers(matter).values()) == {("chat", False)}
    assert [it.conclusion.status for it in matter.findings()] == ["found", "found", "not_read"]

    output = matter.report("For the board").state(wait=120).output
    assert (output["written"], [it["title"] for it in output["failed"]]) == (["Money"], ["Law"])
    money, law = (it.conclusion for it in matter.findings(column="matter:report"))
    assert "60 days" in money.summary and "nine million" not in money.summary
    assert (money.citations[0].quote, law.status) == (quote, "not_read")


def test_a_starter_and_its_copy_use_the_shipped_models_which_are_not_qualified(api, jurat):
    fill(jurat.collection("deals"), {"alder.txt": ALDER})
    source = jurat.playbooks.get("nda").source
    jurat.playbooks.save("ours", source.replace("Which law governs the agreement?", "Whose law applies?"))
    models = jurat.playbooks.models("ours")
    assert (models.items["governing-law"], models.items["survival"]) == (None, "shipped")

    def by(capability, **request):
        results = jurat.capabilities.call(capability, "deals", documents=["alder.txt"], **request)
        return {it["ask"]: it["provenance"] for it in results}

    used = by("clause_review", task="ours", party=["Alder Ltd", "Alder GmbH"])
    assert (used["governing-law"]["provider"], used["survival"]["provider"]) == ("rules", "learned")
    meaning = starters()["nda"].item_for("survival").meaning
    [shipped] = [it for it in api.get("/v1/shipped-models").json()["items"] if meaning in it["recall"]]
    assert (used["survival"]["qualified"], used["survival"]["recall"]) == (False, shipped["recall"][meaning])
    assert {it["provider"] for it in by("clause_review", task="ours", provider="rules").values()} == {"rules"}
    assert not any(it["provider"] for it in by("clause_review", task="ours", qualified_only=True).values())

    known = next(it for it in models.statements if "shall not solicit" in it)
    asks = [
        {"id": "known", "question": known},
        {"id": "denied", "question": known.replace("shall not", "shall")},
    ]
    for task, first in {"nda": "learned", "ours": "learned", "commercial": "rules"}.items():
        assert [it["provider"] for it in by("statement_check", task=task, asks=asks).values()] == [
            first,
            "rules",
        ]


def test_a_playbook_learns_statements_and_is_not_qualified_on_what_it_learned_from(
    platform, key, api, jurat, tmp_path
):
    statement = "The Supplier carries the risk of claims."
    says = {
        "Entailment": COVER[0],
        "Contradiction": "The Buyer waives any underwritten policy.",
        "NotMentioned": "",
    }
    files = {"corpus": [], "queries": [], "qrels": []}
    for number, (answer, clause) in enumerate([*says.items()] * 8):
        text = contract(f"Buyer {number} Ltd", f"Maker {number} Ltd", f"{number + 1} May 2024", 20 + number)
        query = {"id": f"q{number}", "doc_id": str(number)}
        files["corpus"].append({"id": str(number), "title": str(number), "text": f"{text}\n{clause}"})
        files["queries"].append(query | {"text": statement, "category": "risk", "answers": [answer]})
        span = {"query_id": query["id"], "doc_id": str(number), "start": len(text) + 1}
        files["qrels"] += [span | {"end": span["start"] + len(clause)}] if clause else []
    for name, lines in files.items():
        (tmp_path / f"{name}.jsonl").write_text("\n".join(map(json.dumps, lines)))
    learned = json.loads(
        platform.call("playbook", "learn", "risks", tmp_path, "--json", JURAT_TOKEN=key).stdout
    )
    assert [(it["adopted"], it["score"]) for it in learned["statements"]] == [(True, 1)]
    assert jurat.playbooks.models("risks").statements == {statement: "learned"}
    assert "and 1 statement" in platform.call("playbook", "list", JURAT_TOKEN=key).stdout
    before = api.get("/v1/evaluations").json()
    command = "eval", "statements", tmp_path, "--results", tmp_path / "out.jsonl"
    seen = platform.call(*command, "--playbook", "risks", JURAT_TOKEN=key)
    assert {"accuracy": 1, "contradiction_f1": 1, "trained_on": 24}.items() <= json.loads(seen.stdout).items()
    assert "trained on 24 contracts" in seen.stderr
    assert api.get("/v1/evaluations").json() == before

    unanswered = [{"documents": ["0.txt"], "labels": [{"ask": "s", "answer": "supported"}]}]
    lesson = {"collection": "any", "examples": unanswered, "statements": [{"id": "s", "question": statement}]}
    problem(api.post("/v1/playbooks/risks/lessons", json=lesson), 422, "must be not_mentioned")
