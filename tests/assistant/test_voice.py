"""Spoken turns: with the real local models, and with providers of the user's own."""

import threading
import wave
from contextlib import ExitStack

import pytest

from tests.assistant.sockets import UTTERANCE, quiet, talking, texts, voice
from tests.runtime.graphs import finished, graph, node
from tests.support.platforms import fill, until
from tests.support.scripted_models import Call, Say, ScriptedModel, last_text, tool_results
from tests.support.speech_servers import KEY, OpenAiAudio, Volcengine


@pytest.fixture
def provider(api):
    with ExitStack() as servers:

        def add(server, priority=100):
            route = f"/v1/assistant/speech-providers/{type(server).__name__}"
            api.put(route, json=server.spec | {"priority": priority}).raise_for_status()
            return servers.enter_context(server)

        yield add


@pytest.mark.long
@pytest.mark.ray
def test_jurat_talk_answers_a_spoken_question_aloud_with_local_models(
    platform, jurat, key, spoken_question, tmp_path
):
    fill(jurat.collection("deals"), {"supply.txt": "The customer must pay each invoice within thirty days."})
    reply = tmp_path / "reply.wav"
    said = platform.json("talk", spoken_question, "--out", reply, JURAT_TOKEN=key)
    assert "invoice" in said["transcript"].lower() and "within thirty days" in said["reply"]
    with wave.open(str(reply)) as sound:
        assert sound.getnframes() > 2 * sound.getframerate()
    heard_back = platform.json("talk", reply, JURAT_TOKEN=key)["transcript"].lower()
    assert "customer must" in heard_back and "days" in heard_back

    (tmp_path / "notes.wav").write_text("This is no recording.")
    assert "not a recording" in platform.run("talk", tmp_path / "notes.wav", status=1, JURAT_TOKEN=key).stderr
    assert jurat.assistant.talk(quiet(1)).transcript == ""


def test_the_reply_is_spoken_whole_while_the_voice_model_still_writes(platform, api, jurat, model, provider):
    audio = provider(OpenAiAudio())
    sentences = ["Yes.", "Rent is due on the 1st!", "租金按月支付。", "No full stop"]
    with ScriptedModel(lambda _: Say(" ".join(sentences), pace=0.15)) as quick, talking(jurat) as talk:
        api.post("/v1/models", json=quick.spec("quick", roles=["voice"])).raise_for_status()
        talk.push()
        events = talk.until("done")
    kinds = [it["type"] for it in events]
    assert texts(events, "transcript") == ["What is due?"] and audio.heard == [UTTERANCE]
    assert texts(events, "audio") == sentences
    assert "".join(texts(events, "text")) == events[-1]["reply"] == " ".join(sentences)
    assert "text" in kinds[kinds.index("audio") :]
    assert [last_text(it) for it in quick.requests] == ["What is due?"]

    assert not any("What is due?" in str(it) for it in model.requests)
    rows = platform.sql("SELECT to_consolidate FROM session_turns WHERE run_id = %s", events[-1]["run"])
    assert rows == [(False,)] and "remember" not in str(quick.requests[0]["tools"]).replace("remembered", "")
    assert KEY not in api.get("/v1/assistant/speech-providers").text


def test_speaking_interrupts_the_reply_and_silence_ends_an_utterance(jurat, model, provider):
    provider(OpenAiAudio())
    replies = iter([Say("It is long. " * 500, pace=0.05), Say("Short.")])
    model.script = lambda body: next(replies, "{}")
    with talking(jurat) as talk:
        talk.send("listen")
        talk.line.send(quiet(0.5) + voice(0.04) + quiet(1) + voice(0.5) + quiet(0.4) + voice(0.5) + quiet(1))
        assert len(texts(talk.until("audio"), "transcript")) == 1
        talk.line.send(voice(0.5))
        talk.until("interrupted")
        talk.line.send(quiet(1))
        assert texts(talk.until("done"), "audio") == ["Short."]
    until(
        lambda: (
            sorted(it["status"] for it in jurat.connection.pages("/v1/runs")) == ["CANCELLED", "COMPLETED"]
        )
    )


def test_what_is_said_after_a_pause_joins_what_is_still_being_recognized(jurat, model, provider):
    provider(OpenAiAudio("Part."))
    with talking(jurat) as talk:
        talk.send("listen")
        talk.line.send(quiet(0.5) + voice(0.5) + quiet(0.8) + voice(0.5) + quiet(1))
        assert texts(talk.until("done"), "transcript") == ["Part. Part."]


