from functools import cache

import pytest

from jurat.capabilities.playbooks.schema import PlaybookItem, starters
from jurat.capabilities.tasks import Ask, TaskText
from tests.capabilities.clause_review.reviewing import finding, review
from tests.knowledge.parsing.reading import read
from tests.samples.build import LATER, SAMPLES

ENGLISH = """Services Agreement
1. Services
1.1 The Vendor shall clean the Client's offices each weekday.
2. Insurance
2.1 The Vendor shall give the Client a certificate each year.
3. Law
3.1 This Agreement is governed by the laws of Ontario.
3.2 The Client may dispute the price of any service.
"""
CHINESE = """保洁服务合同
第一条 服务内容
1.1 乙方每个工作日为甲方清洁办公室。
第二条 保险
2.1 乙方每年向甲方提交一份证明。
第三条 其他
3.1 本合同适用中华人民共和国法律。
3.2 甲方对服务价格有异议的，可以书面提出。
"""
BOTH = pytest.mark.parametrize(("zh", "text"), [("", ENGLISH), ("zh:", CHINESE)], ids=["en", "zh"])


def line(text, number):
    return next(it for it in text.splitlines() if it.startswith(number))


@BOTH
def test_a_clause_is_found_and_quoted(zh, text):
    found = finding(f"{zh}governing-law", text)
    assert found.outcome == ("found", True)
    assert found.quotes == [line(text, "3.1")]
    assert found.summary.isascii() != bool(zh)


@pytest.mark.parametrize(
    ("item", "text"), [("price-restrictions", ENGLISH), ("zh:price-adjustment", CHINESE)]
)
def test_an_absent_clause_shows_the_nearest_passage(item, text):
    found = finding(item, text)
    assert found.outcome == ("not_found", None)
    assert found.nearest == [line(text, "3.2")]


@BOTH
def test_a_required_clause_that_is_absent_breaks_the_position(zh, text):
    assert finding(f"{zh}force-majeure", text).outcome == ("not_found", False)


@BOTH
def test_a_heading_without_the_wording_is_unclear(zh, text):
    found = finding(f"{zh}insurance", text)
    assert found.outcome == ("unclear", None)
    assert found.quotes == [line(text, "2.1")]


@BOTH
def test_nothing_is_called_absent_from_a_text_that_was_not_read_in_full(zh, text):
    partial = TaskText("scan", text, gaps=("page 2",))
    assert finding(f"{zh}force-majeure", partial).outcome == ("not_read", None)
    assert finding(f"{zh}governing-law", partial).status == "found"


@pytest.mark.parametrize(
    ("item", "text"),
    [
        ("payment-terms", "4.1 The Client shall pay each invoice within [***] days."),
        ("exclusivity", "4. Exclusivity\n4.1 [REDACTED]\n5. Notices\n5.1 Notices are in writing."),
        ("zh:warranty-duration", "4.1 质保期为【***】个月。"),
    ],
)
def test_a_hidden_clause_or_figure_is_redacted_and_never_meets_the_position(item, text):
    found = finding(item, text)
    assert found.status == "redacted"
    assert found.met is not True


def test_a_clause_that_was_left_out_on_purpose_is_absent():
    assert finding("exclusivity", "4. Exclusivity\n[Intentionally omitted]").outcome == ("not_found", None)


@pytest.mark.parametrize(
    ("item", "text"),
    [
        ("termination-for-convenience", "Neither party may terminate for convenience."),
        ("renewal", "This Agreement does not renew automatically for a further term of one year."),
        ("liquidated-damages", "No termination fee is payable."),
        ("minimum-commitment", "The Buyer has no obligation to purchase any minimum quantity."),
        ("exclusivity", "Nothing in this Agreement grants an exclusive right to the Distributor."),
        ("zh:confidentiality", "乙方不承担保密义务。"),
        ("zh:termination-for-convenience", "任何一方不得随时解除合同。"),
        ("zh:renewal", "本合同期满后不自动续期一年。"),
    ],
)
def test_a_sentence_that_denies_the_clause_is_left_to_a_person(item, text):
    assert finding(item, text).outcome == ("unclear", None)


@pytest.mark.parametrize(
    ("item", "text"),
    [
        ("liability-cap", "The Vendor's total liability is unlimited."),
        ("zh:liability-cap", "乙方的赔偿责任不设上限。"),
    ],
)
def test_unlimited_liability_is_no_cap(item, text):
    assert finding(item, text).outcome == ("not_found", False)


