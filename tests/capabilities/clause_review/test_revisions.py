import pytest

from jurat.capabilities.clause_review.revisions import compare_amended, compare_versions

RENT = "The Tenant shall pay the rent monthly in advance."
LEASE = f"1. Use. The Tenant shall run a bakery.\n\n2. Rent. {RENT}\n\n3. Keys. It has two keys.\n"
CHINESE = "第一条 用途\n房屋用于办公。\n第二条 租金\n乙方应按月支付租金。\n第三条 钥匙\n甲方交付钥匙两把。\n"


def place(text, quote):
    return text.index(quote), text.index(quote) + len(quote)


@pytest.mark.parametrize(
    ("old", "new", "is_kept", "added"),
    [
        ("two keys", "five (5) keys", True, 0),
        ("2. Rent.", "2. Pets. No animal may be kept on the premises.\n\n7. Rent.", True, 1),
        ("pay the rent", "pay the\nrent", True, 0),
        ("shall pay", "shall not pay", False, 1),
        ("in advance.", "in advance. This does not apply in the first year.", False, 1),
        (RENT, "", False, 0),
    ],
)
def test_a_quotation_is_kept_only_where_its_whole_clause_reads_the_same(old, new, is_kept, added):
    after = LEASE.replace(old, new)
    changes = compare_versions(LEASE, after, [place(LEASE, "monthly")])
    assert list(changes.kept.values()) == ([place(after, "monthly")] if is_kept else [])
    assert len(changes.added) == added


@pytest.mark.parametrize(
    ("base", "quotes", "amendment", "after"),
    [
        (
            LEASE,
            [RENT, "two keys"],
            "Clause 2 is replaced with: The Tenant shall pay the rent yearly.",
            "yearly",
        ),
        (LEASE, [RENT, "two keys"], 'In clause 2, "monthly" is replaced with "weekly".', "rent weekly in"),
        (CHINESE, ["按月支付", "钥匙两把"], "一、原合同第二条修改为：乙方应按季度支付租金。", "按季度"),
    ],
)
def test_an_amendment_touches_only_the_clause_that_it_names(base, quotes, amendment, after):
    changes = compare_amended([base, amendment], [1], [[place(base, it)] for it in quotes])
    touched, untouched = changes.clauses
    assert quotes[0] in touched.before and after in touched.after
    assert untouched is None and not changes.unplaced
    (both,) = compare_amended([base, amendment], [1], [[place(base, it) for it in quotes]]).clauses
    assert both.after.index(after) < both.after.index(quotes[1])


@pytest.mark.parametrize(
    ("sentence", "is_a_term"),
    [
        ("From June the Tenant may settle up each quarter.", True),
        ("The Agreement shall run for two years more.", True),
        ("Either party may end the Agreement at will.", True),
        ("Rent shall be paid in euros.", True),
        ("乙方可以按季度付款。", True),
        ("The Agreement shall continue in full force and is hereby ratified.", False),
        ("In the event of any conflict, the terms hereof shall prevail.", False),
        ("Signed on 4 May 2026.", False),
        ("本协议未约定的，应按原合同执行。", False),
    ],
)
def test_an_amendments_term_that_names_no_clause_may_touch_any_and_a_formality_none(sentence, is_a_term):
    amendment = f"SIDE LETTER\n\nClause 3 is deleted.\n\n{sentence}\n"
    unplaced = compare_amended([LEASE, amendment], [1], []).unplaced
    assert unplaced == [(1, place(amendment, sentence))] * is_a_term


FEE = "The Buyer shall not pay more than $500 in Ohio within thirty (30) days of 1 May 2026."
HAN_FEE = "乙方应于三十日内支付人民币五万元。"


@pytest.mark.parametrize(
    ("clause", "old", "new", "is_a_term"),
    [
        (FEE, "thirty (30) days of 1 May", "two months of 9 June", False),
        (FEE, "$500 in Ohio", "EUR 70 in New York", False),
        (FEE, " in Ohio", "", False),
        (FEE, "2026.", "2026, and shall buy from nobody else.", True),
        (FEE, "2026.", "2026. Buyer shall not compete.", True),
        (FEE, "pay more", "pay exclusively more", True),
        (FEE, "shall not", "shall", True),
        (HAN_FEE, "三十日内支付人民币五万", "六十日内支付人民币八万", False),
        (HAN_FEE, "元。", "元，且不得另行采购。", True),
    ],
)
def test_a_replaced_clause_may_hold_a_new_term_unless_only_its_figures_changed(clause, old, new, is_a_term):
    base, revised = f"1. Use. It is a bakery.\n\n2. Fees. {clause}\n", clause.replace(old, new)
    assert bool(compare_versions(base, base.replace(clause, revised), []).added) == is_a_term
    for amendment in (
        f'Clause 2 is replaced with the following: "2. Fees. {revised}"',
        f'In clause 2, "{clause[:-1]}" is replaced with "{revised[:-1]}".',
    ):
        changes = compare_amended([base, amendment], [1], [])
        assert bool(changes.added or changes.unplaced) == is_a_term, amendment
