import pytest

from jurat.capabilities.clause_review.findings import review_with
from jurat.capabilities.clause_review.starter_models import starter_finder
from jurat.capabilities.definitions import Capability, check
from jurat.capabilities.playbooks.schema import PlaybookItem, starters
from jurat.capabilities.questions.answer_types import parts_of, type_of
from jurat.capabilities.questions.rules import provide
from jurat.capabilities.tasks import Task, TaskText, TypedQuestion
from tests.support.encoders import ENCODERS

SUPPLY = """Supply Agreement
This Supply Agreement is made on 3 March 2025 between Tarnwick Tools Ltd (the "Supplier") and \
Oxbarrow Farms LLC (the "Buyer").
1. Term
1.1 This Agreement starts on 1 April 2025 and ends on 31 March 2028.
1.2 This Agreement does not renew automatically.
2. Payment
2.1 The total price is $120,000.
2.2 The Buyer shall pay each invoice within forty-five days.
2.3 The set-up fee is [***].
3. Termination
3.1 The Buyer may terminate this Agreement for convenience on ninety days' notice.
3.2 If the Buyer is in breach, the Supplier may terminate this Agreement.
4. General
4.1 The Supplier shall not assign this Agreement without the Buyer's consent.
4.2 The Supplier shall maintain insurance of at least $2 million.
4.3 The Buyer owns the moulds.
4.4 This Agreement is governed by the laws of the State of Ohio.
"""
LEASE = """仓库租赁合同
出租方（甲方）：苏州青屿置业有限公司
承租方（乙方）：宁波石澜机械有限公司
第一条 租赁期限为三年，自2025年7月1日起至2028年6月30日止。
第二条 押金为人民币伍万元整。
第三条 乙方可以提前三个月书面通知甲方解除合同。
第四条 未经甲方书面同意，乙方不得转租。
第五条 本合同适用中华人民共和国法律。
"""


class ByOrder:
    """Leaves the ranking of sentences to their words."""

    embed = ENCODERS.embed

    def rerank(self, model, pairs):
        return [-2.0 * at for at in range(len(pairs))]


def ask(question, *texts, party=None, choices=(), gaps=(), encoding=None):
    kind = "choice" if choices else type_of(question)
    asks = (TypedQuestion(id="q", question=question, type=kind, choices=choices),)
    task = Task(tuple(TaskText("file", text, gaps) for text in texts), asks, (party,) if party else ())
    [offer] = check(Capability.QUESTION, task, provide(task, encoding or ByOrder(), starter_finder()))
    return offer


def answer(*args, **kwargs):
    offer = ask(*args, **kwargs)
    return offer.value or offer.status


@pytest.mark.parametrize(
    ("question", "for_buyer", "for_supplier"),
    [
        ("Can we terminate for convenience?", "yes", "no"),
        ("May the other party terminate without cause?", "no", "yes"),
        ("Can we terminate for breach?", "no", "yes"),
        ("Can we assign the agreement?", "unclear", "no"),
        ("Do we need consent to assign?", "unclear", "yes"),
        ("Must we carry insurance?", "no", "yes"),
        ("Who is the counterparty?", "Tarnwick Tools Ltd", "Oxbarrow Farms LLC"),
        ("How much notice must we give to terminate for convenience?", "90 days", "unclear"),
    ],
)
def test_the_answer_depends_on_the_side(question, for_buyer, for_supplier):
    assert answer(question, SUPPLY, party="Oxbarrow") == for_buyer
    assert answer(question, SUPPLY, party="Tarnwick Tools Limited") == for_supplier


@pytest.mark.parametrize(
    ("question", "for_tenant", "for_landlord"),
    [
        ("我方可以随时解除合同吗？", "yes", "no"),
        ("对方能否转租？", "unclear", "no"),
        ("对方是谁？", "苏州青屿置业有限公司", "宁波石澜机械有限公司"),
        ("Can we terminate for convenience?", "yes", "no"),
    ],
)
def test_the_answer_depends_on_the_side_in_chinese(question, for_tenant, for_landlord):
    assert answer(question, LEASE, party="石澜机械") == for_tenant
    assert answer(question, LEASE, party="甲方") == for_landlord


