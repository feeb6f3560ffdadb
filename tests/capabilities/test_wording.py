"""Approved wording takes a contract's own names, and the starters' wording meets their own positions."""

import pytest

from jurat.capabilities.clause_review.findings import review_with
from jurat.capabilities.clause_review.starter_models import starter_finder
from jurat.capabilities.playbooks.schema import starters
from jurat.capabilities.playbooks.wording import SideNames, filled, side_names
from jurat.capabilities.tasks import Task, TaskText
from jurat.text.reading import Reading

BETWEEN = "This Agreement is made between Alder Foods Ltd{} and Birch Packaging Ltd{}.\n\n"
CONTRACTS = {
    "en": BETWEEN.format(' (the "Customer")', ' (the "Supplier")')
    + "1. Headings do not affect the meaning of this Agreement.\n\n2. {}\n\n"
    + "3. This Agreement may be signed in counterparts.\n",
    "zh": "甲方：青禾食品有限公司\n乙方：白桦包装有限公司\n\n第一条 标题仅为阅读方便而设。\n\n第二条 {}\n\n"
    "第三条 正本一式两份，双方各执一份。\n",
}
OURS = ("Alder Foods Ltd", "青禾食品有限公司")


@pytest.mark.parametrize(
    ("wording", "us", "them", "expected"),
    [
        (
            "{us} pays {them}. {them} thanks {us}.",
            "the Buyer",
            "Acme",
            "The Buyer pays Acme. Acme thanks the Buyer.",
        ),
        ("The {us} pays the {them}'s costs.", "Buyer", "the Seller", "Buyer pays the Seller's costs."),
        ("If so: (a) {us} pays {them}.", "the Buyer", "Acme Inc.", "If so: (a) the Buyer pays Acme Inc."),
        (
            "{them} IS LIABLE TO {us}. So is {us}.",
            "the Buyer",
            "Acme",
            "ACME IS LIABLE TO THE BUYER. So is the Buyer.",
        ),
        ("{us}应向{them}付款。", "甲方", "the Seller", "甲方应向Seller付款。"),
        ("{us} pays {them}.", "{them}", r"A\1", r"{them} pays A\1."),
    ],
)
def test_names_go_in_with_their_articles_and_capitals(wording, us, them, expected):
    assert filled(wording, us, them) == expected


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (CONTRACTS["en"], ("the Customer", "the Supplier")),
        (CONTRACTS["zh"], ("甲方", "乙方")),
        (
            BETWEEN.format(' (the "Customer")', ' ("Birch" or "Supplier")')
            + "Customer shall pay the Supplier. The Supplier shall keep the Customer Data for Customer.",
            ("Customer", "the Supplier"),
        ),
        (
            BETWEEN.format(' ("CUSTOMER")', ' ("Party B")') + "Party B shall supply the Customer.",
            ("the Customer", "Party B"),
        ),
        (
            BETWEEN.format(' ("you")', ' ("we")') + "You shall pay us.",
            ("Alder Foods Ltd", "Birch Packaging Ltd"),
        ),
        (
            'This Agreement is made between Alder Foods Ltd ("Buyer"), Birch Packaging Ltd ("Seller") and'
            ' Cedar Mills Ltd ("Guarantor").',
            ("Buyer", None),
        ),
        (
            'This Agreement is made between Alder Foods Ltd ("Buyer"), Alder Farms Ltd ("Buyer") and'
            ' Cedar Mills Ltd ("Seller").',
            ("Buyer", "Seller"),
        ),
        (CONTRACTS["en"].replace("Alder Foods", "Damson"), (None, None)),
    ],
)
def test_a_side_is_called_what_the_contract_calls_it_or_is_not_known(text, names):
    assert side_names(Reading(text), OURS) == SideNames(*names)


def test_wording_that_needs_an_unknown_name_is_not_filled():
    names = SideNames(us="Buyer")
    assert [names.fill(it) for it in ("{us} may.", "{them} may.", "Each may.")] == [
        "Buyer may.",
        None,
        "Each may.",
    ]


