"""The catalogue of the server's messages, and recognising a message by its template."""

import re

import polib
import pytest

from configs.locales.extraction import ROOT, entries_in, messages_in, read_source
from configs.locales.source import Source
from jurat.infra import translations
from jurat.infra.translations import CHINESE_CATALOGUE, Catalogue, Kind, Template, chinese, parsed

ROUTE = re.compile(r"/v1/\S+")


@pytest.fixture(scope="module")
def entries():
    return {(it.msgctxt, it.msgid): it.msgstr for it in polib.pofile(str(CHINESE_CATALOGUE))}


def placeholders(template):
    return {name for _, name, _, _ in parsed(template) if name is not None}


def test_every_message_in_the_source_has_a_translation_and_no_other_has(entries):
    wanted = entries_in(read_source()).keys()
    remedy = "Run `python -m configs.locales`."
    assert [it for it in wanted if not entries.get(it)] == [], remedy
    assert list(entries.keys() - wanted) == [], remedy


def test_a_translation_has_the_same_placeholders_and_no_route(entries):
    for (context, english), translated in entries.items():
        assert placeholders(ROUTE.sub("", english)) <= placeholders(translated) <= placeholders(english), (
            english
        )
        # A value that the English quotes gets its Chinese quotation marks as it is filled in.
        assert not any(f"“{{{it}}}”" in translated for it in re.findall(r"\{(\d)!r", english)), english
        is_wordless = translated == "{0:phrase}" or (context and not re.search("[a-z]{2}", english))
        assert re.search("[一-鿿：]", translated) or is_wordless, english


def test_every_template_is_recognised_once_it_is_filled(entries):
    samples = {Kind.NUMBER: ("7", "7"), Kind.PHRASE: ("owner", "所有者")}
    wrong = {}
    for english, translated in ((english, it) for (context, english), it in entries.items() if not context):
        template = Template.of(english, translated)
        values = [samples.get(kind, (f"Ωx{at}",) * 2) for at, kind in enumerate(template.kinds)]
        shown = [
            f"“{it}”" if is_quoted else it
            for (_, it), is_quoted in zip(values, template.is_quoted, strict=True)
        ]
        expected = re.sub(r"(\{\d+):\w+\}", r"\1}", translated).format(*shown)
        if (found := chinese().translated(english.format(*(it for it, _ in values)))) != expected:
            wrong[english] = found
    assert wrong == {}


def test_messages_are_followed_through_constants_conditions_and_parameters():
    code = """
class Refused(JuratError): ...
class Misconfigured(JuratError): ...
FULL = "It is full."
def check(kind, name, count):
    log.warning("This is for the log.")
    advice = "Wait." if count else "Add " + "one."
    raise Refused(FULL if name else f"{kind} {name!r} has {count:,} parts. {advice}")
    raise Misconfigured("This is for the operator.")
check("A parcel", name, 3)
"""
    found = {it for it, message in messages_in(Source([("a.py", code)])).items() if "a.py" in message.paths}
    assert found == {
        "It is full.",
        "A parcel",
        *(f"{{0}} {{1!r}} has {{2}} parts. {it}" for it in ("Wait.", "Add one.")),
    }


