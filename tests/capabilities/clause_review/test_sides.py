import pytest

from jurat.capabilities.clause_review.candidates import ClauseCandidate
from jurat.capabilities.clause_review.contract import parse_contract
from jurat.capabilities.clause_review.findings import review as review_located
from jurat.capabilities.clause_review.liability import caps_in
from jurat.capabilities.clause_review.sides import agreed, summed, viewpoints
from jurat.capabilities.playbooks.schema import InvalidPlaybook, PlaybookItem, read_playbook
from jurat.capabilities.tasks import Task, TaskText
from tests.capabilities.clause_review.reviewing import finding, starter_item

ENGLISH = 'This Agreement is between Tern Labs Ltd ("Vendor") and Moss Retail Inc. ("Client").\n\n'
CHINESE = "采购合同\n\n甲方（买方）：青苔商贸有限公司\n乙方（卖方）：燕鸥科技有限公司\n\n"
US = ("Moss Retail Inc.", "青苔商贸有限公司")
THEM = ("Tern Labs Ltd", "燕鸥科技有限公司")


def sides_of(contract, at, our_names, item=None):
    views = viewpoints(contract, our_names)
    return agreed([summed(view.bearings(item, contract.statement(at))) for view in views])


def judged(item, clause, party=US, after=""):
    """Judges a clause as if the finder had cited its first sentence, whatever its words."""
    if isinstance(item, str):
        playbook, _, name = item.rpartition(":")
        item = starter_item(playbook or ("commercial" if clause.isascii() else "commercial-zh"), name)
    opening = ENGLISH if clause.isascii() else CHINESE
    contract = parse_contract(f"{opening}{clause}\n\n{after}")
    located = ClauseCandidate((contract.at(len(opening)),), is_sure=True)
    task = Task((TaskText("contract", contract.text),), (item,), party)
    return review_located(task, [contract], lambda *_: located)[0]


@pytest.mark.parametrize(
    ("item", "clause", "binds"),
    [
        ("non-compete", "During the Term, Client will refrain from selling competing goods.", "us"),
        (
            "non-compete",
            "Vendor undertakes that neither it nor its affiliates will compete with Client.",
            "them",
        ),
        ("non-compete", "At no time shall Client, directly or indirectly, carry a rival brand.", "us"),
        ("non-compete", "No competing product may be marketed by Vendor.", "them"),
        ("non-compete", "Vendor shall supply Client, and Client shall not compete with Vendor.", "us"),
        ("non-compete", "Neither party will compete with the other.", "both"),
        ("non-compete", "Without Client's approval, Vendor may not serve Client's competitors.", "them"),
        ("exclusivity", "Vendor hereby appoints Client as its exclusive reseller.", "them"),
        ("exclusivity", "Vendor shall be the exclusive provider of packaging to Client.", "us"),
        ("exclusivity", "Client is granted an exclusive licence to the Marks.", "them"),
        ("exclusivity", "Client shall source the Goods exclusively from Vendor.", "us"),
        (
            "liquidated-damages",
            "If Vendor ships late, Client is entitled to liquidated damages of $500.",
            "them",
        ),
        ("liquidated-damages", "A cancellation fee of $900 is payable to Vendor.", "us"),
        ("liquidated-damages", "Should Client leave early, Vendor may charge a termination fee.", "us"),
        ("first-refusal", "Client shall have a right of first refusal on each new line.", "them"),
        ("first-refusal", "Client grants Vendor a right of first offer on new work.", "us"),
        ("change-of-control", "Client may terminate upon a change of control of Vendor.", "them"),
        ("change-of-control", "If Client is acquired, the other party may cancel all orders.", "us"),
        ("change-of-control", "Vendor must tell Client of any change in its ownership.", "them"),
        ("minimum-commitment", "If Client buys under the minimum quantity, Vendor may raise prices.", "us"),
        ("revenue-sharing", "Client will receive 4% of Vendor's net sales.", "them"),
        ("non-compete", "合同期内，甲方不得经营同类产品。", "us"),
        ("non-compete", "未经甲方书面同意，乙方不得与甲方的竞争对手合作。", "them"),
        ("non-compete", "乙方承诺，在合同期内不得从事竞争业务。", "them"),
        ("exclusivity", "乙方授予甲方华东地区的独家经销权。", "them"),
        ("exclusivity", "乙方为甲方的独家供应商。", "us"),
        ("minimum-commitment", "甲方每年的采购额不得低于一百万元。", "us"),
        ("change-of-control", "乙方控制权发生变更的，甲方有权解除本合同。", "them"),
        ("saas:model-training", "Vendor may use Client Content to train its models.", "us"),
    ],
)
def test_a_forbidden_clause_departs_only_for_the_side_that_it_binds(item, clause, binds):
    ours, theirs = judged(item, clause), judged(item, clause, THEM)
    assert (ours.binds, ours.position_met) == (binds, binds == "them")
    assert (theirs.binds, theirs.position_met) == (ours.benefits, binds == "us")