def results_of_wordings(name):
    """Yields each approved wording's item, its fallback's number or 0, and its result in a small contract."""
    playbook = starters()[name]
    contract = CONTRACTS[playbook.language]
    names = side_names(Reading(contract), OURS)
    for item in playbook.items:
        for number, position in enumerate([item.position, *item.fallbacks]):
            if position and position.wording:
                text = TaskText("contract", contract.format(names.fill(position.wording)))
                yield item, number, review_with(starter_finder(), Task((text,), (item,), OURS))[0]


@pytest.mark.parametrize("name", starters())
def test_each_position_of_a_starter_is_complete_and_its_wording_meets_it(name):
    judged = [it for it in starters()[name].items if it.position]
    assert [it.id for it in judged if not (it.position.wording and it.comment and it.note)] == []
    assert all(each.wording or each.clause == "optional" for it in judged for each in it.fallbacks)
    misjudged = [
        (item.id, number, result.summary)
        for item, number, result in results_of_wordings(name)
        if (result.status, result.position_met, result.fallback) != ("found", not number, number or None)
    ]
    assert misjudged == []


FREE = (
    "Nothing in this Agreement restricts the Customer from dealing with any customer or prospective customer."
)
SECTION_2 = "AMENDMENT NO. 1\n\n1. Section 2 of the Agreement is deleted.\n"


def verdict_on(clause, *amendments, item="customer-non-solicitation", name="commercial", gaps=()):
    asked = starters()[name].item_for(item) if isinstance(item, str) else item
    contract = TaskText("contract", CONTRACTS[starters()[name].language].format(clause), gaps)
    texts = (contract, *(TaskText("amendment", it) for it in amendments))
    return review_with(starter_finder(), Task(texts, (asked,), OURS))[0].position_met


@pytest.mark.parametrize(
    "clause",
    [
        f"Non-solicitation of customers. {FREE}",
        f"Freedom: {FREE.upper()}",
        FREE.replace(" from ", "\nfrom ").replace("Customer", "**Customer**"),
        FREE.replace("this Agreement", "this Contract").replace("the Customer", "Customer"),
        f"{FREE}\n\nSCHEDULE 1\n\nPrices are fixed.\n\nSections 1 (Effect of Headings) and 2 survive.",
        f"{FREE} The Supplier shall send a price list every year.",
    ],
)
def test_approved_wording_meets_its_position_whatever_its_caption_and_layout(clause):
    assert verdict_on(clause) is True


@pytest.mark.parametrize(
    "clause",
    [
        FREE.replace("the Customer", "the Supplier"),
        FREE.replace("any customer", "any former customer"),
        FREE.replace(".", " outside Europe."),
        f"Once it has paid the exit fee, {FREE.lower()}",
        f"Once the exit fee is paid:\n\n(a) {FREE}\n\n(b) Notices may go by email.",
        f"☐ {FREE}",
        f"☐ Option one. {FREE}",
        FREE.replace("this Agreement", "this Section"),
        f"Not applicable: {FREE}",
        f"{FREE} The Supplier may opt out of this by notice.",
        f"{FREE} That does not apply in Europe.",
        f"{FREE} The Customer shall not sell to anyone on the Supplier's list.",
        f"{FREE}\n\n2A. However, Europe is reserved to the Supplier.",
        f"{FREE}\n\nSCHEDULE 1\n\nPrices are fixed.\n\nSection 2 does not apply in Europe.",
        f"{FREE}\n\nSCHEDULE 1\n\nThe Customer shall not solicit any client of the Supplier.",
    ],
)
def test_approved_wording_that_is_altered_or_taken_back_is_not_green(clause):
    assert not verdict_on(clause)


def test_approved_wording_settles_nothing_that_is_amended_unread_or_against_its_own_position():
    assert not verdict_on(FREE, SECTION_2)
    assert not verdict_on(FREE, gaps=("page 2 has no text",))
    term = starters()["commercial"].item_for("term")
    shorter = term.model_copy(update={"position": term.position.model_copy(update={"at_most": "3 years"})})
    assert verdict_on(term.position.wording, item=shorter) is False