@pytest.mark.parametrize(
    "name",
    [
        "owner",
        "Not found.",
        "a' has no document named 'b",
        "Acme Inc. MSA; {0}.pdf",
        "合同：甲",
        'it\'s "so"',
    ],
)
def test_a_users_words_are_repeated_as_they_are(name):
    message = f"The collection {name!r} has no document named {name!r}."
    assert (
        chinese().translated(message) == f"文档集“{repr(name)[1:-1]}”中没有名为“{repr(name)[1:-1]}”的文档。"
    )
    denial = f"Node 'ok': ann denied it. No. {name}"
    assert chinese().translated(denial) == f"节点“ok”：ann 已拒绝。No. {name}"


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("A reference may have at most 200 characters.", "参考编号不能超过 200 个字符。"),
        (
            "The role viewer may not write here. That needs: owner or admin or member."
            " This key's scopes allow at most viewer.",
            "查看者无权在此处写入。此操作需要的角色：所有者或管理员或成员。"
            "此 API 密钥的权限范围最高为查看者。",
        ),
        (
            "Node 'pay': The tool 'bank' failed: it answered 503.",
            "节点“pay”：工具“bank”调用失败：对方返回了状态码 503。",
        ),
        (
            "No model answered. a: the connection broke; b: it answered HTTP 500 (Oops). Try again shortly.",
            "没有模型作出响应。a：连接已中断；b：对方返回了 HTTP 500（Oops）。请稍后重试。",
        ),
        ("; ".join(["page 2 has no text"] * 300), "；".join(["第 2 页没有文本"] * 300)),
        (
            "Going by the question's wording, Jurat searched only “A Inc. MSA”. 1 was not read in full.",
            "根据问题的表述，Jurat 仅检索了“A Inc. MSA”。有 1 份未完整读取。",
        ),
        ("No model named 'x' has the role chat. Not found.", "没有名为“x”且担任“对话”角色的模型。未找到。"),
        ("encrypted: the PDF is encrypted; give its password", "PDF 已加密；请提供密码"),
        (
            "page 2 has no text; a picture on slide 3 was not read",
            "第 2 页没有文本；第 3 张幻灯片上的图片未读取",
        ),
        (
            "body.tool: Field required; body.model: Input should be 'a' or 'b'",
            "body.tool：此项为必填项；body.model：应为 'a'或'b'",
        ),
        (
            "Acme Inc. MSA.pdf has not been read yet. Add `?wait=SECONDS` to wait for it.",
            "Acme Inc. MSA.pdf 尚未读取。请等待读取完成。",
        ),
    ],
    ids=lambda it: it[:20],
)
def test_jurats_own_words_inside_a_message_are_translated(message, expected):
    assert chinese().translated(message) == expected


@pytest.mark.parametrize(
    "message",
    [
        "This is news.",
        "Something new has happened: the file is empty",
        "There is no run 12. This is news.",
        "This is news. The index is restarting. Try again shortly.",
        "A novelty may have at most 200 characters.",
        "",
    ],
)
def test_a_message_that_is_not_wholly_known_is_not_translated(message):
    assert chinese().translated(message) is None


def test_a_message_whose_values_cannot_be_told_apart_is_not_translated():
    catalogue = Catalogue({"Move {0} to {1}!": "{1}←{0}"})
    assert catalogue.translated("Move a to b!") == "b←a"
    assert catalogue.translated("Move a to b to c!") is None


@pytest.mark.parametrize("piece", ["a: ", "Not found. ", "; ", "x or ", "'\\", "The ", "page 1 has ", "."])
def test_the_work_is_bounded_by_the_length_of_the_message(piece, monkeypatch):
    read = []
    candidates = Catalogue.candidates
    monkeypatch.setattr(
        Catalogue, "candidates", lambda self, text: read.append(len(text)) or candidates(self, text)
    )
    message = piece * (1000 // len(piece)) + "?"
    assert chinese().translated(message) is None
    assert sum(read) <= translations._MAX_READINGS * len(message)


@pytest.mark.parametrize(
    "catalogue", [CHINESE_CATALOGUE, ROOT / "console/src/locales/zh.po"], ids=["server", "console"]
)
def test_one_thing_has_one_chinese_term(catalogue):
    glossary = (ROOT / "docs/chinese.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| [a-z].* \| (\S+) \| (\S+) \|$", glossary)
    instead = {wrong: right for right, others in rows for wrong in others.split("、")}
    assert instead["审阅"] == "审查"
    found = [
        f"{it.msgstr}: write {right} for {wrong}"
        for it in polib.pofile(str(catalogue))
        for wrong, right in instead.items()
        if wrong in it.msgstr
    ]
    assert found == []
