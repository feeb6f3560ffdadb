import pytest

from jurat.capabilities.definitions import Capability, check
from jurat.capabilities.statement_check.rules import provide
from jurat.capabilities.tasks import Ask, FindingStatus, Task, TaskText
from tests.support.encoders import ENCODERS

PARTIES = 'between Tarnwick Tools Ltd (the "Supplier") and Oxbarrow Farms LLC (the "Buyer")'
SUPPLY = f"""Supply Agreement

This Supply Agreement is made on 3 March 2025 {PARTIES}.

1. The total price is $120,000.
2. The Buyer shall pay each invoice within forty-five days.
3. The Supplier shall not:
(a) subcontract the work; or
(b) advertise its dealings with the Buyer.
4. The Buyer may terminate this Agreement for convenience.
5. The Supplier shall not disclose the drawings except to its auditors.
6. The licence is non-exclusive.
7. If the Supplier becomes insolvent, the Buyer may collect the moulds.
8. This Agreement is governed by the laws of Ohio.
9. The Buyer shall use the software only for testing.
10. "Goods" means pumps, valves and hoses.
11. The Supplier shall maintain product liability insurance.
12. The Buyer owns the tooling.
13. The Supplier shall accept or reject each order.
14. Risk passes on delivery, and title passes on payment in full.
"""
AMENDMENT = f"""Amendment No. 1

This Amendment to the Supply Agreement dated 3 March 2025 is made on 1 June 2025 {PARTIES}.

1. The total price is $150,000.
"""
LEASE = """仓库租赁合同
出租方（甲方）：苏州青屿置业有限公司
承租方（乙方）：宁波石澜机械有限公司
第一条 租赁期限为三年。
第二条 押金为人民币伍万元整。
第三条 乙方可以提前解除合同。
第四条 未经甲方书面同意，乙方不得转租。
第五条 甲方应当负责维修屋顶。
第六条 乙方应当按月支付租金。
"""


def checked(statement, *texts, gaps=()):
    task = Task(tuple(TaskText("file", text, gaps) for text in texts), (Ask(id="s", question=statement),))
    [offer] = check(Capability.STATEMENT_CHECK, task, provide(task, ENCODERS))
    return offer, " ".join(map(task.quote, offer.spans))


@pytest.mark.parametrize(
    ("text", "statement", "phrase"),
    [
        (SUPPLY, "The price is $120,000.", "total price"),
        (SUPPLY, "The total price is more than $100,000.", "total price"),
        (SUPPLY, "The Buyer must pay invoices within 45 days.", "forty-five days"),
        (SUPPLY, "The Supplier is prohibited from subcontracting the work.", "subcontract"),
        (SUPPLY, "The Buyer can cancel the contract for convenience.", "may terminate"),
        (SUPPLY, "The Supplier may share the drawings with its auditors.", "except to"),
        (SUPPLY, "The Buyer shall not use the software for anything other than testing.", "only for"),
        (SUPPLY, "The Goods include valves.", "means"),
        (SUPPLY, "The Supplier must carry product liability insurance.", "insurance"),
        (LEASE, "押金为5万元。", "伍万元"),
        (LEASE, "乙方有权提前终止合同。", "提前解除"),
        (LEASE, "乙方不得转租。", "不得转租"),
        (LEASE, "屋顶由甲方负责维修。", "维修屋顶"),
    ],
)
def test_a_statement_is_supported(text, statement, phrase):
    offer, cited = checked(statement, text)
    assert offer.status is FindingStatus.SUPPORTED
    assert phrase in cited