@pytest.mark.parametrize(
    ("question", "text", "expected"),
    [
        ("When does the agreement start?", SUPPLY, "2025-04-01"),
        ("When does the contract expire?", SUPPLY, "2028-03-31"),
        ("When was the contract signed?", SUPPLY, "2025-03-03"),
        (
            "When does it expire?",
            "This Agreement starts on 1 May 2025 and continues for one year.",
            "2026-04-30",
        ),
        ("What is the total price?", SUPPLY, "120000 USD"),
        ("What is the set-up fee?", SUPPLY, "redacted"),
        ("Does it renew automatically?", SUPPLY, "no"),
        ("Who owns the moulds?", SUPPLY, "Oxbarrow Farms LLC"),
        ("Who owns the patents?", SUPPLY, "unclear"),
        ("Which law governs?", SUPPLY, "Ohio"),
        ("合同何时到期？", LEASE, "2028-06-30"),
        ("押金是多少？", LEASE, "50000 CNY"),
        ("租赁期限是多久？", LEASE, "3年"),
    ],
)
def test_values_have_the_type_of_the_question(question, text, expected):
    assert answer(question, text) == expected


HOSTING = """Hosting Agreement
This Agreement is made on 9 June 2025 between Wrenfold Hosting Ltd ("Provider") and \
Oxbarrow Farms LLC ("Client").
Order Form
Monthly Charge | $2,400
1. This Agreement begins on the date first written above and continues for three (3) years.
2. It renews automatically for successive two-year terms unless either party gives notice of non-renewal \
at least sixty days before the term ends.
3. Provider's total liability shall not exceed $50,000. Client's liability is unlimited.
4. Provider shall maintain liability insurance of at least $1,000,000.
5. The onboarding fee is the Launch Sum. "Launch Sum" means $700.
6. Client shall not sublet the rack space without Provider's consent.
9. Client is a non-exclusive reseller of Provider.
"""


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("When does this run out?", "2028-06-08"),
        ("When does the Wrenfold hosting deal expire?", "2028-06-08"),
        ("Are we their exclusive reseller?", "no"),
        ("Will it roll over by itself?", "yes"),
        ("What's the last day on which we can opt out of renewal?", "2028-04-09"),
        ("Does it renew automatically, and for how long?", "yes; 2 years"),
        ("Is our liability limited?", "no"),
        ("Is Wrenfold's liability limited?", "yes"),
        ("What is the vendor's liability cap?", "$50,000"),
        ("Who has to be insured?", "Wrenfold Hosting Ltd"),
        ("Must they carry insurance?", "yes"),
        ("Must they carry cyber insurance?", "unclear"),
        ("Are we allowed to sublet?", "no"),
        ("What is the monthly charge?", "2400 USD"),
        ("What is the onboarding fee?", "700 USD"),
        ("Do we have to go to arbitration?", "not_found"),
    ],
)
def test_a_question_is_answered_from_the_key_term_or_the_clause_in_whatever_words(question, expected):
    assert answer(question, HOSTING, party="Oxbarrow") == expected


def test_a_question_cites_what_the_playbooks_column_cites():
    item = next(it for it in starters()["commercial"].items if it.id == "insurance")
    [finding] = review_with(starter_finder(), Task((TaskText("file", HOSTING),), (item,)))
    assert finding.spans and ask("Do they need to be insured?", HOSTING).spans == finding.spans


def test_a_matters_own_playbook_answers_before_the_starters():
    playbook = (
        PlaybookItem(id="cover", title="Insurance", question="Is there cover?", look_for=("underwriter",)),
        PlaybookItem(
            id="pets", title="Animals", question="May the client keep animals on site?", look_for=("dog",)
        ),
    )
    text = TaskText("file", f"{HOSTING}7. Client shall retain an underwriter.\n8. A dog is let in.\n")
    questions = ("What insurance is required?", "What does it say about keeping animals?")
    task = Task((text,), tuple(TypedQuestion(id=it, question=it) for it in questions), playbook=playbook)
    answers = [it.value for it in provide(task, ByOrder(), starter_finder())]
    assert answers == ["Client shall retain an underwriter.", "A dog is let in."]


def test_a_question_in_two_parts_says_which_it_left():
    offer = ask("When does the agreement expire, and who waters the plants?", HOSTING)
    assert offer.value == "2028-06-08" and "Not answered: “who waters the plants?”" in offer.summary