@pytest.mark.parametrize(
    ("item", "clause", "met"),
    [
        ("indemnity", "Vendor will defend Client and hold it harmless from infringement claims.", True),
        ("indemnity", "Vendor shall be indemnified by Client against all claims.", False),
        ("indemnity", "Vendor will not indemnify Client for any claim.", False),
        (
            "termination-for-convenience",
            "Client may end it on 5 days' notice; Vendor may end it on 90 days' notice.",
            True,
        ),
        ("payment-terms", "Payment is net 15.", False),
        (
            "liability-cap",
            "Nothing herein limits Client's liability above $9, and Vendor's liability is limited to $5.",
            False,
        ),
        ("insurance", "Client, at its own cost, shall carry liability insurance.", False),
        ("assignment", "Vendor's rights under this Agreement cannot be transferred.", True),
        ("assignment", "Vendor may freely assign this Agreement.", False),
        ("assignment", "Client shall not assign this Agreement without Vendor's consent.", False),
        (
            "assignment",
            "No party may assign this Agreement, but either party may assign it to an affiliate.",
            True,
        ),
        ("force-majeure", "Vendor is not liable for delay caused by force majeure.", False),
        ("force-majeure", "Neither party is liable for delay caused by events beyond its control.", True),
        ("termination-for-convenience", "Client may cancel this Agreement on ten days' notice.", True),
        (
            "termination-for-convenience",
            "This Agreement may be cancelled by Vendor on ten days' notice.",
            False,
        ),
        ("termination-for-convenience", "Vendor may terminate this Agreement at any time.", False),
        ("audit", "Vendor may inspect Client's books with or without notice.", False),
        ("confidentiality", "Client shall keep the data confidential, and it is not to be disclosed.", False),
        ("audit", "Client may inspect Vendor's books.", True),
        ("audit", "Client shall allow Vendor to inspect its books.", False),
        ("payment-terms", "Vendor shall pay each rebate invoice within 7 days.", True),
        ("payment-terms", "Invoices fall due, and are payable, within 7 days.", False),
        ("renewal", "This Agreement may be extended for three years by mutual agreement.", True),
        ("renewal", "At Client's option, this Agreement shall renew for three years.", True),
        ("renewal", "The term is three years, with automatic annual renewals.", True),
        ("third-party-beneficiary", "The Bank is an intended beneficiary, although not a party.", False),
        ("renewal", "Client may renew this Agreement for three years.", True),
        ("renewal", "This Agreement lasts one year and then renews for three years.", False),
        ("liquidated-damages", "乙方逾期交货的，应向甲方支付总价50%的违约金。", True),
        ("liquidated-damages", "甲方提前解约的，乙方有权要求其支付总价50%的违约金。", False),
        ("liquidated-damages", "总价50%的违约金由甲方承担。", False),
        ("termination-for-convenience", "乙方可以提前五日通知甲方解除本合同。", False),
        ("termination-for-convenience", "甲方可以提前五日通知乙方解除本合同。", True),
        ("confidentiality", "双方对在合作中知悉的商业秘密负有保密义务。", True),
        ("force-majeure", "任何一方因不可抗力不能履行合同的，不承担违约责任。", True),
        ("liability-cap", "In no event will Client's total liability exceed $20,000.", True),
        ("liability-cap", "The aggregate liability of Vendor is limited to the fees paid.", False),
        ("liability-cap", "Neither party shall be liable for more than the fees of the past year.", True),
        ("liability-cap", "No party is liable for lost profits or indirect loss.", False),
        ("liability-cap", "任何一方的赔偿责任以合同总价为限。", True),
        ("liability-cap", "乙方的赔偿总额不超过十万元。", False),
        ("liability-cap", "双方均不承担间接损失的赔偿责任。", False),
    ],
)
def test_a_departure_is_always_against_us(item, clause, met):
    assert judged(item, clause).position_met is met


