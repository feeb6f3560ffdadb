"""What a turn says: its checked citations, its failure, its wait, and what it did not do."""

import json
import re

import pytest

from tests.assistant.scripts import LEASES, MONDAYS, NOTICE, script, search
from tests.assistant.sockets import talking, texts
from tests.runtime.graphs import graph, node
from tests.support.platforms import fill, until
from tests.support.recorded import GRANITE
from tests.support.scripted_models import Call, Fail, Say, offered, tool_results


@pytest.fixture
def leases(jurat):
    fill(jurat.collection("leases"), LEASES)


def last_request(model):
    return [it for it in model.requests if offered(it)][-1]


def test_a_reply_cites_checked_passages_and_loses_what_they_do_not_support(
    platform, key, jurat, model, leases
):
    wrong = "The tenant may never terminate the lease [1]. The deposit is $9 [2]. It is 30 days [1]."
    script(
        model,
        [search("shop.html"), search("barn.txt")],
        [search("barn.txt")],
        f"I looked. {NOTICE} {wrong}\n\n- The barn's deposit is $4,000.",
    )
    with talking(jurat) as talk:
        talk.send("say", text="What are the terms?")
        events = talk.until("done")
    (turn,) = jurat.assistant.turns()
    assert turn.reply == f"I looked. {NOTICE}\n\n- The barn's deposit is $4,000 [2]."
    assert texts(events, "text") == [turn.reply] and len(events[-1]["citations"]) == 2
    assert (turn.unsupported, turn.unchecked) == (3, 1)
    assert [(it.number, it.document, jurat.check(it)) for it in turn.citations] == [
        (1, "shop.html", True),
        (2, "barn.txt", True),
    ]
    shown = tool_results(last_request(model))
    assert [it.splitlines()[1][:3] for it in shown] == ["[1]", "[2]", "[2]"] and "thirty" not in shown[0]
    assert "$4,000" in shown[1] and "$4,000" not in shown[2]

    printed = platform.run("tell", "And again?", JURAT_TOKEN=key).stdout
    assert all(it in printed for it in ("barn.txt", "checked", "unsupported: 3", "passage: 1 statement"))

    script(model, "As I said, it is 90 days [1].")
    later = jurat.assistant.tell("How long was it?")
    assert (later.reply, later.citations, later.unchecked) == ("As I said, it is 90 days.", [], 1)
    assert "[1]" not in json.dumps(last_request(model)["messages"][1:])

    script(model, "It does not name a governing law. Nor a court.")
    assert jurat.assistant.tell("And which law governs it?").unchecked == 2

    script(model, [search("barn.txt")], "The deposit is $9 [1].")
    emptied = jurat.assistant.tell("What is the deposit?")
    assert "did not support" in emptied.reply and [it.document for it in emptied.citations] == ["barn.txt"]


def test_a_model_is_shown_the_collections_and_need_name_none_where_there_is_no_choice(jurat, model, leases):
    def search_arguments():
        return last_request(model)["tools"][0]["function"]["parameters"]["properties"]

    anywhere = Call("knowledge_search", {"query": "deposit for the barn"})
    script(model, [anywhere], "The deposit is $4,000 [1].")
    assert [it.document for it in jurat.assistant.tell("The deposit?").citations] == ["barn.txt"]
    assert search_arguments().keys() == {"query", "limit"}
    assert "matter_status" not in offered(last_request(model))

    fill(jurat.collection("farms"), {"field.txt": "The deposit for the field is $10."})
    jurat.assistant.tell("And now?")
    assert search_arguments()["collection"]["enum"] == ["farms", "leases"]
    assert "which is one of: farms, leases" in tool_results(last_request(model))[0]
    jurat.assistant.change(collection="leases")
    assert [it.document for it in jurat.assistant.tell("Once more?").citations] == ["barn.txt"]


