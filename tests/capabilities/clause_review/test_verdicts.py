import pytest

from jurat.capabilities.clause_review.candidates import ClauseCandidate
from jurat.capabilities.clause_review.contract import parse_contract
from jurat.capabilities.clause_review.findings import review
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