@pytest.mark.parametrize(
    ("name", "item", "words", "altered", "is_green"),
    [
        ("commercial", "insurance", "on request.", "on request, except for cyber risks.", False),
        ("commercial", "insurance", "on request.", "on request. This clause does not apply abroad.", False),
        (
            "commercial",
            "insurance",
            "on request.",
            "on request.\n\n2A. Section 2 lapses after a year.",
            False,
        ),
        ("commercial", "insurance", "its liabilities", "a tenth of its liabilities", False),
        ("commercial", "indemnity", "all losses", "direct losses", False),
        ("commercial", "confidentiality", "shall use", "may use", False),
        ("nda", "public-information", "does not", "does", False),
        ("saas", "breach-notice", "shall notify", "shall use reasonable efforts to notify", False),
        ("commercial-zh", "assignment", "。", "，但转让给关联方的除外。", False),
        ("nda-zh", "reverse-engineering", "不得", "可以", False),
        ("commercial", "insurance", "The Supplier shall", "Insurance: Supplier will", True),
        ("commercial", "insurance", "on request.", "on request. Notices may go by email.", True),
        ("saas", "breach-notice", "72 hours", "forty-eight (48) hours", True),
        ("commercial-zh", "payment-terms", "三十日", "45天", True),
    ],
)
def test_wording_whose_conditions_still_hold_is_green_only_if_it_says_the_same(
    name, item, words, altered, is_green
):
    names = ("甲方", "乙方") if name.endswith("zh") else ("the Customer", "the Supplier")
    wording = filled(starters()[name].item_for(item).position.wording, *names)
    assert words in wording
    assert bool(verdict_on(wording.replace(words, altered), item=item, name=name)) is is_green


@pytest.mark.parametrize(
    ("item", "added"),
    [("publicity", ", except on its website."), ("insurance", ". This clause does not apply abroad.")],
)
def test_the_words_that_alter_a_wording_are_cited_and_never_passed_over(item, added):
    asked = starters()["saas"].item_for(item)
    text = CONTRACTS["en"].format(filled(asked.position.wording, "the Customer", "the Supplier")[:-1] + added)
    [result] = review_with(starter_finder(), Task((TaskText("a", text),), (asked,), OURS))
    assert result.position_met is None and result.status != "not_found"
    assert any(added[2:] in text[it.start : it.end] for it in result.spans)


def test_altered_wording_of_a_fallback_meets_no_fallback():
    item = starters()["saas"].item_for("breach-notice")
    wording = filled(item.fallbacks[0].wording, "the Customer", "the Supplier")
    results = [
        review_with(starter_finder(), Task((TaskText("a", CONTRACTS["en"].format(it)),), (item,), OURS))[0]
        for it in (wording, f"{wording[:-1]}, unless it thinks the breach is minor.")
    ]
    assert [(it.position_met, it.fallback) for it in results] == [(False, 1), (False, None)]


def test_a_comment_in_the_margin_is_no_clause_and_takes_none_back():
    insurance = filled(
        starters()["commercial"].item_for("insurance").position.wording, "Customer", "Supplier"
    )
    for item, proposed in (("insurance", insurance), ("customer-non-solicitation", FREE)):
        comment = f"\n\n[Comment by Alder] We may accept this. {proposed}"
        assert not verdict_on(f"Notices go by post.{comment}", item=item)
        assert verdict_on(proposed + comment, item=item) is True


def test_chinese_approved_wording_may_be_taken_back_too():
    item = next(
        it for it in starters()["commercial-zh"].items if it.position and it.position.clause == "forbidden"
    )
    wording = filled(item.position.wording, "甲方", "乙方")
    assert verdict_on(wording, item=item, name="commercial-zh") is True
    assert not verdict_on(f"{wording}前款不适用于华东地区。", item=item, name="commercial-zh")