def test_a_made_up_name_finds_nothing_and_the_error_says_how_to_go_on(jurat, model, leases):
    made_up = [
        Call(**GRANITE["a search in a collection that it made up"]),
        Call(**GRANITE["a search in a file that it made up"]),
        Call("knowledge_search", {"query": "deposit", "documents": ["shop.html", "mill.txt"]}),
        Call("parse_document", {"document": "barn"}),
        Call("jurat_list_deadlines", {"collection": "my contracts!"}),
    ]
    script(model, made_up, "I found nothing.")
    assert jurat.assistant.tell("What is the deposit?").citations == []
    searched, guessed, mill, parsed, listed = tool_results(last_request(model))
    assert "one of: leases" in searched and "one of: leases" in listed
    assert "no document named 'Lifeway_endorsement_agreement.pdf'. Search with `query` alone" in guessed
    assert "no document named 'mill.txt'" in mill and "no document named 'barn'" in parsed
    assert "barn.txt" not in guessed + mill + parsed


def test_a_real_models_answer_gets_a_checked_citation(jurat, model):
    law = (
        "This Agreement will be construed and governed in accordance with the laws of the State of Illinois,"
    )
    text = f"Endorsement Agreement\n\n{law} without regard to conflict of laws principles."
    fill(jurat.collection("deals"), {"Lifeway Endorsement Agreement.txt": text})
    answer = GRANITE["the assistant's answer, with its number after the full stop"]
    script(model, [Call(**GRANITE["the search after the error"])], answer)
    turn = jurat.assistant.tell("Which law governs the Lifeway endorsement agreement?")
    assert turn.reply.endswith("principles [1].") and (turn.unsupported, turn.unchecked) == (0, 0)
    assert [jurat.check(it) for it in turn.citations] == [True]


def test_a_partys_name_keeps_a_search_to_its_contract(jurat, model):
    contract = (
        'Supply Agreement\n\nThis Agreement is between {} Ltd ("Supplier") and Moss Foods Inc. ("Buyer").\n\n'
        "1. Governing law. This Agreement is governed by the laws of {}."
    )
    fill(
        jurat.collection("deals"),
        {"1.txt": contract.format("Quorvane", "Texas"), "2.txt": contract.format("Brindlewick", "Ohio")},
    )
    script(model, [Call("knowledge_search", {"query": "Which law must Quorvane follow?"})], "Done.")
    jurat.assistant.tell("Which law?")
    (shown,) = tool_results(last_request(model))
    assert "Texas" in shown and "Ohio" not in shown


def test_a_number_cites_nothing_after_a_search_that_found_nothing(jurat, api, model):
    api.put("/v1/collections/empty").raise_for_status()
    script(model, [Call("knowledge_search", {"collection": "empty", "query": "cap"})], "The cap is $5 [1].")
    turn = jurat.assistant.tell("What is the cap?")
    assert (turn.reply, turn.citations, turn.unchecked) == ("The cap is $5.", [], 1)


def test_an_agent_that_cites_streams_no_unchecked_or_cut_sentence_to_a_chat_client(api, model, leases):
    clerk = node("clerk", "agent", tools=["knowledge_search"], cite=True, max_tokens=500)
    api.put("/v1/agents/clerk", json={"graph": graph(clerk)}).raise_for_status()
    said = "The deposit is $4,000 [1]. The deposit is $9 [1]. The deposit for the barn is"
    script(model, [search("barn.txt")], Say(said, finish="length"))
    asked = {"model": "clerk", "messages": [{"role": "user", "content": "The deposit?"}], "stream": True}
    chunks = re.findall(r"data: ({.*)", api.post("/v1/chat/completions", json=asked).text)
    deltas = [choice["delta"] for it in chunks for choice in json.loads(it)["choices"]]
    assert "".join(it.get("content") or "" for it in deltas) == "The deposit is $4,000 [1]."