def test_parts_that_wait_to_be_recognized_share_the_limit_of_one_utterance(jurat, model, provider):
    audio, may_answer = provider(OpenAiAudio()), threading.Event()
    audio.answer = lambda *_: may_answer.wait(60) and b"{}"
    with talking(jurat) as talk:
        for _ in range(4):
            talk.push(UTTERANCE * 25)
        assert "at most 60 s" in talk.until("problem")[-1]["detail"]
        may_answer.set()


@pytest.mark.parametrize("app_key", [None, "app"])
def test_volcengine_streams_partials_and_another_provider_takes_over_from_the_start(
    jurat, model, provider, app_key
):
    first, second = provider(Volcengine(app_key=app_key), 1), provider(OpenAiAudio(), 2)
    model.script = lambda _: "每月一日。请按时支付。"
    with talking(jurat) as talk:
        talk.push()
        events = talk.until("done")
        assert texts(events, "partial")[:2] == ["租", "租金"] and texts(events, "transcript") == [first.hears]
        assert texts(events, "audio") == first.spoken == ["每月一日。", "请按时支付。"]
        assert (first.heard, second.heard) == ([UTTERANCE], [])

        first.fails_after_packets, first.is_down = 3, True
        talk.push()
        assert texts(talk.until("done"), "audio") == second.spoken == ["每月一日。", "请按时支付。"]
        assert second.heard == [UTTERANCE]


@pytest.mark.ray
def test_a_reply_that_draws_on_confidential_text_goes_to_no_provider_of_the_users(api, jurat, provider):
    audio = provider(OpenAiAudio("When is the rent due?"))
    fill(jurat.collection("deals"), {"lease.txt": "The rent is due on the first of each month."})
    assert "first of each month" in jurat.assistant.talk(UTTERANCE).audio.decode("utf-16-le")
    api.put("/v1/collections/deals", json={"classification": "confidential"}).raise_for_status()
    audio.spoken.clear()
    talked = jurat.assistant.talk(UTTERANCE)
    assert "first of each month" in talked.reply and talked.audio and audio.spoken == []


def test_a_model_that_fails_midway_leaves_nothing_of_its_reply(api, jurat, model):
    model.script = lambda _: "The right reply."
    with ScriptedModel(lambda _: Say("A wrong start that breaks off", die_after=3, pace=0.1)) as failing:
        api.post("/v1/models", json=failing.spec("failing", priority=1)).raise_for_status()
        with talking(jurat) as talk:
            talk.send("say", text="Go")
            events = talk.until("done")
    assert texts(events, "reset") == [""] and events[-1]["reply"] == "The right reply."


def test_announcements_wait_for_the_reply_and_a_view_is_opened(jurat, member, model, provider):
    provider(OpenAiAudio())
    may_reply = threading.Event()

    def script(body):
        may_reply.wait(60)
        return "There." if tool_results(body) else Say(calls=[Call("jurat_open_view", {"view": "inbox"})])

    model.script = script
    with talking(jurat) as talk, talking(jurat) as other_tab:
        talk.send("aloud", on=True)
        talk.push()
        talk.until("transcript")
        finished(member("ann"), graph(node("in", "input")), reference="hers")
        finished(jurat, graph(node("ok", "approval")), reference="payment")
        assert texts(other_tab.until("announcement"), "announcement") == [
            "“payment” is waiting for an approval."
        ]
        may_reply.set()
        events = talk.until("done")
        assert texts(events, "announcement") == [] and {"type": "view", "view": "inbox"} in events
        assert texts(talk.until("audio"), "audio") == ["“payment” is waiting for an approval."]
        jurat.runs.decide(jurat.runs.pending()[0].id, "grant")
        assert texts(talk.until("announcement"), "announcement") == ["“payment” has finished."]


def test_the_socket_refuses_what_it_should_and_goes_on(platform, api, jurat, member, provider):
    provider(OpenAiAudio())
    with platform.client("wrong") as stranger, talking(stranger, first="problem") as talk:
        assert talk.first["status"] == 401
    with talking(member("vi", "viewer"), first="problem") as talk:
        assert talk.first["status"] == 403
    made = api.post("/v1/keys", json={"name": "short"}).json()
    with platform.client(made["key"]) as client, talking(client) as talk:
        talk.line.send("{")
        assert talk.until("problem")[-1]["status"] == 422
        talk.send("start")
        for _ in range(61):
            talk.line.send(UTTERANCE)
        assert "at most 60 s" in talk.until("problem")[-1]["detail"]
        talk.send("say", text="Hello")
        assert "no chat model" in talk.until("done")[-1]["reply"]
        api.delete(f"/v1/keys/{made['id']}").raise_for_status()
        assert talk.until("problem")[-1]["status"] == 401
