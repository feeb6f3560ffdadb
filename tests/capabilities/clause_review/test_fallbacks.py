import pytest

from jurat.capabilities.clause_review import rules
from jurat.capabilities.playbooks.schema import PlaybookItem
from jurat.capabilities.tasks import Task, TaskText

OPENING = 'This Agreement is made between Alder Ltd ("Customer") and Birch Ltd ("Supplier").\n\n1. '
PAYMENT = {
    "title": "Payment terms",
    "look_for": "pay + invoice",
    "position": {"binds": "us", "at_least": "60 days"},
    "fallbacks": [{"says": "Ask finance."}, {"at_least": "45 days"}, {"at_least": "30 days"}],
}
NON_COMPETE = {
    "title": "Non-compete",
    "look_for": "compete",
    "position": {"clause": "forbidden", "binds": "us"},
    "fallbacks": [{"at_most": "1 year"}, {"says": "It is mutual.", "binds": "them"}],
}
INSURANCE = {
    "title": "Insurance",
    "look_for": "insurance",
    "position": {"binds": "them"},
    "fallbacks": [{"clause": "optional"}],
}


@pytest.mark.parametrize(
    ("item", "clause", "expected"),
    [
        (PAYMENT, "Customer shall pay each invoice within 60 days.", (True, None)),
        (PAYMENT, "Customer shall pay each invoice within 45 days.", (False, 2)),
        (PAYMENT, "Customer shall pay each invoice within 30 days.", (False, 3)),
        (PAYMENT, "Customer shall pay each invoice within 10 days.", (False, None)),
        (PAYMENT, "Customer shall pay each invoice within [***] days.", (None, None)),
        (PAYMENT, "Supplier shall deliver the crates to Leeds.", (False, None)),
        (NON_COMPETE, "Customer shall not compete with Supplier for six months.", (False, 1)),
        (NON_COMPETE, "Customer shall not compete with Supplier for three years.", (False, None)),
        (NON_COMPETE, "Customer shall not compete with Supplier.", (False, None)),
        (NON_COMPETE, "Neither party shall compete with the other for three years.", (False, 2)),
        (INSURANCE, "Supplier shall deliver the crates to Leeds.", (False, 1)),
        (INSURANCE, "Customer shall maintain insurance.", (False, None)),
    ],
)
def test_a_departing_clause_is_given_the_first_fallback_that_it_is_known_to_meet(item, clause, expected):
    asked = PlaybookItem(id="item", question=item["title"], **item)
    [result] = rules.provide(Task((TaskText("contract", OPENING + clause),), (asked,), ("Alder Ltd",)), None)
    assert (result.position_met, result.fallback) == expected
