import pytest

from jurat.capabilities.playbooks.schema import starters
from jurat.redlines.figures import with_limit
from jurat.redlines.markup import hunks_of
from jurat.redlines.proposals import Proposer

OPENING = {
    "commercial": "Made between Alder Ltd (the “Buyer”) and Birch Ltd (the “Supplier”).\n\n1. Terms. ",
    "commercial-zh": "甲方：青松食品有限公司\n\n乙方：白桦包装有限公司\n\n第一条 ",
}


@pytest.mark.parametrize(
    ("before", "limit", "after"),
    [
        ("within sixty (60) days", "30 days", "within thirty (30) days"),
        ("for 36 months", "1 year", "for 12 months"),
        ("on Three (3) years’ notice", "1 year", "on One (1) year’s notice"),
        ("on one month's notice", "90 days", "on ninety days' notice"),
        ("an eighteen-month term", "12 months", "a twelve-month term"),
        ("within 5 Business Days", "72 hours", "within 72 hours"),
        ("due net 15.", "30 days", "due net 30."),
        (
            "Ten Thousand Dollars ($10,000.00)",
            "USD 250,000",
            "Two Hundred Fifty Thousand Dollars ($250,000.00)",
        ),
        ("up to $2 million", "USD 500,000", "up to $500,000"),
        ("three percent (3%) per month", "1.5% a month", "one and one-half percent (1.5%) per month"),
        ("at 24% per annum", "1.5% a month", "at 18% per annum"),
        ("应于十五（15）日内付款", "30日", "应于三十（30）日内付款"),
        ("应于10个工作日内付款", "三十日", "应于30日内付款"),
        ("质保期为半年", "12个月", "质保期为十二个月"),
        ("续期三年", "2年", "续期两年"),
        ("人民币壹拾万元整（¥100,000）", "人民币50.5万元", "人民币伍拾万伍仟元整（¥505,000）"),
        ("每日按千分之五支付", "每日万分之五", "每日按万分之五支付"),
        ("总价的百分之五十", "30%", "总价的百分之三十"),
        ("within sixty (90) days", "30 days", None),
        ("on six months' notice (180 days)", "90 days", None),
        ("for 7 years, ending on 1 March 2033", "5 years", None),
        ("up to EUR 900", "USD 500", None),
        ("at 0.1% per day", "1.5% a month", None),
    ],
)
def test_a_figure_is_changed_in_every_form_that_states_it_or_not_at_all(before, limit, after):
    assert list(with_limit(before, limit)) == ([after] if after else [])


def proposed(playbook, item, clause, party="Buyer", **position):
    """Returns the clause with the proposal's changes marked, or the reason why it has none."""
    text = OPENING[playbook] + clause
    proposer, found = Proposer(text, [party]), starters()[playbook].item_for(item)
    cited = proposer.sentences_in([(len(OPENING[playbook]), len(OPENING[playbook]) + 1)])
    proposal = proposer.for_clause(found, found.position.model_copy(update=position), cited, ())
    for start, end, new in reversed(hunks_of(text, proposal)):
        text = f"{text[:start]}[{text[start:end]}>{new}]{text[end:]}"
    return proposal.reason or text.removeprefix(OPENING[playbook])


FREE = {"wording": "{us} is free to carry on any business."}
BAN = "The Buyer shall not sell any goods that compete with the Products."


