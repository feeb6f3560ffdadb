import pytest

from jurat.capabilities.definitions import Capability, check
from jurat.capabilities.playbooks import shipped_models
from jurat.capabilities.statement_check import learned
from jurat.capabilities.statement_check.wording import meaning_of
from jurat.capabilities.tasks import Ask, Example, Span, Task, TaskLabel, TaskText
from jurat.infra.errors import InvalidInput
from tests.support.encoders import ENCODERS

NOTICE = "Receiving Party shall notify Disclosing Party of a claim above $1,500."
REVERSE = (
    "Receiving Party shall not reverse engineer any objects which embody Disclosing Party's"
    " Confidential Information."
)
SOLICIT = "Receiving Party shall not solicit some of Disclosing Party's representatives."
PARTIES = 'between Tarnwick Tools Ltd (the "Discloser") and Oxbarrow Farms LLC (the "Recipient")'
NDA = f"""Non-Disclosure Agreement

This Agreement is made on 3 March 2025 {PARTIES}.

1. Confidential Information means all technical and business information that the Discloser provides.
2. The Recipient shall not:
(a) pledge the prototypes; or
(b) reverse engineer or decompile any prototype or software that contains Confidential Information.
3. This Agreement is governed by the laws of Ohio.
"""
AMENDMENT = f"""Amendment No. 1

This Amendment to the Non-Disclosure Agreement dated 3 March 2025 is made on 1 June 2025 {PARTIES}.

1. Section 2 is deleted and replaced with the following: "The Recipient may reverse engineer the prototypes."
"""


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (NOTICE, "The Recipient must notify the discloser of a claim  above $1,500"),
        ("The Buyer may not assign this contract.", "Buyer shall not assign the Agreement"),
        ("The Buyer’s staff can enter.", "The Buyer's staff may enter."),
        ("乙方必须保密。", "乙方应当保密"),
    ],
)
def test_a_statement_in_equal_words_has_the_same_meaning(one, other):
    assert meaning_of(one) == meaning_of(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (NOTICE, NOTICE.replace("shall", "shall not")),
        (NOTICE, NOTICE.replace("shall", "need not")),
        (NOTICE, NOTICE.replace("shall", "may")),
        (NOTICE, NOTICE.replace("$", "€")),
        (NOTICE, NOTICE.replace("1,500", "1.500")),
        (NOTICE, "Disclosing Party shall notify Receiving Party of a claim above $1,500."),
        ("Party A pays the fee.", "Party pays the fee."),
        ("The rate is -2%.", "The rate is 2%."),
        ("乙方可以转租。", "乙方不可以转租。"),
        ("甲方应当通知乙方。", "乙方应当通知甲方。"),
    ],
)
def test_a_negation_another_party_or_another_figure_is_another_statement(one, other):
    assert meaning_of(one) != meaning_of(other)


SHIPPED = (shipped_models.FOLDER / "statements.npz").read_bytes()


def checked(statement, *texts, gaps=(), weights=SHIPPED, base=None):
    task = Task(tuple(TaskText("file", text, gaps) for text in texts), (Ask(id="s", question=statement),))
    [result] = check(Capability.STATEMENT_CHECK, task, learned.provide(weights, task, ENCODERS, base))
    return result.status, " ".join(map(task.quote, result.spans))


def test_the_shipped_model_cites_a_lists_item_with_its_lead_in_in_whichever_document_has_it():
    for texts in ([NDA], ["Minutes\n\nThe board met on Monday.", NDA]):
        status, cited = checked(REVERSE, *texts)
        assert status == "supported" and "decompile" in cited and "shall not:" in cited


def test_an_amendment_overrules_the_clause_that_it_replaces():
    status, cited = checked(REVERSE, NDA, AMENDMENT)
    assert status == "contradicted" and "may reverse engineer" in cited


def test_only_a_text_that_was_read_in_full_is_called_silent():
    assert checked(SOLICIT, NDA) == checked(SOLICIT, "") == ("not_mentioned", "")
    assert checked(SOLICIT, NDA, gaps=("page 2",))[0] == "not_read"
    assert (
        checked(SOLICIT, "保密协议\n第一条 乙方不得招揽甲方的员工。\n第二条 本协议适用中国法律。")[0]
        == "not_read"
    )


def test_a_tenants_model_adds_to_the_shipped_one_and_keeps_what_that_knew():
    leave = "The Recipient is welcome to peek under the bonnet of the gadgets."

    def agreement(number, clause):
        opening = NDA.split("2. The")[0].replace("3 March", f"{number + 1} March")
        return f"{opening}2. {clause}\n3. This Agreement is governed by the laws of Ohio.\n"

    def example(number):
        text = agreement(number, leave if number % 2 else "The Recipient shall return the gadgets.")
        start = text.find(leave)
        spans = [Span(document=0, start=start, end=start + len(leave))] if number % 2 else []
        label = TaskLabel(spans=tuple(spans), answer="contradicted" if spans else "not_mentioned")
        return Example((TaskText("nda", text),), {"s": label})

    ask = Ask(id="s", question=REVERSE.replace("shall", "must"))
    own = learned.learn([ask], list(map(example, range(8))), ENCODERS, SHIPPED).model
    new = agreement(20, leave.replace("gadgets", "devices"))
    assert checked(REVERSE, new)[0] == "not_mentioned"
    assert checked(REVERSE, new, weights=own, base=SHIPPED)[0] == "contradicted"
    assert checked(REVERSE, NDA, weights=own, base=SHIPPED)[0] == "supported"
    with pytest.raises(InvalidInput, match="no longer ships"):
        checked(REVERSE, NDA, weights=own)
