import pytest

from jurat.capabilities.tasks import TaskText
from tests.capabilities.clause_review.reviewing import finding

PAYMENT = "2.1 The Buyer shall pay each invoice within 45 days."
BASE = f"""Supply Agreement
This Agreement is between Moss Retail Inc. ("Buyer") and Tern Labs Ltd ("Seller").
1. Term
1.1 The term of this Agreement shall be three years.
2. Payment
{PAYMENT}
3. Exclusivity
3.1 The Buyer shall purchase the Goods exclusively from the Seller.
4. Governing Law
4.1 This Agreement is governed by the laws of Ohio.
"""
CHINESE = """供货合同
甲方：青苔商贸有限公司
乙方：燕鸥科技有限公司
第一条 期限
1.1 合同期限为三年。
第二条 排他
2.1 乙方是甲方的独家供应商。
"""


def amendment(*points):
    return "\n".join(["Amendment No. 1", *(f"{at}. {it}" for at, it in enumerate(points, 1))])


@pytest.mark.parametrize(
    "point",
    [
        'Section 2.1 is amended to read: "The Buyer shall pay each invoice within 10 days."',
        "Section 2.1 is deleted and replaced with the following:\nInvoices are due within 10 days.",
        'In Section 2.1, the words "45 days" are replaced with "10 days".',
        'Section 2.1 is amended by substituting "10 days" for "45 days".',
        "The time to pay an invoice in Section 2.1 is reduced from 45 days to 10 days.",
        "From now on the Buyer shall pay each invoice within 10 days.",
    ],
)
def test_an_amendment_overrides_the_clause_and_both_are_cited(point):
    assert finding("payment-terms", BASE).met is True
    found = finding("payment-terms", BASE, amendment(point))
    assert found.outcome == ("found", False)
    assert "10 days" in found.quotes[0]
    assert PAYMENT in found.quotes


@pytest.mark.parametrize(
    "point",
    [
        "Section 3.1 is hereby deleted in its entirety.",
        "Section 3 (Exclusivity) shall no longer apply.",
        "Sections 2 through 4 are deleted.",
        'Section 3.1 is replaced with: "[Intentionally omitted]"',
        "The Exclusivity clause is deleted.",
    ],
)
def test_a_deleted_clause_is_absent_and_shows_what_deleted_it(point):
    assert finding("exclusivity", BASE).outcome == ("found", False)
    found = finding("exclusivity", BASE, amendment(point))
    assert found.outcome == ("not_found", None)
    assert point in found.nearest[0]


def test_the_latest_amendment_wins():
    first, second = (
        amendment(f'Section 1.1 is amended to read: "The term of this Agreement shall be {years} years."')
        for years in ("nine", "four")
    )
    assert finding("term", BASE, first).met is False
    assert finding("term", BASE, first, second).met is True


def test_an_amendment_adds_a_clause():
    added = amendment('A new Section 5 is added: "The Seller shall maintain liability insurance."')
    assert finding("insurance", BASE, added).outcome == ("found", True)


@pytest.mark.parametrize("item", ["term", "exclusivity", "governing-law"])
def test_other_clauses_are_untouched_even_by_the_amendments_own_boilerplate(item):
    later = amendment(
        "Section 2.1 is deleted.",
        "This Amendment is governed by the laws of Texas.",
        "Section 3.1 shall not be deleted, and all other terms remain unchanged.",
    )
    assert finding(item, BASE, later) == finding(item, BASE)


@pytest.mark.parametrize(
    "point",
    [
        "Section 1.1 is modified as set out in Annex B.",
        "The term in Section 1.1 is extended by four years.",
        "The parties agree to extend the Agreement for an additional four years.",
        "Notwithstanding Section 1.1, the Seller decides when the supply ends.",
    ],
)
def test_a_change_that_is_not_worked_out_leaves_the_position_open(point):
    found = finding("term", BASE, amendment(point))
    assert found.met is None
    assert point in found.quotes[0]


def test_a_forbidden_clause_that_an_amendment_qualifies_is_left_to_a_person():
    later = amendment("Notwithstanding Section 3.1, the Buyer may buy from anyone.")
    assert finding("exclusivity", BASE, later).outcome == ("found", None)


def test_an_unread_amendment_leaves_the_position_open():
    assert finding("term", BASE, TaskText("scan", "", gaps=("page 1",))).outcome == ("found", None)


@pytest.mark.parametrize(
    ("item", "point", "outcome"),
    [
        ("zh:term", "原合同第1.1条修改为：“合同期限为八年。”", ("found", False)),
        ("zh:term", "原合同第1.1条中的“三年”变更为“八年”。", ("found", False)),
        ("zh:term", "合同期限延长四年。", ("found", None)),
        ("zh:term", "删除原合同第二条。", ("found", True)),
        ("zh:exclusivity", "删除原合同第二条。", ("not_found", None)),
    ],
)
def test_chinese_amendments(item, point, outcome):
    assert finding(item, CHINESE, f"补充协议\n一、{point}\n二、原合同其余条款不变。").outcome == outcome