def test_an_agent_that_cites_is_reminded_of_its_own_prompt_and_not_shown_the_runs_input(jurat, model, leases):
    clerk = node("clerk", "agent", tools=["knowledge_search"], cite=True, prompt="Find the deposit.")
    script(model, [search("barn.txt")], "The deposit is $4,000 [1].")
    assert (
        jurat.runs.start(graph=graph(clerk), input={"message": "Not for it"}).state(wait=60).status
        == "COMPLETED"
    )
    assert 'asked: "Find the deposit."' in tool_results(last_request(model))[0]
    assert "Not for it" not in json.dumps(last_request(model))


def test_nobody_is_asked_to_approve_a_schedule_that_cannot_be_made(jurat, model, leases):
    for change, cause in (
        ({}, "time_zone"),
        ({"cron": "often"}, "five fields"),
        ({"cron": None, "at": "2001-01-01T09:00", "time_zone": "UTC"}, "has passed"),
    ):
        script(model, [search("barn.txt")], [Call(MONDAYS.name, MONDAYS.arguments | change)], "I could not.")
        assert jurat.assistant.tell("Look every Monday").status == "COMPLETED"
        assert cause in tool_results(last_request(model))[-1]


def test_a_failed_turn_keeps_its_reason(jurat, model):
    model.script = lambda _: Fail(400)
    failed = jurat.assistant.tell("你好")
    assert failed.reply.startswith("此事未能完成") and "400" in failed.reply and "Node" not in failed.reply
    assert jurat.assistant.turns() == [failed]


def test_a_first_schedule_waits_in_the_list_and_is_made_in_the_computers_time_zone(
    jurat, member, model, leases
):
    script(model, [search("barn.txt")], [MONDAYS], "It is scheduled.")
    waiting = jurat.assistant.tell("Look every Monday", time_zone="Asia/Shanghai")
    assert waiting.status == "WAITING_APPROVAL" and jurat.assistant.turns() == [waiting]
    assert member("ann").assistant.turns() == []
    with talking(jurat) as reloaded:
        reloaded.send("time_zone", name="Europe/Paris")
        (approval,) = jurat.runs.pending(waiting.run)
        jurat.runs.decide(approval.id, "grant")
        assert "It is scheduled." in reloaded.until("announcement")[-1]["text"]
    assert [(it.status, it.reply) for it in jurat.assistant.turns()] == [("COMPLETED", "It is scheduled.")]
    assert [it.time_zone for it in jurat.assistant.schedules()] == ["Asia/Shanghai"]


def test_the_socket_gives_a_user_with_no_time_zone_the_browsers(jurat):
    jurat.assistant.change(name="Quill")
    with talking(jurat) as talk:
        talk.send("time_zone", name="Europe/Paris")
        assert until(lambda: jurat.assistant.profile()["time_zone"], 10) == "Europe/Paris"
    assert jurat.assistant.profile()["name"] == "Quill"


def test_with_no_model_it_says_what_it_did_not_do(jurat):
    tell = jurat.assistant.tell
    assert tell("Remind me 30 days before each renewal").reply.startswith(
        "I made no reminder. I have no chat"
    )
    fill(jurat.collection("leases"), LEASES)
    assert tell("提醒我").reply.startswith("我没有设置提醒。请告诉我")
    assert "scheduled nothing" in tell("Start a review of the barn's deposit").reply
    quoted = tell("On what notice may the tenant terminate the lease?")
    assert quoted.quotes_only and "scheduled nothing" not in quoted.reply
    assert [(it.document, jurat.check(it)) for it in quoted.citations] == [("shop.html", True)]
    assert jurat.assistant.turns()[-1] == quoted


@pytest.mark.ray
def test_the_gateway_and_a_run_worker_both_reach_the_entailment_models_deployment(jurat, model, leases):
    said = f"{NOTICE} The tenant may never terminate the lease [1]."
    model.script = lambda _: said
    answer = jurat.collection("leases").ask(
        "On what notice may the tenant terminate?", documents=["shop.html"]
    )
    script(model, [search("shop.html")], said)
    assert answer.answer == jurat.assistant.tell("What is the notice?").reply == NOTICE
