"""What a review makes of a small model's real replies, faults and all."""

import asyncio
import json
from functools import cache

import pytest

from jurat.capabilities.chat import shortlists
from jurat.capabilities.chat.limits import USUAL_LIMITS, RequestLimits
from jurat.capabilities.chat.providers import provide
from jurat.capabilities.chat.reply_schemas import Answers, Clauses, Statements
from jurat.capabilities.clause_review.starter_models import starter_finder
from jurat.capabilities.definitions import Capability
from jurat.capabilities.playbooks.schema import starters
from jurat.capabilities.tasks import Task, TaskText
from tests.capabilities.scripted import Scripted
from tests.knowledge.parsing.reading import read
from tests.samples.build import SAMPLES
from tests.support.recorded import GRANITE

CONTRACT = "harrowgate-supply-agreement.pdf"
FOUR = ("renewal-notice", "non-compete", "liability-cap", "insurance")


@cache
def contract():
    return TaskText(CONTRACT, read(CONTRACT, (SAMPLES / CONTRACT).read_bytes()).text)


def review(model, *ids, limits=USUAL_LIMITS):
    items = tuple(it for it in starters()["commercial"].items if it.id in ids)
    task = Task((contract(),), items, ("Veldmoor Cycles Ltd",))
    listed = shortlists.for_items(task, lambda _: starter_finder())
    found = asyncio.run(provide(Capability.CLAUSE_REVIEW, task, model, "Read closely.", limits, listed))
    return {it.ask: it for it in found}


def first_quote(candidate):
    return " ".join(contract().text[candidate.spans[0].start : candidate.spans[0].end].split())


def test_a_reply_that_quotes_the_clause_stands():
    found = review(Scripted(GRANITE["the right clause"]), "liability-cap")["liability-cap"]
    assert (found.status, found.position_met, found.fallback) == ("found", True, None)
    assert "125%" in first_quote(found) and "local model" not in found.summary


def test_a_quotation_that_was_given_a_capital_is_found_and_one_of_the_position_is_not():
    found = review(Scripted(GRANITE["several asks, with the position quoted"]), *FOUR)
    assert first_quote(found["liability-cap"]).startswith("each party's total liability")
    assert (found["non-compete"].status, found["non-compete"].position_met) == ("not_read", None)
    assert {found[it].status for it in ("renewal-notice", "insurance")} == {"unclear"}


def test_the_asks_that_it_skips_are_not_called_absent():
    found = review(Scripted(GRANITE["several asks, of which it answers one"]), *FOUR)
    assert {found[it].status for it in FOUR[1:]} == {"not_read"}


@pytest.mark.parametrize(
    ("reply", "item", "words"),
    [
        ("the sentence before the clause", "insurance", "product liability insurance"),
        ("another notice period", "renewal-notice", "ninety days"),
    ],
)
def test_a_right_answer_with_the_wrong_quotation_cites_the_clause_first_and_says_so(reply, item, words):
    found = review(Scripted(GRANITE[reply]), item)[item]
    assert words in first_quote(found) and "different passages" in found.summary
    assert (found.position_met, found.fallback) == (True, None)


def test_quotations_for_a_clause_that_is_not_there_are_ignored():
    found = review(Scripted(GRANITE["a clause that is not there"]), "non-compete")["non-compete"]
    assert (found.status, found.spans, found.position_met) == ("not_found", (), None)


def test_a_clause_that_only_the_chat_model_finds_says_so_and_its_cut_marks_do_no_harm():
    model = Scripted(GRANITE["a clause that is not there"].replace("not_found", "found"))
    found = review(model, "non-compete")["non-compete"]
    assert "local model finds no such clause" in found.summary
    assert len(found.spans) == 4 and len(model.requests) == 1


def test_a_model_that_tidies_a_scanned_sentence_is_shown_it_and_counts_only_once_it_copies_it():
    loose, exact = (
        GRANITE["two sentences run together, with misprints corrected"],
        GRANITE["the sentence that it was then shown"],
    )
    (sentence,) = json.loads(exact)["findings"][0]["quotes"]
    text = f"Agency Agreement\n{sentence}\nThis agreement is executed the date first hereinafter written,"
    items = tuple(it for it in starters()["commercial"].items if it.id == "governing-law")

    def finding(model):
        return asyncio.run(provide(Capability.CLAUSE_REVIEW, Task((TaskText("a", text),), items), model, ""))[
            0
        ]

    found = finding(model := Scripted(loose, exact))
    assert json.dumps(sentence) in model.requests[1].messages[-1].content
    assert (found.status, [text[it.start : it.end] for it in found.spans]) == ("found", [sentence])
    assert finding(Scripted(loose)).status == "not_read"


def test_a_small_model_gets_one_ask_at_a_time_after_the_text():
    model = Scripted(lambda _, shown: {"findings": [{"ask": shown["asks"][0]["id"], "status": "not_found"}]})
    review(model, *FOUR, limits=RequestLimits(one_ask=True))
    assert sorted(ask["id"] for it in model.shown for ask in it["asks"]) == sorted(FOUR)
    for request, shown in zip(model.requests, model.shown, strict=True):
        (ask,) = shown["asks"]
        assert request.messages[1].content.endswith(json.dumps(ask["question"]) + "}]}")


@pytest.mark.parametrize("form", [Clauses, Answers, Statements])
def test_a_forced_reply_has_its_status_after_its_summary_and_quotations(form):
    (finding,) = form.model_json_schema()["$defs"].values()
    assert (
        list(finding["properties"])[:4] == finding["required"][:4] == ["ask", "summary", "quotes", "status"]
    )