@pytest.mark.parametrize(
    ("item", "clause"),
    [
        ("non-compete", "Client is free to sell competing goods."),
        ("non-compete", "Nothing here prevents Client from dealing with competitors."),
        ("change-of-control", "Either party may transfer this Agreement to its successor in a merger."),
        ("change-of-control", "A merger of Client shall not be deemed an assignment."),
        ("change-of-control", "No party may assign this Agreement except in a merger."),
        ("saas:model-training", "Vendor will not use Client Content to train its models."),
        ("non-compete", "甲方可以销售竞争产品。"),
        ("force-majeure", "Scratches and acts of God fall outside the guarantee."),
        ("renewal-notice", "The insurer must give 20 days' notice of non-renewal of the policy."),
        ("termination-for-convenience", "Vendor may terminate on two days' notice if Client defaults."),
        ("governing-law", "This Agreement is governed by the laws of {state}."),
        ("governing-law", "[  ] This Agreement is governed by the laws of Peru."),
        (
            "payment-terms",
            "Client must query an invoice within 45 days, and must pay all other sums on time.",
        ),
        ("indemnity", "Vendor shall indemnify the Trustee against all claims."),
        ("term", "This Agreement continues for the longer of two years and the life of the Patents."),
        ("third-party-beneficiary", "The Bank is not a third-party beneficiary."),
        ("warranty-duration", "Defects are to be reported within ten days."),
        ("non-compete", "The Guarantor shall not compete with Vendor."),
    ],
)
def test_a_permission_another_subject_or_an_unknown_party_gets_no_verdict(item, clause):
    found = judged(item, clause)
    assert found.position_met is None
    assert found.summary


def test_each_partys_own_sentence_counts_although_only_one_was_cited():
    theirs, filler = "Vendor shall not compete with Client.", "Notices are in writing.\n\n" * 12
    twin = judged("non-compete", theirs, after="Client shall not compete with Vendor.")
    assert (twin.position_met, twin.binds, len(twin.spans)) == (False, "both", 2)
    assert (
        judged("non-compete", theirs, after=f"{filler}Client cannot stock competing goods.").position_met
        is None
    )
    ours = "Client shall indemnify Vendor against claims."
    assert (
        judged(
            "indemnity", ours, after=f"{filler}Vendor indemnifies Client against suits of any kind."
        ).position_met
        is True
    )


@pytest.mark.parametrize(("party", "why"), [((), "none was given"), (("Heron GmbH",), "was not found among")])
def test_without_our_party_only_a_verdict_that_holds_for_either_side_is_given(party, why):
    one_sided = judged("non-compete", "Client shall not compete with Vendor.", party)
    assert (one_sided.position_met, one_sided.binds) == (None, None)
    assert why in one_sided.summary and one_sided.not_a_party == bool(party)
    mutual = judged("non-compete", "Neither party shall compete with the other.", party)
    assert (mutual.position_met, mutual.binds) == (False, "both")
    assert (
        judged("payment-terms", "Client shall pay each invoice within 45 days.", party).position_met is True
    )


def test_a_hidden_figure_leaves_a_verdict_open_unless_any_figure_would_meet_it():
    theirs = judged("revenue-sharing", "Vendor shall pay Client a royalty of [***]% of net sales.")
    assert (theirs.status, theirs.position_met) == ("found", True)
    assert "redacted" in theirs.summary
    for item, clause in {
        "liability-cap": "Client's liability shall not exceed $[***].",
        "non-compete": "Vendor shall not compete with Client, and [***].",
    }.items():
        assert (judged(item, clause).status, judged(item, clause).position_met) == ("redacted", None)


def test_a_position_that_names_no_side_needs_no_party():
    item = PlaybookItem(id="non-compete", question="Is competing restricted?", position="forbidden")
    assert judged(item, "Vendor shall not compete with Client.", ()).position_met is False
    assert judged(item, "Vendor shall not compete with Client.").position_met is False
    assert item.model_dump(exclude_defaults=True)["position"] == {"clause": "forbidden"}


def test_a_clause_cannot_bind_and_benefit_one_side():
    with pytest.raises(InvalidPlaybook, match="give only `binds` or `benefits`"):
        read_playbook("items: [{id: a, question: Why, position: {binds: us, benefits: us}}]")


def test_a_list_item_is_read_with_its_lead_in():
    text = f"{ENGLISH}1. Client shall not:\n(a) copy the Goods; or\n(b) sell competing goods.\n"
    contract = parse_contract(text)
    sides = sides_of(contract, contract.at(text.index("(b)")), US, starter_item("commercial", "non-compete"))
    assert (sides.binds, sides.benefits) == ("us", "them")
    grounds = (
        "Vendor may terminate on five days' notice for any of these:\n(a) Client's breach;\n(b) insolvency."
    )
    assert judged("termination-for-convenience", grounds).status == "unclear"


@pytest.mark.parametrize(("chosen", "met"), [("1", False), ("2", True)])
def test_a_numbered_choice_counts_only_for_the_option_chosen(chosen, met):
    item = PlaybookItem(id="forum", question="争议如何解决？", look_for="争议", position={"must_say": "法院"})
    text = f"{CHINESE}第九条 发生争议的，按下列第{chosen}种方式解决：\n（1）申请仲裁；\n（2）向法院起诉。\n"
    assert finding(item, text).met is met