@pytest.mark.parametrize(
    ("question", "count"),
    [
        ("Is there a cap? If so, how much is it?", 2),
        ("合同是否自动续期，需要提前多久通知？", 2),
        ("如果对方违约，我们能否解除合同？", 1),
        ("When and where is it delivered?", 1),
        ("Is it exclusive? This includes sole supply.", 1),
    ],
)
def test_a_question_is_split_only_where_it_asks_twice(question, count):
    assert len(parts_of(question)) == count


def test_a_choice_is_one_of_those_given():
    assert answer("Which law governs?", SUPPLY, choices=("Texas", "Ohio")) == "Ohio"
    assert answer("Which law governs?", SUPPLY, choices=("Texas", "Utah")) == "unclear"
    assert answer("What are the payment terms?", SUPPLY, choices=("30 days", "45 days")) == "45 days"
    assert answer("Who owns the moulds?", SUPPLY, choices=("Us", "The other party"), party="Oxbarrow") == "Us"


@pytest.mark.parametrize("party", [None, "Pellmere Mills Ltd"])
def test_a_stranger_has_no_side(party):
    assert answer("Can we terminate for convenience?", SUPPLY, party=party) == "unclear"
    assert answer("What is the total price?", SUPPLY, party=party) == "120000 USD"


def test_what_is_absent_shows_the_nearest_passage_unless_a_part_was_not_read():
    offer = ask("Is there a source code escrow?", SUPPLY, encoding=ENCODERS)
    assert offer.status == "not_found" and offer.nearest
    assert answer("Is there a source code escrow?", SUPPLY, gaps=("page 2 has no text",)) == "not_read"


@pytest.mark.parametrize(
    ("question", "change", "expected"),
    [
        ("What is the total price?", "The total price is increased from $120,000 to $150,000.", "150000 USD"),
        ("What is the total price?", "The Buyer owns the dies.", "120000 USD"),
        (
            "What are the payment terms?",
            'In clause 2.2, "forty-five days" is replaced by "sixty days".',
            "60 days",
        ),
        ("Can the Buyer terminate for convenience?", "Clause 3.1 is deleted.", "unclear"),
        ("Can the Buyer terminate for convenience?", "The Supplier may terminate for convenience.", "yes"),
        ("Can the Supplier terminate for convenience?", "The Supplier may terminate for convenience.", "yes"),
        (
            "When does the agreement start?",
            "This Amendment to the Agreement takes effect on 1 May 2026.",
            "2025-04-01",
        ),
    ],
)
def test_the_latest_document_that_speaks_wins(question, change, expected):
    assert answer(question, SUPPLY, f"Amendment No. 1\n{change}") == expected


def test_a_chinese_amendment_changes_an_amount():
    assert answer("押金是多少？", LEASE, "补充协议\n押金由50,000元变更为80,000元。") == "80000 CNY"


@pytest.mark.parametrize("text", ["", " ", "\0", "terminate \ud800 fee " * 500, "金" * 5000], ids=range(5))
def test_any_text_gets_an_answer(text):
    for question in ("Can we terminate?", "What is the fee?", "Who are the parties?", "?", "\0"):
        ask(question, text, party="\0").model_dump_json()
        ask(question)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Can we terminate for convenience?", "yes_no"),
        ("If they are late, can we cancel?", "yes_no"),
        ("When does it expire?", "date"),
        ("What is the effective date?", "date"),
        ("What is the liability cap?", "text"),
        ("What is the annual fee?", "amount"),
        ("Does it renew, and for how long?", "text"),
        ("Which party pays for shipping?", "party"),
        ("How much notice is needed?", "text"),
        ("Is it arbitration or court?", "text"),
        ("我方能不能转租？", "yes_no"),
        ("到期日是哪天？", "date"),
        ("押金是多少？", "amount"),
        ("质保期是多少个月？", "text"),
        ("谁承担运费？", "party"),
    ],
)
def test_a_plain_question_shows_its_type(question, expected):
    assert type_of(question) == expected


def test_a_contract_in_the_other_language_is_not_called_silent():
    assert answer("Who repairs the roof?", LEASE) == "not_read"
    assert answer("Can the tenant sublet?", LEASE) == "no"
    assert answer("谁负责包装？", SUPPLY) == "not_read"