def test_not_limited_to_denies_nothing():
    item = PlaybookItem(id="relief", question="Is an injunction available?", look_for="injunction")
    assert finding(item, "It has all remedies, including but not limited to an injunction.").status == "found"


def test_a_restriction_is_found_although_it_is_worded_in_the_negative():
    item = PlaybookItem(
        id="no-poaching", question="Is a party forbidden to solicit staff?", look_for="solicit"
    )
    assert finding(item, "The Vendor shall not solicit the Client's staff.").status == "found"


def test_wording_matches_any_form_of_a_word_but_not_its_opposite():
    item = PlaybookItem(id="sole", question="Who may sell?", look_for="exclusive + appoint | grant")
    assert finding(item, "Acme is APPOINTED on an exclusive basis.").status == "found"
    assert finding(item, "Acme is appointed on a non-exclusive basis.").status == "not_found"
    assert finding(item, "The remedy is exclusive. Acme is appointed today.").status == "not_found"


def test_ignored_wording_rules_a_sentence_out():
    item = PlaybookItem(id="sole", question="Who may sell?", look_for="exclusive", ignore="jurisdiction")
    assert finding(item, "The courts of Ontario have exclusive jurisdiction.").status == "not_found"


def test_a_question_alone_finds_its_clause():
    found = finding(Ask(id="law", question="Which law governs the agreement?"), ENGLISH)
    assert (found.status, found.quotes) == ("found", [line(ENGLISH, "3.1")])


@pytest.mark.parametrize("text", ["", " \n", "1.", "§§ … 🙂"])
def test_a_text_without_words_has_no_clause(text):
    assert {it.status for it in review(starters()["nda"].items, text).values()} == {"not_found"}


@cache
def sample(name, folder=SAMPLES):
    return read(name, (folder / name).read_bytes()).text


def test_the_sample_cloud_agreement_reads_as_a_lawyer_would_read_it():
    found = review(starters()["commercial"].items, sample("quillfern-cloud-services-agreement.docx"))
    for item, figure in {
        "term": "twenty-four months",
        "renewal-notice": "sixty days",
        "late-payment": "1% a month",
    }.items():
        assert found[item].outcome == ("found", True)
        assert figure in found[item].summary
    assert found["termination-for-convenience"].outcome == ("unclear", None)
    assert found["non-compete"].outcome == ("not_found", None)
    assert found["insurance"].outcome == ("not_found", False)


def test_the_sample_amendment_changes_one_finding_of_the_lease():
    items, lease = starters()["commercial-zh"].items, sample("岚汀办公楼租赁合同.docx")
    before, after = (
        review(items, lease, party=("承租方",)),
        review(items, lease, sample("岚汀办公楼租赁合同补充协议.docx", LATER), party=("承租方",)),
    )
    assert [item for item in before if before[item].quotes != after[item].quotes] == ["late-payment"]
    assert (before["late-payment"].met, after["late-payment"].met) == (True, False)


@pytest.mark.parametrize(
    ("playbook", "name"),
    [("commercial", "岚汀办公楼租赁合同.docx"), ("commercial-zh", "quillfern-cloud-services-agreement.docx")],
)
def test_nothing_is_called_absent_from_a_contract_in_the_other_language(playbook, name):
    found = review(starters()[playbook].items, sample(name))
    assert {it.outcome for it in found.values()} == {("not_read", None)}


def test_a_contract_in_both_languages_is_read_in_either():
    for item in ("non-compete", "zh:non-compete"):
        assert finding(item, ENGLISH + CHINESE).status == "not_found"


def test_an_item_worded_in_both_languages_reads_either():
    item = PlaybookItem(id="audit", question="May we audit?", look_for=["audit", "审计"])
    assert [finding(item, text).status for text in (ENGLISH, CHINESE)] == ["not_found"] * 2
    assert finding(item, CHINESE + "第九条 甲方有权进行审计。").status == "found"


@pytest.mark.parametrize("question", ["有无服务水平条款？", "Is there a service level?"])
def test_an_acronym_or_a_figure_is_no_wording_in_english(question):
    item = PlaybookItem(
        id="sla", question=question, look_for=["服务水平", "SLA", "99.9%"], position="required"
    )
    assert finding(item, ENGLISH).outcome == ("not_read", None)


def test_an_amendment_in_the_other_language_leaves_the_position_open():
    item = PlaybookItem(
        id="law", question="Which law governs?", look_for=["governed by"], position="required"
    )
    assert finding(item, ENGLISH).outcome == ("found", True)
    assert finding(item, ENGLISH, "补充协议\n本合同改为适用中华人民共和国法律。").outcome == ("found", None)
