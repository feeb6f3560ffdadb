import io
import random
import zipfile
from functools import partial

import numpy as np
import pytest

from jurat.capabilities.clause_review import learned, model_file, rules
from jurat.capabilities.playbooks.schema import PlaybookItem
from jurat.capabilities.tasks import Example, Span, TaskLabel, TaskText
from jurat.infra.errors import InvalidInput
from tests.capabilities.clause_review.reviewing import review

ITEMS = [
    PlaybookItem(
        id="exit",
        question="May the customer cancel early?",
        position={"says": "With notice.", "at_least": "30 days"},
    ),
    PlaybookItem(id="poaching", question="Is hiring staff restricted?"),
]
# The clauses avoid their questions' words, and some of the other sentences have them.
CLAUSES = {
    "exit": [
        "{party} can walk away from this deal at will on {number} days' notice.",
        "On {number} days' written notice, {party} is free to walk away at will.",
        "At will, and giving {number} days' notice, {party} can bring this deal to an end.",
    ],
    "poaching": [
        "{party} shall not entice away any employee of the other for {number} weeks.",
        "For {number} weeks no employee is to be enticed or recruited by {party}.",
        "{party} shall not recruit or entice an employee within {number} weeks of the end.",
    ],
}
OTHERS = [
    "{party} shall deliver {number} crates to the depot.",
    "The customer may cancel an order early in the day.",
    "Hiring of vans by staff is restricted to {number} a month.",
    "{party} shall pay each invoice within {number} days.",
    "Each employee of {party} shall wear a badge on site.",
    "A notice to {party} must be in writing.",
    "{party} keeps title to the crates until it is paid.",
    "This deal is governed by the laws of Ontario.",
]


def example(seed):
    chance = random.Random(seed)
    clauses = {item: chance.choice(forms) for item, forms in CLAUSES.items() if chance.random() < 0.55}
    text, labels = "", dict.fromkeys(CLAUSES, TaskLabel())
    forms = [*clauses.items(), *((None, it) for it in chance.sample(OTHERS, 6))]
    for item, form in chance.sample(forms, len(forms)):
        sentence = form.format(party=chance.choice(["Zorbatek", "Quillon"]), number=chance.randint(31, 90))
        if item:
            labels[item] = TaskLabel(
                spans=(Span(document=0, start=len(text), end=len(text) + len(sentence)),)
            )
        text += f"{sentence}\n\n"
    return Example((TaskText(str(seed), text),), labels)


TAUGHT, UNSEEN = [*map(example, range(20))], [*map(example, range(100, 120))]


@pytest.fixture(scope="module")
def made():
    return learned.learn(ITEMS, TAUGHT, None)


def share_right(provide):
    right = []
    for it in UNSEEN:
        for item, found in review(ITEMS, *it.texts, provide=provide).items():
            wanted = [it.texts[0].text[span.start : span.end] for span in it.labels[item].spans]
            right.append(found.quotes[:1] == wanted)
    return np.mean(right)


def test_it_beats_the_rules_on_contracts_that_it_never_saw(made):
    assert share_right(rules.provide) < 0.6
    assert share_right(partial(learned.provide, made.model)) > 0.9


def test_the_same_labels_give_the_same_bytes(made):
    assert learned.learn(ITEMS, TAUGHT, None) == made


def test_its_bytes_survive_a_round_trip(made):
    assert model_file.dump(model_file.load(made.model)) == made.model


def test_the_model_holds_no_pickle_and_none_of_the_contracts_words(made):
    with zipfile.ZipFile(io.BytesIO(made.model)) as archive:
        members = [archive.read(name) for name in archive.namelist()]
    arrays = [np.load(io.BytesIO(it), allow_pickle=False) for it in members]
    texts = {text for it in arrays if it.dtype.kind not in "biuf" for text in it.tolist()}
    assert texts == {text for item in ITEMS for text in (item.id, item.meaning)}
    assert not any(b"zorbatek" in it.lower() for it in members)


