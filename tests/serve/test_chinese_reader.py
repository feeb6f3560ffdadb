"""Does the main jobs as a Chinese reader, and looks in the replies for English that is not the user's own."""

import hashlib
import io
import re
import zipfile

import pytest

from tests.matters.deals import ALDER, AMENDMENT, CEDAR, PLAYBOOK, admitted, cells, opened, reviewed
from tests.support.platforms import fill

CHINESE = {"Accept-Language": "zh"}
WORDS = re.compile(r"[A-Za-z’']+(?:,? [A-Za-z’']+){2,}")
LEASE = """房屋租赁合同

出租方：青禾置业有限公司（以下简称“甲方”）
承租方：白榆贸易有限公司（以下简称“乙方”）

第一条 租赁期限为两年，自2025年3月1日起计算。期满自动续期一年，除非一方提前三十日书面通知不再续期。
第二条 乙方应于收到发票后六十日内支付租金，每月人民币五万元（￥60,000元）。
第三条 本合同适用中华人民共和国法律。

签订日期：2025年2月20日
"""
TERM = (
    "\n4. Term. This Agreement lasts for two years from its date. It renews automatically for one year,"
    " unless a party gives 60 days' notice before the end of the term.\n"
)
DOCUMENTS = {
    "租赁合同.txt": LEASE,
    "租赁合同副本.txt": LEASE + "\n",
    "空白.txt": " ",
    "alder.txt": ALDER + TERM,
    "amendment.txt": AMENDMENT,
    "cedar.txt": CEDAR,
}
QUESTIONS = [
    "租金何时支付？",
    "是否有竞业限制？",
    "When does the contract expire?",
    "Is there an audit right?",
]
CLAIMS = ["乙方应于六十日内支付租金。", "The Buyer pays within 60 days."]
THEIR_OWN = " ".join([*DOCUMENTS.values(), PLAYBOOK, *QUESTIONS, *CLAIMS])
# An event's summary leaves out what is in brackets.
THEIR_OWN += re.sub(r" \(.*?\)", "", THEIR_OWN)


def english_in(value, place=""):
    """Yields each text with three English words in a row that the user did not write, and where it is."""
    if isinstance(value, dict):
        for key, it in value.items():
            yield from english_in(it, f"{place}.{key}")
    elif isinstance(value, list):
        for it in value:
            yield from english_in(it, place)
    elif isinstance(value, str) and any(it not in THEIR_OWN for it in WORDS.findall(value)):
        yield f"{place}: {value}"


def texts_of(office_file):
    with zipfile.ZipFile(io.BytesIO(office_file)) as archive:
        parts = (it for it in archive.namelist() if re.search("document.xml$|sharedStrings|sheet\\d", it))
        return [
            text for it in parts for text in re.findall(">([^<>]+)</(?:w:)?t>", archive.read(it).decode())
        ]


def test_the_main_jobs_show_no_english_of_jurats(api, jurat):
    terms = {"party": ["Alder Foods Ltd", "白榆贸易有限公司"], "analyses": ["timeline", "disputes"]}
    matter = opened(jurat, DOCUMENTS, provider="rules", language="zh", **terms)
    for question in QUESTIONS:
        matter.ask(question)
    for claim in CLAIMS:
        matter.claim(claim)
        matter.ask(claim, type="statement")
    reviewed(matter).report().state(wait=120)
    run = jurat.runs.start(graph={"nodes": [{"id": "ok", "kind": "approval"}]})
    run.state(wait=60)
    deals, deal = "/v1/collections/deals", "/v1/matters/deal"
    replies = {}

    def send(method, path, **options):
        reply = api.request(method, path, headers=CHINESE, **options)
        assert reply.status_code < 400, reply.text
        is_json = reply.headers["content-type"] == "application/json"
        replies.setdefault(path, []).append(reply.json() if is_json else texts_of(reply.content))

    for part in ("", "/grid", "/findings", "/links", "/assignments", "/export?format=xlsx"):
        send("GET", deal + part)
    send("GET", f"{deal}/findings/{cells(matter)['cedar.txt', 'payment'].id}")
    send("GET", f"{deal}/export?format=docx&appendix=true")
    send("GET", redline := f"{deal}/redline/edits?document=cedar.txt&language=zh")
    for part in ("documents", "readiness", "register?wait=60", "register?format=xlsx&language=zh"):
        send("GET", f"{deals}/{part}")
    send("GET", f"{deals}/deadlines?from=2026-01-01&to=2028-01-01&wait=60")
    send("GET", "/v1/approvals")
    send(
        "POST",
        "/v1/graph-checks",
        json={"graph": {"nodes": [{"id": "a", "kind": "output", "value": "{{ b }}"}]}},
    )
    tools = api.get("/v1/tools", headers=CHINESE).json()["items"]
    replies["tools"] = [it["description"] for it in tools if not re.search("[一-鿿]", it["description"])]
    for question in ("租金何时支付？", "白鹭何时迁徙？"):
        send("POST", f"{deals}/search", json={"query": question})
        send("POST", f"{deals}/answers", json={"question": question, "mode": "extractive"})
        send("POST", f"{deals}/answers", json={"question": question, "documents": ["空白.txt"]})
    run.cancel()
    # A redline's comment goes to the other side, in the contract's language.
    for edit in replies[redline][0]["edits"]:
        del edit["comment"]
    english = sorted(set(english_in(replies)))
    assert not english, "\n".join(english)
    assert {"两者文字相同。", "其所提及的合同与该文档的当事人、日期和名称相同。"} <= {
        it["reason"] for it in replies[f"{deal}/links"][0]["items"]
    }


def test_a_persons_words_and_what_was_admitted_stay_as_they_are(api, jurat):
    matter = reviewed(opened(jurat, provider="rules", language="zh"))
    unseen = "No such clause was found."
    matter.decide(cells(matter)["alder.txt", "insurance"].id, "modify", summary=unseen)
    version = (receipt := admitted(matter)).version

    def read(path, headers):
        return api.get(f"/v1/matters/deal/{path}", headers=headers)

    def summaries(headers):
        found = read(f"findings?product={version}&column=insurance", headers).json()["items"]
        return {it["document"]: it["conclusion"]["summary"] for it in found}

    assert summaries(CHINESE) == {"alder.txt": unseen, "cedar.txt": "未找到此条款。"}
    assert summaries({}) == {"alder.txt": unseen, "cedar.txt": unseen}
    with zipfile.ZipFile(
        io.BytesIO(read(f"export?format=bundle&product={version}", CHINESE).content)
    ) as bundle:
        assert hashlib.sha256(bundle.read("product.json")).hexdigest() == receipt.content_hash
    assert {unseen, "未找到此条款。"} <= set(
        texts_of(read(f"export?format=xlsx&product={version}", {}).content)
    )


@pytest.mark.parametrize("question", ["When do herons migrate?", "白鹭何时迁徙？"])
def test_an_abstention_follows_the_header_or_the_question(api, jurat, question):
    fill(jurat.collection("deals"), {"空白.txt": " "})
    headers = CHINESE if question.isascii() else {}
    answer = api.post("/v1/collections/deals/answers", json={"question": question}, headers=headers).json()
    assert answer["answer"].startswith("Jurat 无法作答。")
