"""The conditions of positions that name no side, which need no party."""

import pytest

from jurat.capabilities.playbooks.schema import PlaybookItem
from tests.capabilities.clause_review import reviewing

TERM = "The term of this Agreement shall be "
LATE = "Overdue sums bear interest at "
CONSENT = ("consent | 同意",)


def finding(item, text):
    if isinstance(item, str):
        item = reviewing.starter_item(
            "commercial-zh" if ":" in item else "commercial", item.removeprefix("zh:")
        )
    if item.position:
        changes = {"binds": None, "benefits": None} | (
            {"must_say": CONSENT} if item.id == "assignment" else {}
        )
        item = item.model_copy(update={"position": item.position.model_copy(update=changes)})
    return reviewing.finding(item, text, party=())


@pytest.mark.parametrize(
    ("item", "text", "met"),
    [
        ("term", f"{TERM}five (5) years.", True),
        ("term", f"{TERM}sixty-one months.", False),
        ("term", f"{TERM}perpetual.", False),
        ("term", f"{TERM}seven years, unless ended on 30 days' notice.", False),
        ("term", f"{TERM}two years for Goods and ten years for Services.", None),
        ("term", f"{TERM}from 1 January 2020 to 1 January 2025.", True),
        ("term", f"{TERM}from 1 January 2020 to 31 December 2035.", False),
        ("term", f"{TERM}as the Order states.", None),
        ("renewal-notice", "It renews for one year unless a party gives 120 days' notice.", False),
        ("renewal-notice", "It renews for one month periods unless a party gives notice.", None),
        ("payment-terms", "Invoices are payable within 10 business days.", False),
        ("payment-terms", "Invoices are payable within 25 business days.", True),
        ("payment-terms", "Fee invoices are due in 45 days. Expense invoices are due in 7 days.", None),
        ("late-payment", f"{LATE}18% per annum.", True),
        ("late-payment", f"{LATE}0.1% for each day of delay.", False),
        ("late-payment", f"{LATE}4% a year above the prime rate.", None),
        ("zh:term", "合同期限为三年。", True),
        ("zh:term", "合同期限为十年。", False),
        ("zh:late-payment", "甲方逾期付款的，每逾期一日，按欠款的千分之一支付违约金。", False),
        ("zh:late-payment", "甲方逾期付款的，按年利率12%支付利息。", True),
        ("zh:liquidated-damages", "乙方逾期交货的，每日按总价的1%支付违约金。", None),
        ("zh:liquidated-damages", "乙方逾期交货的，每日按总价的1%支付违约金，累计不超过总价的40%。", False),
    ],
)
def test_a_figure_is_compared_only_with_a_limit_of_its_kind(item, text, met):
    assert finding(item, text).outcome == ("found", met)


@pytest.mark.parametrize(
    ("cap", "met"),
    [("USD 40,000", True), ("$2 million", False), ("EUR 40,000", None), ("the fees paid", None)],
)
def test_sums_compare_in_one_currency(cap, met):
    item = PlaybookItem(
        id="cap", question="Is liability capped?", look_for="liability", position={"at_most": "USD 50,000"}
    )
    assert finding(item, f"Liability is limited to {cap}.").met is met


def test_a_figure_in_a_neighbouring_sentence_is_shown_and_decides_nothing():
    text = "9.1 The Client may terminate for convenience. Refunds are notified within 60 days."
    found = finding("termination-for-convenience", text)
    assert found.outcome == ("found", None)
    assert found.quotes[-1] == "Refunds are notified within 60 days."


@pytest.mark.parametrize(
    ("item", "text", "met"),
    [
        ("assignment", "Neither party may assign this Agreement without the other's consent.", True),
        ("assignment", "Without the Client's consent, the Vendor shall not assign this Agreement.", True),
        ("assignment", "The Vendor may assign this Agreement without the Client's consent.", None),
        ("assignment", "The Vendor may assign this Agreement, and consent is not required.", None),
        ("assignment", "The Vendor shall not assign this Agreement.", False),
        ("audit", "The Client may audit the records on not less than five days' notice.", True),
        ("audit", "The Client may audit the records without notice.", None),
        ("termination-for-breach", "A party may terminate if the other does not remedy a breach.", True),
        ("termination-for-breach", "Besides other remedies, a party may terminate for any breach.", False),
        ("zh:assignment", "未经甲方同意，乙方不得转让本合同。", True),
        ("zh:assignment", "乙方转让本合同无需甲方同意。", None),
        ("zh:assignment", "乙方可以不经甲方同意转让本合同。", None),
        ("zh:ip-ownership", "开发成果的知识产权归双方共有。", False),
        ("zh:ip-ownership", "开发成果的知识产权归甲方所有。", True),
    ],
)
def test_words_count_only_where_they_are_not_denied(item, text, met):
    assert finding(item, text).outcome == ("found", met)


def test_one_partys_freedom_is_not_hidden_by_the_others_duty():
    text = (
        "8.1 The Client shall not assign this Agreement without consent.\n"
        "8.2 The Vendor may assign this Agreement without consent."
    )
    found = finding("assignment", text)
    assert found.met is None
    assert found.quotes[0].startswith("8.2")


def test_a_forbidden_clause_breaks_the_position_by_being_there():
    found = finding("first-refusal", "The Vendor has a right of first refusal on any new site.")
    assert found.outcome == ("found", False)
    assert "forbids" in found.summary


def test_an_item_without_a_position_is_not_judged():
    assert finding("escrow", "The source code is held in escrow.").outcome == ("found", None)