@pytest.mark.parametrize(
    ("item", "clause", "position", "expected"),
    [
        (
            "renewal-notice",
            "This Agreement renews for 180 days unless a party gives 180 days' notice.",
            {},
            "This Agreement renews for 180 days unless a party gives [180>90] days' notice.",
        ),
        (
            "payment-terms",
            "The Buyer shall pay each invoice within ten (10) days.",
            {},
            "The Buyer shall pay each invoice within [ten>thirty] ([10>30]) days.",
        ),
        (
            "payment-terms",
            "The Buyer shall pay half of each invoice in 5 days and the rest in 9 days.",
            {},
            "unsure",
        ),
        (
            "payment-terms",
            "The Buyer shall pay each invoice in 9 days. Such 9-day period is firm.",
            {},
            "unsure",
        ),
        ("non-compete", BAN, FREE, f"The Buyer [{BAN[10:-1]}>is free to carry on any business]."),
        ("non-compete", BAN, {"wording": ""}, f"[{BAN}>[Intentionally omitted.]]"),
        ("non-compete", f"{BAN} Such sales carry a penalty.", FREE, "other_terms"),
        ("non-compete", f"{BAN[:-1]} or solicit the Supplier's staff.", FREE, "other_terms"),
        ("non-compete", f"{BAN[:-1]} and shall pay the freight.", FREE, "other_terms"),
        (
            "assignment",
            "The Buyer shall not assign this Contract. The Supplier may assign this Contract.",
            {"wording": "{them} shall not assign this Agreement."},
            "The Buyer shall not assign this Contract. The Supplier [may>shall not] assign this Contract.",
        ),
        ("non-compete", BAN, {"wording": "{us}可以从事任何业务。"}, "language"),
        (
            "indemnity",
            "The Buyer shall indemnify the Supplier.",
            {"wording": "{them} shall indemnify {us}."},
            "The Buyer shall indemnify the Supplier.[> The Supplier shall indemnify the Buyer.]",
        ),
    ],
)
def test_the_smallest_safe_edit_is_proposed(item, clause, position, expected):
    assert proposed("commercial", item, clause, **position) == expected


def test_in_chinese_too_and_never_with_a_name_that_is_not_known():
    clause = "甲方应在收到发票后十（10）日内支付货款。"
    assert proposed("commercial-zh", "payment-terms", clause, "甲方") == clause.replace(
        "十（10", "[十>三十]（[10>30]"
    )
    assert missing("insurance", BAN, "Nobody").reason == "no_names"


@pytest.mark.parametrize(
    ("item", "clause", "reason"),
    [
        ("price-restrictions", "The Buyer may increase the prices by up to 12% a year.", "ours"),
        ("third-party-beneficiary", "The Buyer's affiliates are third party beneficiaries.", "ours"),
        ("renewal-notice", "This Agreement renews unless the Supplier gives 180 days' notice.", "ours"),
        ("renewal-notice", "It renews unless a party gives notice within 180 days before it ends.", "unsure"),
        ("payment-terms", "The Buyer shall pay each invoice 10 days before delivery.", "unsure"),
        ("change-of-control", "Either party may terminate upon the other's change of control.", "two_sided"),
        ("audit", "Each party may audit the other's books at any time.", "two_sided"),
    ],
)
def test_no_edit_is_made_that_would_cost_our_side(item, clause, reason):
    assert proposed("commercial", item, clause) == reason


@pytest.mark.parametrize(
    ("playbook", "party", "ban", "remedy"),
    [
        (
            "commercial",
            "Buyer",
            "The Buyer shall not assign this Agreement without the Supplier's consent.",
            "2. If the Buyer pays late or assigns this Agreement, the Supplier may terminate this Agreement.",
        ),
        (
            "commercial-zh",
            "乙方",
            "未经甲方书面同意，乙方不得转租该房屋。",
            "第二条 乙方拖欠租金或者擅自转租的，甲方有权解除合同并收回该房屋。",
        ),
    ],
)
def test_their_remedy_for_our_breach_of_a_ban_is_not_struck_out_as_their_freedom_from_it(
    playbook, party, ban, remedy
):
    marked = proposed(playbook, "assignment", f"{ban}\n\n{remedy}", party)
    assert marked.startswith(f"{ban}[>")
    assert marked.endswith(remedy)


def missing(item, clause, party="Buyer"):
    found = starters()["commercial"].item_for(item)
    return Proposer(OPENING["commercial"] + clause, [party]).for_missing(found, found.position.wording)


def test_a_clause_is_not_added_twice_or_where_it_may_undercut_better_terms():
    added = missing("payment-terms", BAN)
    assert added.kind == "insert"
    assert missing("payment-terms", added.after).kind == "dropped"
    withheld = missing("payment-terms", "The Buyer shall pay at the end of each year.")
    assert (withheld.kind, withheld.reason, withheld.offer) == ("comment", "our_duty", None)