@pytest.mark.parametrize(
    ("text", "statement", "phrase"),
    [
        (SUPPLY, "The total price is $102,000.", "$120,000"),
        (SUPPLY, "The Buyer must pay invoices within 30 days.", "forty-five days"),
        (SUPPLY, "The Supplier may subcontract the work.", "shall not:"),
        (SUPPLY, "The Buyer cannot terminate the agreement for convenience.", "may terminate"),
        (SUPPLY, "The licence is exclusive.", "non-exclusive"),
        (SUPPLY, "The agreement is governed by the laws of Texas.", "Ohio"),
        (SUPPLY, "The Goods include only pumps.", "hoses"),
        (SUPPLY, "The Supplier owns the tooling.", "Buyer owns"),
        (LEASE, "屋顶由乙方负责维修。", "甲方应当"),
        (LEASE, "租赁期限为五年。", "三年"),
        (LEASE, "乙方不得提前解除合同。", "可以提前"),
        (LEASE, "乙方可以转租。", "不得转租"),
        (LEASE, "乙方应当按年支付租金。", "按月"),
    ],
)
def test_a_statement_is_contradicted(text, statement, phrase):
    offer, cited = checked(statement, text)
    assert offer.status is FindingStatus.CONTRADICTED
    assert phrase in cited


@pytest.mark.parametrize(
    ("text", "statement"),
    [
        (SUPPLY, "The Supplier shall train the Buyer's staff."),
        (SUPPLY, "The Supplier may terminate this Agreement for convenience."),
        (SUPPLY, "The Buyer must terminate this Agreement for convenience."),
        (SUPPLY, "The Supplier is insolvent."),
        (SUPPLY, "The Buyer paid each invoice within forty-five days."),
        (SUPPLY, "The Supplier shall maintain cyber insurance."),
        (SUPPLY, "The Supplier shall not disclose the price."),
        (SUPPLY, "The Supplier shall accept each order."),
        (SUPPLY, "The Buyer may collect the moulds if the Supplier is acquired."),
        (LEASE, "乙方已经支付了租金。"),
        (LEASE, "乙方应当购买财产保险。"),
        (LEASE, "甲方可以提前解除合同。"),
        (LEASE, "甲方应当负责维修电梯。"),
    ],
)
def test_what_only_looks_alike_is_not_mentioned(text, statement):
    offer, _ = checked(statement, text)
    assert offer.status is FindingStatus.NOT_MENTIONED
    assert offer.nearest


def test_the_words_of_two_clauses_do_not_add_up_to_support():
    assert checked("Title passes on delivery.", SUPPLY)[0].status is not FindingStatus.SUPPORTED


def test_a_defined_term_is_not_taken_for_a_rival_place():
    text = "The duties of Tenant survive termination. This Agreement binds the Tenant."
    assert (
        checked("The duties of Agreement survive termination.", text)[0].status
        is not FindingStatus.CONTRADICTED
    )


def test_a_near_miss_is_told_from_silence():
    assert "on the subject" in checked("The Supplier shall accept each order.", SUPPLY)[0].summary
    assert not checked("The Supplier shall train the Buyer's staff.", SUPPLY)[0].summary


def test_an_amendment_overrules_its_base():
    assert checked("The total price is $120,000.", SUPPLY, AMENDMENT)[0].status is FindingStatus.CONTRADICTED
    assert checked("The total price is $150,000.", SUPPLY, AMENDMENT)[0].status is FindingStatus.SUPPORTED


def test_a_text_with_gaps_is_never_called_silent():
    assert (
        checked("Disputes go to arbitration.", SUPPLY, gaps=("page 2",))[0].status is FindingStatus.NOT_READ
    )


@pytest.mark.parametrize("piece", ["", "\0", "not: \ud800", "shall not, except (a) ", "不"], ids=range(5))
def test_any_text_is_read(piece):
    offer, _ = checked("The Buyer may audit the Supplier.", piece * 200)
    silence = FindingStatus.NOT_READ if piece == "不" else FindingStatus.NOT_MENTIONED
    assert offer.status is silence
    assert checked("?", piece * 200)[0].status is silence


@pytest.mark.parametrize(
    ("statement", "text"), [("The Landlord repairs the roof.", LEASE), ("买方拥有模具。", SUPPLY)]
)
def test_a_text_in_the_other_language_is_not_called_silent(statement, text):
    assert checked(statement, text)[0].status is FindingStatus.NOT_READ
