import json

from tests.capabilities.scripted import read_plainly
from tests.matters.deals import ALDER, CEDAR, cells, opened, reviewed
from tests.matters.test_providers import COVER as LEARNED
from tests.matters.test_providers import portfolio
from tests.support.platforms import fill

PACKING = "".join(
    f"\n{at}. Packing. Crate {at} is painted blue and wrapped in paper.\n" for at in range(4, 150)
)
COVER = "\n150. Cover. The Supplier shall carry insurance.\n"
LONG = {"alder.txt": ALDER + PACKING + COVER, "cedar.txt": CEDAR + PACKING + COVER}


def shown_in(body):
    return json.loads(body["messages"][1]["content"])


def reading(body):
    shown = shown_in(body)
    is_clause = any("title" in it for it in shown["asks"])
    return json.dumps(read_plainly("Clauses" if is_clause else "Answers", shown))


def test_a_review_says_its_cost_and_reads_candidates_unless_told_to_read_all(
    platform, key, api, jurat, model
):
    model.script, matter = reading, opened(jurat, LONG)
    model.requests.clear()
    cost = matter.estimate(wait=60)
    assert (cost.requests, cost.contracts, cost.credits, model.requests) == (2, 2, None, [])
    done = platform.call("review", "deal", JURAT_TOKEN=key)
    assert f"{cost.prompt_tokens:,} tokens" in " ".join(done.stderr.split())
    assert "not the whole text" in " ".join(done.stdout.split())
    assert len(model.requests) == 2 and "Crate 90 " not in str(model.requests)
    assert all(it.provenance.candidates_only for it in matter.findings())
    assert matter.estimate().requests == 0

    asked = platform.call("review", "deal", "--whole-text", "--estimate", "--json", JURAT_TOKEN=key)
    assert json.loads(asked.stdout)["prompt_tokens"] > 2 * cost.prompt_tokens and len(model.requests) == 2
    assert not any(it.provenance.candidates_only for it in reviewed(matter).findings())
    assert "Crate 90 " in str(model.requests)

    matter.save("deals", playbook="supply", provider="rules")
    assert matter.estimate().model is None
    with platform.http() as stranger:
        assert stranger.post("/v1/matters/deal/estimate").status_code == 404


def test_a_question_on_a_known_clause_reads_candidates_and_ones_own_reads_all(jurat, model):
    model.script, matter = reading, opened(jurat, {"alder.txt": LONG["alder.txt"]}, playbook=None)
    known = matter.ask("Which law governs the agreement?")
    assert cells(reviewed(matter))["alder.txt", known].provenance.candidates_only
    own = matter.ask("What colour is crate 90 painted?")
    answer = cells(reviewed(matter))["alder.txt", own]
    assert not answer.provenance.candidates_only and "Crate 90 " in answer.conclusion.citations[0].quote


def test_a_large_matter_is_estimated_from_a_sample_with_its_analyses_and_default_playbooks(jurat, model):
    documents = {
        f"{at}.txt": ALDER.replace("Alder", f"Alder{at}").replace("30", f"{at + 9}") for at in range(22)
    }
    matter = opened(jurat, documents, analyses=["events"])
    cost = matter.estimate(wait=60)
    assert (cost.contracts, cost.measured, cost.requests) == (22, 20, 44)
    matter.save("deals")
    assert matter.estimate().requests == 66 and not matter.state().terms["playbook_by_type"]


def test_a_playbooks_own_model_chooses_the_candidates(jurat, model):
    documents, examples = portfolio()
    fill(jurat.collection("labelled"), documents)
    text = f"{ALDER}{PACKING}\n150. Cover. {LEARNED[0]}\n"
    model.script, matter = reading, opened(jurat, {"alder.txt": text}, provider="chat")
    assert jurat.playbooks.learn("supply", collection="labelled", examples=examples).adopted
    found = cells(reviewed(matter))["alder.txt", "insurance"]
    assert found.provenance.candidates_only and "local model points" in found.conclusion.summary
    assert any(LEARNED[0] in shown_in(it)["text"] for it in model.requests[-2:])
