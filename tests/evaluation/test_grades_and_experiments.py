import json
import random

import pytest

from jurat.application.evaluation.grading_rules import faults_of
from jurat.application.evaluation.trials import says
from jurat.evaluation.answers import RunAnswer, band_of
from jurat.evaluation.calibration import apply, calibrate
from jurat.evaluation.comparison import compare
from tests.runtime.graphs import finished, graph, node
from tests.support.platforms import fill, problem, until
from tests.support.scripted_models import Call, Fail, Say, ScriptedModel, last_text, tool_results

SOURCE = (
    "The Buyer shall pay each invoice within thirty days of receiving it."
    " 乙方应于收到发票后三十日内支付全部款项。"
)


@pytest.mark.parametrize(
    ("answer", "band"),
    [
        ('1. It says "the Buyer shall pay each invoice … of receiving it." That is 30 days [1].', "ok"),
        ("合同约定“乙方应于收到发票后三十日内支付全部款项”。", "ok"),
        ("Within 45 days.", "warn"),
        ('It says "the Buyer may pay whenever it has the funds".', "poor"),
        ("It is due in good time. " * 5, "poor"),
        (" ", "poor"),
    ],
)
def test_the_rules_grade_an_answer_against_its_sources(answer, band):
    caps = [cap for cap, _ in faults_of(RunAnswer(question="When?", answer=answer, sources=[SOURCE]))]
    assert band_of(min(caps, default=1)) == band


def test_an_interval_covers_the_true_difference_and_alike_cases_do_not_narrow_it():
    chance, covered = random.Random(1), 0
    for _ in range(60):
        pairs = [({"m": chance.random() < 0.5}, {"m": chance.random() < 0.7}) for _ in range(80)]
        gap = compare(pairs, range(80))["m"].difference
        covered += gap.low <= 0.2 <= gap.high
    assert covered >= 53
    copied = compare(pairs * 5, [*range(80)] * 5)["m"]
    assert copied.difference == gap and compare([({"m": 0}, {"m": 1})] * 3, range(3))["m"].higher is None


def test_no_side_is_called_higher_on_a_handful_of_cases():
    tie, win = ({"cited_right": 1}, {"cited_right": 1}), ({"cited_right": 0}, {"cited_right": 1})
    assert [compare([win] * it + [tie] * 6, range(it + 6))["cited_right"].higher for it in (4, 8)] == [
        None,
        "b",
    ]
    lone = ({"abstained_right": 0}, {"abstained_right": 1})
    assert compare([tie] * 12 + [lone], range(13))["balanced"].higher is None


def test_an_answer_is_not_found_in_a_marker_a_longer_number_or_a_passing_word():
    assert (
        says("No. It may not [1].", "no") and says("为三十日。", "三十日") and says("It is 2.5 days.", "2.5")
    )
    assert not any([says("Yes, on no notice.", "no"), says("Three years [2].", "2"), says("2.5 days", "2")])


def test_a_calibration_is_adopted_only_where_it_helps_on_held_out_answers():
    lenient = calibrate("", [(0.8, 0.25), (0.9, 0.625), (1, 0.875)] * 8)
    assert (lenient.agreement_before, lenient.agreement_after, lenient.adopted) == (0.3333, 1, True)
    assert apply(calibrate("", [(0.7, 0.875)] * 6 + [(0.9, 0.875)] * 14).curve, 0) == 0
    assert calibrate("", [(0.2, 0.25), (0.9, 0.875)] * 10).curve == []


def test_a_poor_answer_gets_one_correction_that_repeats_no_write(
    platform, key, api, jurat, model, tool, tmp_path
):
    remote = tool("file", writes=True)

    def chat(body):
        if '"faults"' in last_text(body):
            return json.dumps({"answer": "Still bad"})
        return "Bad" if tool_results(body) else Say(calls=[Call("file")])

    def judge(body):
        is_bad = "bad" in json.loads(last_text(body))["answer"].lower()
        return json.dumps({"reason": "It says nothing.", "score": 0.8 if is_bad else 1})

    def graded():
        run = finished(jurat, graph(node("a", "agent", tools=["file"], temperature=1)), "File it")
        assert run.output == "Bad"
        return api.get(f"/v1/runs/{run.id}/grade?wait=60").json()

    model.script = chat
    assert graded()["grade"] == {"score": 1, "rules": 1, "judge": None, "reasons": [], "band": "ok"}
    labels = [
        {"question": f"Q{n}", "answer": it, "label": band}
        for n in range(10)
        for it, band in (("Bad", "poor"), ("Fine", "ok"))
    ]
    problem(api.post("/v1/judge/calibrations", json={"answers": labels}), 409, "role judge")
    with ScriptedModel(judge) as server:
        api.post("/v1/models", json=server.spec("judge", roles=["judge"])).raise_for_status()
        assert graded()["grade"]["judge"] == 0.8
        (tmp_path / "labels.jsonl").write_text(
            "\r\n".join(map(json.dumps, labels)) + "\r\n", encoding="utf-8-sig"
        )
        made = json.loads(platform.run("eval", "judge", tmp_path / "labels.jsonl", JURAT_TOKEN=key).stdout)
        assert (made["agreement_before"], made["agreement_after"]) == (0.5, 1)
        poor = graded()
    assert (poor["grade"]["band"], poor["correction"]["answer"], poor["correction"]["grade"]["band"]) == (
        "poor",
        "Still bad",
        "poor",
    )
    (correcting,) = (it for it in model.requests if '"faults"' in last_text(it))
    assert "tools" not in correcting and remote.count == 3


