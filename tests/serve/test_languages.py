"""The server's messages follow `Accept-Language`."""

import json

import pytest
from websockets.sync.client import connect

from serve.gateway.languages import preferred
from serve.gateway.message_fields import MESSAGE_FIELDS, fields_of
from tests.support.platforms import problem

CHINESE = {"Accept-Language": "zh-CN,zh;q=0.9,en;q=0.8"}


@pytest.mark.parametrize(
    ("header", "language"),
    [
        *[
            (it, "zh")
            for it in ("zh", "ZH-Hant-TW", "en;q=0.5, zh;q=0.6", "fr, zh;q=0.1", "zh, en", "en;q=0, *")
        ],
        *[(it, "en") for it in ("", "*", "fr", "en, zh", "zh;q=0", "zh;q=0.2, *;q=0.3", "zhx", "zh;q=much")],
    ],
)
def test_the_language_with_the_highest_weight_is_chosen(header, language):
    assert preferred(header) == language


def test_each_listed_field_exists():
    assert [
        (it, name) for it, names in MESSAGE_FIELDS.items() for name in names if name not in fields_of(it)
    ] == []


def test_a_refusal_is_translated_and_keeps_its_code(api):
    english, chinese = (api.get("/v1/matters/owner", headers=it) for it in ({}, CHINESE))
    said = problem(english, 404, "There is no matter named 'owner'.")
    translated = "没有名为“owner”的事项。"
    assert problem(chinese, 404) == said | {"detail": translated, "message": translated}
    assert [it.headers["content-language"] for it in (english, chinese)] == ["en", "zh-Hans"]
    assert english.headers["vary"] == chinese.headers["vary"] == "Accept-Language"


def test_a_fields_error_is_in_words_in_either_language(api):
    tool = {"name": "two words", "kind": "http", "method": "GET", "effect_class": "READ_ONLY"}
    english, chinese = (problem(api.post("/v1/tools", json=tool, headers=it), 422) for it in ({}, CHINESE))
    assert any(it["detail"].startswith("This has a character that is not") for it in english["errors"])
    assert any(it["detail"].startswith("含有不允许的字符") for it in chinese["errors"])
    assert "此项为必填项" in chinese["detail"]
    graph = {"nodes": [{"id": "1 x", "kind": "input"}], "edges": []}
    problem(api.post("/v1/runs", json={"graph": graph, "input": 0}, headers=CHINESE), 422, "格式不正确")
    assert "^" not in json.dumps([english, chinese])


def test_a_stored_reason_is_translated_and_stays_english_in_the_store(api):
    api.put("/v1/collections/deals/documents/Not found.txt", content=b" ", params={"wait": 30})
    for headers, reason in ((CHINESE, "文件为空"), ({}, "the file is empty")):
        [missing] = api.get("/v1/collections/deals/readiness?wait=30", headers=headers).json()["missing"]
        [listed] = api.get("/v1/collections/deals/documents", headers=headers).json()["items"]
        assert missing["document"] == "Not found.txt"
        assert reason in missing["reason"]
        assert reason in listed["reason"]
    found = api.post("/v1/collections/deals/search", json={"query": "fee"}, headers=CHINESE).json()
    assert found["notice"] == "共 1 份文档，引用了其中 0 份；这并非全面审查。有 1 份未完整读取。"


def test_a_runs_error_is_translated_and_its_data_is_not(api):
    data = {"error": "Not found.", "notice": "Not found."}

    def ended(value):
        nodes = [{"id": "in", "kind": "input"}, {"id": "out", "kind": "output", "value": value}]
        body = {"graph": {"nodes": nodes, "edges": [{"from": "in", "to": "out"}]}, "input": data}
        return api.post("/v1/runs?wait=30", json=body, headers=CHINESE).json()

    assert ended("{{ input }}")["output"] == data
    failed = ended("{{ input.error * 2 }}")
    cause = "模板“{{ input.error * 2 }}”执行失败：* 只接受数字。"
    assert failed["error"] == f"节点“out”：{cause}"
    assert cause in [it["error"] for it in failed["steps"]]
    lines = api.get(f"/v1/runs/{failed['id']}/events", headers=CHINESE).text.splitlines()
    assert cause in [json.loads(it[6:]).get("error") for it in lines if it.startswith("data: ")]


def test_a_sockets_refusal_follows_its_address(api):
    with connect(str(api.base_url.join("/v1/assistant/socket?language=zh").copy_with(scheme="ws"))) as socket:
        said = json.loads(socket.recv(10))
    assert (said["code"], said["detail"][:3]) == ("unauthenticated", "请发送")
