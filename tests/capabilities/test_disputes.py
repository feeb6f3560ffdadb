import pytest

from jurat.capabilities.definitions import Capability, check
from jurat.capabilities.disputes.rules import provide
from jurat.capabilities.tasks import Task, TaskText

PARTIES = 'between Tarnwick Tools Ltd (the "Supplier") and Oxbarrow Farms LLC (the "Buyer")'
CONTRACT = f"""Supply Agreement
This Supply Agreement is made on 3 March 2025 {PARTIES}.
1. The total price is $120,000.
2. The Buyer shall pay each invoice within forty-five days.
3. The Supplier shall deliver the pumps by 10 April 2025.
4. The Supplier may subcontract the work.
5. This Agreement is governed by the laws of the State of Ohio.
"""
PURCHASE = """设备采购合同
甲方：苏州青屿食品有限公司
乙方：宁波石澜机械有限公司
第一条 合同总价为人民币100万元。
第二条 质量保证期为二十四个月。
第三条 乙方应于2025年6月1日前交付设备。
"""
AMENDMENT = f"""Amendment No. 1
This Amendment to the Supply Agreement dated 3 March 2025 is made on 1 June 2025 {PARTIES}.
1. The total price is $150,000.
"""


def disputes(*texts):
    task = Task(tuple(TaskText("file", text) for text in texts))
    offers = check(Capability.DISPUTES, task, provide(task, None))
    return [(candidate.value, [span.document for span in candidate.spans]) for candidate in offers]


@pytest.mark.parametrize(
    ("one", "other", "kind"),
    [
        (CONTRACT, "Dear Tarnwick, as you know, the total price is $102,000.", "amount"),
        (CONTRACT, "Under our agreement, invoices are payable within 30 days.", "term"),
        (CONTRACT, "The pumps were due to be delivered by 1 April 2025.", "date"),
        (CONTRACT, "We signed the supply agreement on 5 March 2025.", "date"),
        (CONTRACT, "The agreement is governed by Texas law.", "term"),
        (CONTRACT, "The Supplier may not subcontract the work.", "term"),
        (CONTRACT, CONTRACT.replace("120,000", "125,000"), "amount"),
        (
            "The pumps were delivered on 2 May 2025.",
            "Our records show that the pumps arrived on 9 May 2025.",
            "date",
        ),
        ("We paid $5,000 for invoice 17.", "You paid only $4,000 for invoice 17.", "amount"),
        ("The deposit was paid.", "The deposit was never paid.", "term"),
        (PURCHASE, "根据双方约定，合同总价为120万元。", "amount"),
        (PURCHASE, "设备的质保期为十二个月。", "term"),
        (PURCHASE, "乙方应于2025年7月1日前交付设备。", "date"),
        ("设备于2025年5月2日交付。", "经确认，设备于2025年5月9日到货。", "date"),
    ],
)
def test_two_documents_disagree(one, other, kind):
    assert disputes(one, other) == [(kind, [0, 1])]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (CONTRACT + "6. The total price is $12,000.", "amount"),
        (CONTRACT + "6. Invoices are payable within sixty days.", "term"),
        (CONTRACT + "6. This Agreement is governed by English law.", "term"),
        ("The fee is Five Thousand Dollars ($50,000).", "amount"),
        ("Notice is thirty (60) days.", "term"),
        ("价款为人民币50,000元（大写：伍拾万元整）。", "amount"),
    ],
)
def test_a_document_disagrees_with_itself(text, kind):
    assert disputes(text) == [(kind, [0, 0])]


@pytest.mark.parametrize(
    "texts",
    [
        (
            CONTRACT,
            CONTRACT.replace("Oxbarrow", "Pellmere").replace("120,000", "9,000").replace("Ohio", "Utah"),
        ),
        (CONTRACT, CONTRACT.replace("Supply", "Repair").replace("120,000", "9,000")),
        (CONTRACT, AMENDMENT),
        (CONTRACT, AMENDMENT, "The total price is $150,000."),
        (CONTRACT, "Pellmere Mills Ltd says that the total price is $9,000."),
        (CONTRACT, "The pumps were delivered on 20 April 2025."),
        (CONTRACT, "We propose that the total price is $100,000."),
        (CONTRACT, "We signed the supply agreement in March 2025."),
        ("The warranty lasts two years.", "The warranty lasts 24 months."),
        ("Invoice 17 is for $5,000.", "Invoice 18 is for $4,000."),
        ("The board met on 2 May 2025.", "The board met on 2 June 2025."),
        ("The Buyer may audit the Supplier. The Supplier may not audit the Buyer.",),
        ("第一批设备于2025年5月2日交付。", "第二批设备于2025年5月9日交付。"),
        (PURCHASE, PURCHASE.replace("青屿", "云岫").replace("100万", "80万")),
    ],
)
def test_what_differs_for_a_reason_is_no_dispute(texts):
    assert disputes(*texts) == []


def test_a_letter_is_held_against_the_contract_as_amended():
    assert disputes(CONTRACT, AMENDMENT, "The total price is $120,000.") == [("amount", [1, 2])]


@pytest.mark.parametrize("piece", ["", "\0", "$1 or $2 \ud800", "Paid on 1 May 2025. ", "不"], ids=range(5))
def test_any_text_is_read(piece):
    disputes(piece * 200, piece)