@pytest.mark.ray
def test_an_experiment_compares_two_configurations_over_a_versioned_data_set(api, jurat, model, tool):
    tool("file", writes=True)
    api.post("/v1/memories", json={"text": "Works in euros"})
    model.script = lambda body: "In euros." if "euros" in str(body) else "I do not know."
    fill(jurat.collection("c"), {"a.txt": "The rent is due monthly."})
    cases = [{"question": f"Which currency for deal {it}?", "answers": ["Euros"]} for it in range(10)]
    versions = [jurat.experiments.save_data_set("d", {"cases": it}) for it in (cases, cases, cases[:1])]
    assert versions == [1, 1, 2]
    off, on = (
        {"graph": graph(node("m", "memory", facts=it), node("a", "agent", model="scripted"))} for it in (0, 5)
    )
    done = jurat.experiments.get(
        jurat.experiments.begin(data_set="d", version=1, a=off, b=on)["id"], wait=120
    )
    right = done["report"]["answer_right"]
    assert (right["a"]["value"], right["b"]["value"], right["higher"], done["trials"]) == (0, 1, "b", 20)

    writing = {"graph": graph(node("t", "tool", tool="file"))}
    problem(
        api.post("/v1/experiments", json={"data_set": "d", "a": off, "b": writing}),
        422,
        "only tools that read",
    )
    jurat.experiments.save_data_set(
        "d", {"collection": "c", "cases": [{"question": "When?", "documents": ["a.txt"]}]}
    )
    jurat.collection("c").upload("a.txt", b"The rent is due weekly.")
    problem(api.post("/v1/experiments", json={"data_set": "d", "a": off, "b": on}), 409, "a.txt")


def test_a_qualification_cites_the_experiment_that_it_came_from(api, jurat, model):
    model.script = lambda _: json.dumps(
        {"findings": [{"ask": "law", "status": "found", "quotes": ["Order"]}]}
    )
    clause = "This Agreement is governed by the laws of Ontario."
    documents = {
        f"{it}.txt": f"{clause if it % 2 else 'The goods travel by rail.'} Order {it}." for it in range(20)
    }
    fill(jurat.collection("c"), documents)
    jurat.playbooks.save(
        "p", {"items": [{"id": "law", "question": "Which law governs?", "look_for": "governed by"}]}
    )
    cases = [
        {
            "question": "law",
            "documents": [name],
            "spans": [{"doc_id": name, "start": 0, "end": 20}][: clause in text],
        }
        for name, text in documents.items()
    ]
    jurat.experiments.save_data_set("d", {"collection": "c", "cases": cases})
    sides = {"a": {"provider": "rules"}, "b": {"provider": "chat"}}
    id = jurat.experiments.begin(data_set="d", capability="clause_review", task="p", **sides)["id"]
    assert jurat.experiments.get(id, wait=120)["report"]["balanced"]["higher"] == "a"
    recorded = {
        it["provider"]: (it["experiment"], it["grade"]["qualifies"])
        for it in api.get("/v1/evaluations").json()["items"]
    }
    assert recorded == {"rules": (id, True), "chat": (id, False)}
    (result,) = jurat.capabilities.call(
        "clause_review", "c", task="p", documents=["1.txt"], qualified_only=True
    )
    assert (result["status"], result["provenance"]["provider"]) == ("found", "rules")


def test_a_refused_request_for_triples_is_not_stored_as_having_none(api, jurat, model):
    triple = {"subject": "Alder Foods", "relation": "r", "object": "Leeds", "quote": "it is in leeds"}
    collection = jurat.collection("c")
    fill(collection, {"one.txt": "filler words here. " * 250 + "it is in leeds"})

    def rebuilt(**spec):
        before = collection.readiness().generation
        api.put("/v1/collections/c/spec", json={"triples": True, **spec}).raise_for_status()
        until(lambda: collection.readiness().generation != before)
        return collection.search("Where is Alder Foods?", routes=["graph"], rerank=False).hits

    model.script = lambda body: Fail(400) if "leeds" in last_text(body) else '{"triples": []}'
    assert rebuilt() == []
    model.script = lambda _: json.dumps({"triples": [triple]})
    assert [it.document for it in rebuilt(chunk_size=400)] == ["one.txt"]


def test_a_models_triples_link_what_the_rules_cannot_and_are_paid_for_once(api, jurat, model):
    triples = {
        "one.txt": [
            ("Alder Foods", "Birch Packaging", "it buys from them"),
            ("Alder Foods", "Gorse Bank", "not in the text"),
        ],
        "two.txt": [("Birch Packaging", "Leeds", "their works are in leeds")],
        "three.txt": [("Gorse Bank", "York", "in york")],
    }

    def script(body):
        found = triples[json.loads(last_text(body))["document"]]
        return json.dumps(
            {"triples": [{"subject": s, "relation": "r", "object": o, "quote": q} for s, o, q in found]}
        )

    def reached():
        hits = collection.search("Where is the supplier of Alder Foods?", routes=["graph"], rerank=False).hits
        return [it.document for it in hits]

    def rebuilt(**spec):
        before = collection.readiness().generation
        api.put("/v1/collections/c/spec", json=spec).raise_for_status()
        until(lambda: collection.readiness().generation != before)

    model.script, collection = script, jurat.collection("c")
    fill(
        collection,
        {
            "one.txt": "each week it buys  from them.",
            "two.txt": "Their works are in Leeds.",
            "three.txt": "in york",
        },
    )
    assert reached() == []
    rebuilt(triples=True)
    assert reached() == ["one.txt", "two.txt"]
    rebuilt(triples=True, chunk_size=400)
    assert reached() == ["one.txt", "two.txt"]
    assert api.get("/v1/usage/models").json()["items"][0]["attempts"] == len(model.requests) == 3
