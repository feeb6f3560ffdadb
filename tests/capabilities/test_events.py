import pytest

from jurat.capabilities.definitions import Capability, check
from jurat.capabilities.events.rules import align, extract
from jurat.capabilities.tasks import Task, TaskText

CONTRACT = """Supply Agreement
This Supply Agreement is made on 3 March 2025 between Tarnwick Tools Ltd (the "Supplier") and \
Oxbarrow Farms LLC (the "Buyer").
The Supplier shall deliver the pumps by 10 April 2025.
"""


def task_of(*texts):
    return Task(tuple(TaskText(f"file {at}", text) for at, text in enumerate(texts)))


def events(*texts):
    task = task_of(*texts)
    return check(Capability.EVENTS, task, extract(task, None))


def timeline(*texts):
    task = task_of(*texts)
    offers = check(Capability.TIMELINE, task, align(task, None))
    return [(candidate.value, [span.document for span in candidate.spans]) for candidate in offers]


def test_each_date_of_a_sentence_has_its_own_summary():
    text = "We ordered the pumps on 2 May 2025, and they arrived in June 2025. Nothing else happened."
    first, second = events(text)
    assert (first.value, first.summary) == ("2025-05-02", "We ordered the pumps on 2 May 2025")
    assert (second.value, second.summary) == ("2025-06", "they arrived in June 2025.")
    assert first.spans == second.spans and text[first.spans[0].end :] == " Nothing else happened."


def test_a_letter_dates_itself_and_the_days_near_it():
    mail = (
        "Date: Mon, 6 Jan 2025 09:30\nSubject: Late pumps\n\n"
        "They arrived on 20 December. Rent is due each 1 March."
    )
    assert [(it.value, it.summary) for it in events(mail)] == [
        ("2025-01-06", "Date of the document: Late pumps"),
        ("2024-12-20", "They arrived on 20 December."),
    ]


def test_chinese_carries_a_year_forward():
    text = "二〇二四年三月一日，双方签订合同。同年5月6日，乙方交货。次年1月8日，甲方付款。"
    assert [it.value for it in events(text)] == ["2024-03-01", "2024-05-06", "2025-01-08"]


def test_a_list_of_dates_is_read():
    assert [it.value for it in events("Log\n3 March 2025 Pumps ordered.\n4.5.2025 x\n2025-04-01: Paid")] == [
        "2025-03-03",
        "2025-04-01",
    ]


def test_one_event_in_several_documents_appears_once():
    letter = (
        "Tarnwick delivered the pumps to the Leeds site on 20 April 2025."
        " We signed the supply agreement on March 3, 2025."
    )
    minutes = (
        "The board noted that the pumps arrived on 20 April 2025. On 20 April 2025 Oxbarrow paid the deposit."
    )
    assert timeline(CONTRACT, letter, minutes) == [
        ("2025-03-03", [0, 1]),
        ("2025-04-10", [0]),
        ("2025-04-20", [1, 2]),
        ("2025-04-20", [2]),
    ]


def test_one_event_in_several_chinese_documents_appears_once():
    letter = "乙方于2025年4月20日交付了灌装设备。2025年4月20日，甲方支付了预付款。"
    assert timeline(letter, "经确认，灌装设备已于二〇二五年四月二十日到货。") == [
        ("2025-04-20", [0, 1]),
        ("2025-04-20", [0]),
    ]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (
            "The pumps were delivered to the Leeds site on 2 May 2025.",
            "The valves were delivered to the Leeds site on 2 May 2025.",
        ),
        ("Invoice 17 was paid on 2 May 2025.", "Invoice 18 was paid on 2 May 2025."),
        ("The pumps shall be delivered on 2 May 2025.", "The pumps were delivered on 2 May 2025."),
        ("第一批设备于2025年5月2日交付。", "第二批设备于2025年5月2日交付。"),
        ("2 May 2025\nDear Sirs", "2 May 2025\nDear Madam"),
        (CONTRACT, CONTRACT.replace("Oxbarrow", "Pellmere")),
    ],
)
def test_different_events_of_one_day_stay_apart(one, other):
    assert all(len(documents) == 1 for _, documents in timeline(one, other))


@pytest.mark.parametrize(
    "piece", ["", "\0", "1 May 2025 \0\ud800", "2025年5月2日", "on 1 May "], ids=range(5)
)
def test_any_text_is_read(piece):
    timeline(piece * 200, piece)
    assert all("\\u0000" not in it.model_dump_json() for it in events(piece * 200))
