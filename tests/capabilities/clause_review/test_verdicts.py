import pytest

from jurat.capabilities.clause_review.candidates import ClauseCandidate
from jurat.capabilities.clause_review.contract import parse_contract
from jurat.capabilities.clause_review.findings import review, review_with
from jurat.capabilities.clause_review.starter_models import starter_finder
from jurat.capabilities.tasks import Task, TaskText
from tests.capabilities.clause_review.reviewing import starter_item

OPENING = (
    'SUPPLY AGREEMENT\n\nThis Agreement is made on 1 March 2021 between Tern Labs Ltd ("Vendor") and Moss'
    ' Retail Inc. ("Client").\n\n'
)


def judged(item, clause, *, is_sure=True, before=""):
    playbook, _, name = item.rpartition(":")
    contract = parse_contract(OPENING + before + clause)
    located = ClauseCandidate((contract.at(len(OPENING + before)),), is_sure=is_sure)
    asks = (starter_item(playbook or "commercial", name),)
    task = Task((TaskText("contract", contract.text),), asks, ("Client",))
    return review(task, [contract], lambda *_: located)[0]


@pytest.mark.parametrize(
    ("item", "clause", "met"),
    [
        ("assignment", "Transfers Neither this Agreement nor any order may be assigned by a party.", True),
        (
            "assignment",
            "Client may not assign this Agreement; provided that Vendor shall consent to an assignment to a"
            " buyer of the whole of the business if that buyer is not a rival.",
            False,
        ),
        (
            "covenant-not-to-sue",
            "Client acknowledges that Vendor owns the Marks, and agrees that it will not contest them.",
            False,
        ),
        (
            "covenant-not-to-sue",
            "Client shall not use names that copy or are close to the Marks, or challenge the Marks.",
            False,
        ),
        ("insurance", "Vendor will not withhold tax or obtain accident insurance for the crew.", False),
        ("insurance", "Whereas Vendor sells insurance to farmers.", None),
        ("revenue-sharing", "Vendor may accept a lead and then pay Client a commission on it.", True),
        ("minimum-commitment", "Nothing in this Agreement obliges a party to order a minimum volume.", None),
        (
            "force-majeure",
            "Client's delay or Vendor's delay due to an act of God shall not be a breach.",
            True,
        ),
        ("termination-for-convenience", "Vendor may terminate with cause on five days' notice.", None),
        ("renewal", "The Agreement is automatically extended by half a year each time.", True),
        ("renewal", "A renewal for three years will be negotiated in good faith.", True),
        ("term", "This Agreement continues in force until terminated by either party.", False),
        ("term", "This Agreement continues for two years and then until terminated.", True),
        ("term", "The term begins on the date hereof and ends on 28 February 2025.", True),
        ("term", "The term begins on the date hereof and ends on 28 February 2029.", False),
        ("term", "The term begins on first delivery and ends on 28 February 2029.", None),
        ("term", "The term starts on the later of signature and go-live and lasts three years.", True),
        ("term", "The term ends on the first anniversary of the expiry of the last order.", None),
        ("term", '"Contract Year" means each period of twelve months.', None),
        ("nda:marking", "Data is confidential if so marked or if reasonably expected to be secret.", True),
    ],
)
def test_a_verdict_follows_the_clauses_own_subject_and_figure(item, clause, met):
    assert judged(item, clause).position_met is met


@pytest.mark.parametrize(("meaning", "met"), [("1 June 2025", True), ("the day of go-live", None)])
def test_a_term_runs_from_the_effective_date_as_it_is_defined(meaning, met):
    clause = "The term commences on the Effective Date and continues until 31 May 2029."
    assert judged("term", clause, before=f'"Effective Date" means {meaning}.\n\n').position_met is met


@pytest.mark.parametrize(
    ("item", "clause", "status", "met"),
    [
        ("termination-for-convenience", "Vendor may terminate this on ten days' notice.", "found", False),
        (
            "termination-for-convenience",
            "Vendor may terminate on ten days' notice if unpaid.",
            "unclear",
            None,
        ),
        ("first-refusal", "Client grants Vendor a right of first refusal on new work.", "found", False),
        ("liquidated-damages", "Client may leave without paying a termination fee.", "unclear", None),
        ("insurance", "Vendor shall maintain insurance.", "unclear", None),
    ],
)
def test_a_doubtful_find_stands_only_where_a_party_does_the_act(item, clause, status, met):
    found = judged(item, clause, is_sure=False)
    assert (found.status, found.position_met) == (status, met)


@pytest.mark.parametrize(
    ("item", "clause"),
    [
        ("nda:limited-use", "Vendor shall use the Confidential Information solely for the Purpose."),
        ("nda:employees", "Vendor may disclose Confidential Information only to employees who need to know."),
    ],
)
def test_a_limited_permission_binds_the_party_that_has_it(item, clause):
    assert judged(item, clause).binds == "them"