def test_held_out_offers_do_not_know_their_own_labels():
    def by_chance(it, chance):
        text = it.texts[0].text
        first = Span(document=0, start=0, end=text.index("\n"))
        return Example(it.texts, {"exit": TaskLabel(spans=(first,) if chance.random() < 0.5 else ())})

    chance = random.Random(0)
    examples = [by_chance(example(seed), chance) for seed in range(60)]
    offers = [offer for (offer,) in learned.learn(ITEMS, examples, None).held_out]
    right = [offer.spans[:1] == it.labels["exit"].spans for offer, it in zip(offers, examples, strict=True)]
    assert np.mean(right) < 0.65


def test_it_covers_only_the_items_that_have_labels():
    examples = [Example(it.texts, {"exit": it.labels["exit"]}) for it in TAUGHT]
    assert learned.learn(ITEMS, examples, None).items == ("exit",)


def test_it_judges_the_position_after_an_amendment(made):
    base = "1. Zorbatek can walk away from this deal at will on 60 days' notice.\n2. Quillon keeps title."
    later = 'In Section 1, "60 days" is replaced with "5 days".'
    provide = partial(learned.provide, made.model)
    assert review(ITEMS, base, provide=provide)["exit"].outcome == ("found", True)
    assert review(ITEMS, base, later, provide=provide)["exit"].outcome == ("found", False)


@pytest.mark.parametrize(("gaps", "status"), [((), "not_found"), (("page 1",), "not_read")])
def test_it_finds_nothing_in_an_empty_text(made, gaps, status):
    found = review(ITEMS, TaskText("scan", "", gaps), provide=partial(learned.provide, made.model))
    assert {it.status for it in found.values()} == {status}


def test_it_learns_chinese():
    item = PlaybookItem(id="exit", question="客户可否提前退出？")
    others = ["乙方应当按时送货。", "货款应当于月底结清。", "通知应当采用书面形式。", "客户可提前查看样品。"]
    examples = []
    for number in range(12):
        clause = f"甲方经{number + 10}日书面告知，得随时终止合作。" if number % 2 else ""
        text = "\n".join([clause, *others, f"本合同一式{number + 2}份。"])
        spans = (Span(document=0, start=0, end=len(clause)),) if clause else ()
        examples.append(Example((TaskText("合同", text),), {"exit": TaskLabel(spans=spans)}))
    provide = partial(learned.provide, learned.learn([item], examples, None).model)
    clause = "买方书面告知后，得随时终止合作。"
    assert review([item], "\n".join([*others, clause]), provide=provide)["exit"].quotes == [clause]
    assert review([item], "\n".join(others), provide=provide)["exit"].status == "not_found"


def test_a_reworded_item_is_refused_and_a_new_position_is_not(made):
    provide = partial(learned.provide, made.model)
    assert review([ITEMS[0].model_copy(update={"position": None})], *UNSEEN[0].texts, provide=provide)
    with pytest.raises(InvalidInput, match="as it is now worded"):
        review([PlaybookItem(id="exit", question="Who pays?")], *UNSEEN[0].texts, provide=provide)


def test_a_damaged_model_is_refused(made):
    with pytest.raises(InvalidInput, match="damaged"):
        review(ITEMS, "Some text.", provide=partial(learned.provide, made.model[:-100]))


def test_copies_of_one_contract_are_too_few_to_learn_from():
    with pytest.raises(InvalidInput, match="these are on 1"):
        learned.learn(ITEMS, TAUGHT[:1] * 10, None)


def test_it_calls_a_clause_absent_only_in_a_language_that_it_knows(made):
    clause, other = "乙方可以随时解除本合同。", "乙方应于每月{}日前支付租金。\n\n甲方负责维修屋顶。"
    shown = TaskLabel(spans=(Span(document=0, start=0, end=len(clause)),))
    examples = [
        Example((TaskText("lease", f"{clause * (day % 2)}\n\n{other.format(day)}"),), {"exit": label})
        for day, label in enumerate([TaskLabel(), shown] * 5)
    ]
    taught = learned.learn(ITEMS, [*TAUGHT, *examples], None)
    for model, statuses in ((made, ["not_read", "not_read"]), (taught, ["not_found", "not_read"])):
        found = review(ITEMS, other.format(20), provide=partial(learned.provide, model.model))
        assert [it.status for it in found.values()] == statuses
