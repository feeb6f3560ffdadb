import pytest

from jurat.capabilities.definitions import Capability, check
from jurat.capabilities.evidence.rules import provide
from jurat.capabilities.tasks import Ask, Task, TaskText
from tests.support.encoders import ENCODERS

ENGLISH = (
    "The Supplier shall deliver the pumps by 10 April 2025. The Buyer shall pay the deposit.",
    "Thank you for your call. The Supplier delivered the pumps on 2 May 2025. We paid the deposit.",
    "Our records show that the pumps were delivered on 9 May 2025. The deposit was never paid.",
    "The canteen reopened on 2 May 2025.",
)
CHINESE = (
    "乙方应于2025年4月10日前交付设备。甲方应当支付定金。",
    "乙方已于2025年5月2日交付设备。甲方已支付定金。",
    "经核实，设备于2025年5月9日交付。甲方至今未支付定金。",
    "食堂于2025年5月2日重新开放。",
)


def evidence(texts, *claims):
    asks = tuple(Ask(id=str(at), question=claim) for at, claim in enumerate(claims))
    task = Task(tuple(TaskText("file", text) for text in texts), asks)
    offers = check(Capability.EVIDENCE, task, provide(task, ENCODERS))
    return [{(it.status, it.spans[0].document) for it in offers if it.ask == ask.id} for ask in asks]


@pytest.mark.parametrize(
    ("texts", "claim"),
    [
        (ENGLISH, "The pumps were delivered on 2 May 2025."),
        (ENGLISH, "The pumps were delivered before 5 May 2025."),
        (ENGLISH, "The deposit was paid."),
        (CHINESE, "设备已于2025年5月2日交付。"),
        (CHINESE, "甲方已经支付了定金。"),
    ],
)
def test_letters_speak_for_and_against_a_fact_and_a_promise_does_neither(texts, claim):
    assert evidence(texts, claim) == [{("for", 1), ("against", 2)}]


def test_each_claim_has_its_own_evidence():
    found = evidence(ENGLISH, "The Buyer failed to pay the deposit.", "The warehouse burned down.")
    assert found == [{("against", 1), ("for", 2)}, set()]


def test_a_long_document_does_not_crowd_out_a_short_one():
    log = " ".join(f"The deposit was paid, says entry {at}." for at in range(100))
    assert ("against", 1) in evidence(
        [log, "Our bank tells us that the deposit was never paid."], "The deposit was paid."
    )[0]


def test_no_text_is_no_evidence():
    assert evidence([], "The deposit was paid.") == evidence([""], "The deposit was paid.") == [set()]