@pytest.mark.parametrize(
    ("cap", "met"),
    [
        ("the fees paid in the twelve (12) months before the claim", True),
        ("three months' fees", False),
        ("twice the annual fees", True),
        ("50% of the fees paid in the preceding year", False),
        ("the greater of $10,000 and 24 months of fees", True),
        ("the lesser of $10,000 and 24 months of fees", None),
        ("$10,000", None),
        ("the Liability Ceiling", False),
    ],
)
def test_a_cap_compares_with_a_limit_in_fees(cap, met):
    after = '"Liability Ceiling" means the fees for six months.'
    found = judged("saas:liability-cap", f"Vendor's total liability shall not exceed {cap}.", after=after)
    assert (found.position_met, found.benefits) == (met, "them")
    assert len(found.spans) == 1 + ("Ceiling" in cap)


def test_each_partys_cap_is_read_apart():
    contract = parse_contract(
        f"{ENGLISH}Vendor's liability is capped at EUR 5,000, and Client's liability is unlimited.\n\n"
        "Neither party is liable for indirect loss."
    )
    caps = caps_in(contract, range(len(contract.sentences)))
    assert [(it.parties, it.sum, it.is_unlimited) for it in caps] == [
        ({0}, "5000 EUR", False),
        ({1}, None, True),
    ]


def test_a_figure_is_followed_behind_a_defined_term():
    after = '"Warranty Period" means thirty days from delivery.'
    found = judged("warranty-duration", "Vendor warrants the Goods for the Warranty Period.", after=after)
    assert (found.position_met, len(found.spans)) == (False, 2)


def test_an_amendment_that_turns_a_clause_round_turns_its_verdict():
    base = f"{ENGLISH}4.1 Vendor shall not compete with Client.\n"
    later = 'Amendment\n1. Section 4.1 is replaced with: "Client shall not compete with Vendor."'
    assert (finding("non-compete", base).met, finding("non-compete", base, later).met) == (True, False)


@pytest.mark.parametrize(("chance", "met"), [(0.02, False), (0.3, None)])
def test_a_required_clause_that_was_not_found_departs_only_if_it_is_unlikely_to_be_there(chance, met):
    task = Task((TaskText("contract", ENGLISH),), (starter_item("commercial", "insurance"),), US)
    [found] = review_located(task, [parse_contract(ENGLISH)], lambda *_: ClauseCandidate(chance=chance))
    assert (found.status, found.position_met) == ("not_found", met)


@pytest.mark.parametrize(
    ("clause", "met"),
    [
        ("7. Insurance\n\nVendor stays covered against fire and theft.", None),
        ("Vendor will keep insurance against fire and theft.", None),
        ("7. Insurance\n\n[Intentionally omitted]", False),
        ("Vendor will deliver on Mondays.", False),
    ],
)
def test_a_clause_that_the_finder_missed_is_not_called_absent_beside_its_heading_or_wording(clause, met):
    text = ENGLISH + clause
    task = Task((TaskText("contract", text),), (starter_item("commercial", "insurance"),), US)
    [found] = review_located(task, [parse_contract(text)], lambda *_: ClauseCandidate(chance=0.02))
    assert (found.status, found.position_met) == ("not_found", met)
    assert ["fire and theft" in task.quote(it) for it in found.nearest] == ([True] if met is None else [])


@pytest.mark.parametrize(
    ("clause", "binds"),
    [
        ("Each of Moss's and Vendor shall hold the other's secrets in confidence.", "both"),
        ("Moss's shall keep Vendor's Confidential Information in confidence.", "us"),
        ("Vendor shall keep Moss's Confidential Information in confidence.", "them"),
    ],
)
def test_a_name_that_ends_like_a_possessive_can_be_a_subject(clause, binds):
    opening = 'This Agreement is between Tern Labs Ltd ("Vendor") and Moss\'s, Inc. ("Moss\'s").\n\n'
    contract = parse_contract(opening + clause)
    item = starter_item("commercial", "confidentiality")
    assert sides_of(contract, contract.at(len(opening)), ["Moss's"], item).binds == binds


def test_no_word_is_called_missing_that_another_cited_sentence_has():
    first = "Client shall make its books available to Vendor on reasonable notice. "
    second = "The cost of all inspections shall be paid by Vendor, and Client shall cooperate in them."
    contract = parse_contract(ENGLISH + first + second)
    located = ClauseCandidate(tuple(contract.at(len(ENGLISH) + at) for at in (0, len(first))), is_sure=True)
    task = Task((TaskText("contract", contract.text),), (starter_item("commercial", "audit"),), US)
    (found,) = review_located(task, [contract], lambda *_: located)
    assert found.position_met is not False and "lacks the words" not in found.summary
