"""The parts of `--chat-model` that need no model. tests/cluster/test_chat_model.py runs one."""

import json

import pytest

from jurat.models import ModelUnavailable
from jurat.models.chat.local import weights
from jurat.models.chat.local.llama_server import LlamaServer
from jurat.models.chat.local.prompted_tools import TurnReader, prompted
from jurat.models.chat.reply_builder import ReplyBuilder
from tests.support.recorded import GRANITE

TOOLS = [{"type": "function", "function": {"name": "calculator", "description": "Adds.", "parameters": {}}}]


def folder_with(folder, *files):
    for name in files:
        (folder / name).write_text("{}")
    return str(folder)


@pytest.mark.parametrize(
    ("files", "named", "words"),
    [
        ([], "", "no safetensors weights"),
        (["model.safetensors", "tokenizer_config.json"], "", "no chat template"),
        (["model.safetensors"], "/model.safetensors", "not a GGUF file"),
        ([], "/missing.gguf", "There is no file"),
        ([], "/missing", "could not be fetched"),
    ],
)
def test_a_name_that_is_no_chat_model_gets_a_clear_error(tmp_path, files, named, words):
    with pytest.raises(ModelUnavailable, match=words):
        weights.provide(folder_with(tmp_path, *files) + named, tmp_path / "cache")


def test_a_damaged_file_gets_a_clear_error(tmp_path):
    (file := tmp_path / "cut.gguf").write_bytes(b"GGUF\3\0\0\0")
    with pytest.raises(ModelUnavailable, match="may be damaged"):
        LlamaServer(weights.provide(str(file), tmp_path), 512)


def test_a_file_on_the_hub_is_fetched_with_its_other_parts(tmp_path, monkeypatch):
    asked = []
    (file := tmp_path / "m-00001-of-00002.gguf").write_bytes(b"GGUF")
    monkeypatch.setattr(
        "huggingface_hub.snapshot_download",
        lambda name, allow_patterns: asked.append((name, allow_patterns)) or tmp_path,
    )
    assert weights.provide(f"owner/model:{file.name}", tmp_path) == file
    assert asked == [("owner/model", "m-*-of-00002.gguf")]
    with pytest.raises(ModelUnavailable, match="owner/model has no file Q4_0"):
        weights.provide("owner/model:Q4_0", tmp_path)


def read(text, finish="stop"):
    """Streams a reply a character at a time. Returns the gateway's message, and the pieces of its text."""
    tokens, turn = [], TurnReader()
    builder = ReplyBuilder(0, lambda token: tokens.append(token.text), 1024)
    for delta, reason in [*(({"content": it}, None) for it in text), ({}, finish)]:
        builder.take(json.dumps(turn.read({"choices": [{"delta": delta, "finish_reason": reason}]})).encode())
    return builder.message(), tokens


def test_a_real_call_becomes_a_tool_call_and_shows_no_text():
    message, tokens = read(GRANITE["a tool call"])
    (call,) = message.tool_calls
    assert (call.name, json.loads(call.arguments), tokens) == (
        "calculator",
        {"expression": "0.005 * 48730"},
        [],
    )


def test_a_real_answer_streams_as_plain_text():
    message, tokens = read(GRANITE["an answer after it"])
    assert message.content == "The damages over 3 weeks would be $243.65." == "".join(tokens)
    assert len(tokens) > 10 and not message.tool_calls


def test_an_answers_escapes_are_never_shown():
    text = 'A "term" \\ 两年\n😀 {x}'
    assert read(json.dumps({"name": "final answer", "arguments": {"text": text}}))[0].content == text


def test_a_call_that_was_cut_off_is_not_made():
    assert not read(GRANITE["a tool call"][:-8], "length")[0].tool_calls


def test_earlier_calls_are_shown_each_with_its_result_in_alternating_turns():
    calls = [{"id": it, "function": {"name": "calculator", "arguments": f'{{"of": "{it}"}}'}} for it in "ab"]
    messages = [
        {"role": "system", "content": "Be brief."},
        {"role": "user", "content": "Add."},
        {"role": "assistant", "content": "", "tool_calls": calls},
        *({"role": "tool", "tool_call_id": it, "content": f"sum {it}"} for it in "ab"),
    ]
    body = prompted({"messages": messages, "tools": TOOLS})
    system, *turns = body["messages"]
    assert (
        "tools" not in body and "Be brief." in system["content"] and "calculator: Adds." in system["content"]
    )
    assert [it["role"] for it in turns] == ["user", "assistant", "user", "assistant", "user"]
    assert json.loads(turns[3]["content"])["arguments"] == {"of": "b"} and "sum b" in turns[4]["content"]


def test_a_tools_arguments_are_listed_in_words_unless_its_schema_has_more_structure():
    dates = {"type": "array", "items": {"type": "string", "format": "date"}}
    properties = {
        "query": {"type": "string", "maxLength": 9, "description": "A question."},
        "place": {"type": "string", "enum": ["deals", "leases"]},
        "days": {"anyOf": [dates, {"type": "null"}]},
    }
    plain = {"type": "object", "title": "Plain", "properties": properties, "required": ["query"]}
    nested = {"properties": {"a": {"$ref": "#/$defs/A"}}, "$defs": {"A": {"type": "integer"}}}
    tools = [{"function": {"name": "t", "description": "Does.", "parameters": it}} for it in (plain, nested)]
    listed = prompted({"messages": [{"role": "user", "content": "Go."}], "tools": tools})["messages"][0]
    assert listed["content"].splitlines()[1:6] == [
        "- t: Does.",
        "  query (string) A question.",
        '  place ("deals" or "leases", optional)',
        "  days (list of date, optional)",
        f"- t: Does. {json.dumps(nested, separators=(',', ':'))}",
    ]


@pytest.mark.parametrize(("outputs", "may_call"), [("a", True), ("ab", True), ("aa", False)])
def test_a_model_that_repeats_a_call_and_learns_nothing_must_answer(outputs, may_call):
    messages = [{"role": "user", "content": "Which law governs?"}]
    for output in outputs:
        call = {"id": "1", "function": GRANITE["the search after the error"]}
        messages.append({"role": "assistant", "content": "", "tool_calls": [call]})
        messages.append({"role": "tool", "tool_call_id": "1", "content": output})
    forced = prompted({"messages": messages, "tools": TOOLS})["response_format"]
    assert ("calculator" in json.dumps(forced)) is may_call