@pytest.mark.parametrize(
    ("item", "clause", "met"),
    [
        ("insurance", "Vendor shall be listed as an additional insured on the policy.", None),
        ("insurance", "Vendor shall ensure that all vehicles are covered by insurance.", True),
        ("insurance", "Vendor shall, for [***] after delivery, maintain insurance.", True),
        ("exclusivity", "Vendor warrants that it has the exclusive right to sell the Goods.", None),
        ("exclusivity", "Vendor will hold exclusive rights to sell the Goods.", False),
        ("revenue-sharing", "Client shall bear the taxes on its share of revenue.", None),
        ("covenant-not-to-sue", "Vendor may terminate this Agreement if Client contests the Marks.", False),
        ("renewal", "This Agreement may be extended for ten years at Client's sole discretion.", True),
        ("renewal", "This Agreement is renewed for monthly periods.", True),
        ("employee-non-solicitation", "Client shall not solicit Vendor's staff during the Term.", True),
        ("employee-non-solicitation", "Client shall not hire them during the Term or afterwards.", None),
        ("termination-for-convenience", "Vendor may terminate this Agreement upon written notice.", False),
        ("termination-for-convenience", "It may be terminated at any time by agreement in writing.", None),
        ("liability-cap", "Client agrees that Osprey's total liability shall not exceed $50.", None),
        ("liability-cap", "Vendor's liability for consequential loss is excluded.", False),
        ("term", "A Sales Year shall be each period of twelve months.", None),
        ("term", "It continues until the earlier of (a) 1 May 2023 and (b) closing.", True),
    ],
)
def test_a_sentence_counts_only_for_what_it_promises(item, clause, met):
    assert judged(item, clause).position_met is met


@pytest.mark.parametrize(
    ("item", "clause", "section", "met"),
    [
        (
            "payment-terms",
            "Client shall pay within the period set out in Section 9.2.",
            "It is 45 days.",
            True,
        ),
        (
            "payment-terms",
            "Client shall pay within the period set out in Section 9.3.",
            "It is 45 days.",
            None,
        ),
        (
            "payment-terms",
            "Subject to Section 9.2, Client shall pay within 45 days.",
            "Hardware must be paid for within 7 days.",
            None,
        ),
        (
            "termination-for-convenience",
            "Vendor may terminate for convenience on the notice specified in Section 9.2.",
            "The notice period is five days.",
            False,
        ),
        (
            "termination-for-convenience",
            "Vendor may terminate for convenience by notice as provided in Section 9.2.",
            "A notice is deemed given 40 days after posting.",
            None,
        ),
    ],
)
def test_a_cross_reference_is_followed_for_a_figure_or_an_exception(item, clause, section, met):
    found = judged(item, f"2.1 {clause}\n\n5.1 Vendor delivers on Mondays.\n\n9.2 {section}")
    assert found.position_met is met
    assert met is None or len(found.spans) == 2


@pytest.mark.parametrize(
    ("item", "clause", "met"),
    [
        ("liquidated-damages", "On leaving early, Client shall make a termination payment of $9.", False),
        ("liquidated-damages", "Client shall not pay any exit fee.", None),
        ("termination-for-breach", "Vendor may end this Agreement if Client fails to perform.", False),
        ("payment-terms", "Client shall pay the Fees within 60 days of each month's end.", True),
        ("governing-law", "Peruvian law governs.", True),
    ],
)
def test_a_clause_that_is_stated_outright_is_found_in_unusual_or_few_words(item, clause, met):
    text = f"{OPENING}1. {clause}\n\n2. Vendor delivers the Goods on Mondays.\n"
    task = Task((TaskText("contract", text),), (starter_item("commercial", item),), ("Client",))
    [found] = review_with(starter_finder(), task)
    assert (found.position_met, clause in task.quote(found.spans[0])) == (met, True)


def test_a_role_that_the_opening_defines_late_is_the_quiet_partys():
    opening = (
        'This Agreement is between Moss Retail Inc. ("Client") and Tern Labs SA, of Vigo ("Spain"), here'
        ' indistinctly named "Tern" and/or "Maker".\n\n'
    )
    contract = parse_contract(opening + "Maker shall deliver.\nMaker shall pack.\nClient shall pay.\n" * 3)
    assert contract.party_indexes(["Maker"]) == contract.party_indexes(["Tern Labs SA"]) == {1}


@pytest.mark.parametrize(
    ("clause", "fallback"),
    [
        ("Vendor shall scan for malware, and host the Client's data only in Norway.", 1),
        ("Vendor may host the Client's data in any country.", None),
    ],
)
def test_data_that_stays_in_one_place_is_a_term_on_transfers_and_meets_the_fallback(clause, fallback):
    task = Task((TaskText("contract", OPENING + clause),), (starter_item("saas", "transfers"),), ("Client",))
    [found] = review_with(starter_finder(), task)
    assert found.spans and found.position_met is False and found.fallback == fallback


@pytest.mark.parametrize(
    ("words", "met"),
    [
        ("The parties agree to the Standard Terms, which are posted at example.org/terms.", None),
        ("Vendor shall deliver the cartons every week.", False),
    ],
)
def test_a_clause_is_not_missing_from_a_cover_page_whose_terms_are_elsewhere(words, met):
    task = Task((TaskText("contract", OPENING + words),), (starter_item("commercial", "insurance"),))
    [found] = review_with(starter_finder(), task)
    assert found.position_met is met and ("cover page" in found.summary) is (met is None)
