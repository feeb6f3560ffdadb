"""Only Jurat's own sentences in a summary are translated."""

import re

import polib
import pytest

from jurat.infra.translations import CHINESE_CATALOGUE, Translator
from jurat.matters.summary_translation import chinese_summary

DATE = "The Effective Date is 1 May 2025."
ANSWERS_IN_PARTS = (
    "Which fee after termination is payable? 500 USD. Who pays it? Acme.",
    "The deposit is how much? 500 USD. What notice before renewal is needed? 30 days.",
)


@pytest.mark.parametrize(
    ("summary", "provider", "in_grid", "expected"),
    [
        (
            "An amendment changes it. It binds both parties.",
            "rules",
            True,
            "补充协议对其作了变更。该条款约束双方。",
        ),
        (
            "It states sixty days, over the limit of 45 days.",
            "learned",
            True,
            "约定为sixty days，超过45 days。",
        ),
        (
            "2 years from 2025-05-01 ends on 2027-04-30.",
            "rules",
            True,
            "自2025-05-01起2 年，至2027-04-30届满。",
        ),
        (DATE, "rules", True, DATE),
        ("The Start Date is 2025-05-01.", "rules", True, "Start Date为2025-05-01。"),
        *((it, "rules", True, it) for it in ANSWERS_IN_PARTS),
        (f"No party is named as ours. {DATE}", "rules", True, f"未指明我方。{DATE}"),
        ("The closing is on Monday.", "rules", False, "The closing is on Monday."),
        ("Acme denied it.", "rules", False, "Acme denied it."),
        ("The fee is due. It binds both parties.", "chat", True, "The fee is due. 该条款约束双方。"),
        ("The fee is due.  It is high.", "chat", True, "The fee is due.  It is high."),
    ],
)
def test_a_quotation_and_a_models_words_are_repeated(summary, provider, in_grid, expected):
    quotes = [DATE.replace(" is ", "\nis ")]
    assert (
        chinese_summary(Translator(), summary, provider=provider, in_grid=in_grid, quotes=quotes) == expected
    )


def test_every_sentence_of_a_summary_is_recognised_between_two_others():
    contexts = ("finding", "list finding", "clause finding", "chat finding", "answer", "key term")
    entries = (it for it in polib.pofile(str(CHINESE_CATALOGUE)) if it.msgctxt in contexts)
    translate, left = Translator(), []
    for template in (it.msgid for it in entries if re.fullmatch(r"[A-Z{].* [a-z].*\.", it.msgid)):
        summary = f"It binds both parties. {re.sub('{.*?}', '7', template)} The playbook forbids it."
        shown = chinese_summary(translate, summary, provider="rules", in_grid=True, quotes=[DATE])
        left += [shown] if re.search("[a-z]{2}", shown.replace("Jurat", "")) else []
    assert left == []
