import hashlib
import shutil
from functools import partial

import numpy as np
import pytest

from jurat.capabilities.clause_review import learned, model_file
from jurat.capabilities.clause_review.contract import parse_contract
from jurat.capabilities.clause_review.starter_models import ClauseFinder, starter_finder
from jurat.capabilities.clause_review.starter_weights import StarterWeights
from jurat.capabilities.definitions import Capability
from jurat.capabilities.playbooks import shipped_models
from jurat.capabilities.playbooks.schema import starters
from jurat.capabilities.tasks import Example, Span, TaskLabel, TaskText
from jurat.infra.errors import Misconfigured
from tests.capabilities.clause_review.reviewing import review, starter_item

ORDINARY = [
    "The Carrier shall deliver the crates to the depot in Leeds.",
    "Notices must be in writing and sent to the addresses above.",
    "Headings do not affect the meaning of this Agreement.",
]


def numbered(*sentences):
    return "".join(f"{number}. {it}\n\n" for number, it in enumerate(sentences, 1))


def cited(finder, item, text):
    contract = parse_contract(text)
    return [contract.quote(at).partition(" ")[2] for at in finder.find(item, contract).sentences]


def test_the_shipped_weights_cover_every_starter_as_it_is_worded():
    finder, models = starter_finder(), shipped_models.in_use(Capability.CLAUSE_REVIEW)
    described = {meaning: recall for it in models for meaning, recall in it.recall.items()}
    for name, playbook in starters().items():
        assert [it.id for it in playbook.items if not finder.covers(it)] == [], f"Rebuild {name}"
        assert all(finder.recall(it) == described[it.meaning] for it in playbook.items)
    for it in models:
        assert (
            hashlib.sha256((shipped_models.FOLDER / f"{it.name}.npz").read_bytes()).hexdigest() == it.digest
        )
    assert sum(it.stat().st_size for it in shipped_models.FOLDER.iterdir()) < 20_000_000


def test_only_an_item_with_labelled_contracts_has_a_recall():
    assert 0.9 < starter_finder().recall(starter_item("commercial", "governing-law")) <= 1
    assert starter_finder().recall(starter_item("saas", "suspension")) is None


@pytest.mark.parametrize(
    ("playbook", "name", "clause"),
    [
        ("commercial", "non-compete", "The Shipper may not handle a rival carrier's freight services."),
        ("commercial", "late-payment", "Sums in arrears carry a finance charge of 2% a month."),
        ("nda", "return-or-destroy", "When asked, the Recipient must hand back or shred our documents."),
        ("saas", "model-training", "We can use what you upload to teach our AI."),
        ("commercial-zh", "force-majeure", "因地震、战争等无法预见的事件不能履行的，免除责任。"),
    ],
)
def test_a_model_finds_a_clause_that_the_wording_does_not(playbook, name, clause):
    others = ORDINARY if clause.isascii() else ["乙方应将货物送至甲方仓库。", "通知应当采用书面形式。"]
    item, text = starter_item(playbook, name), numbered(*others, clause)
    assert not ClauseFinder().find(item, parse_contract(text)).is_sure
    assert cited(starter_finder(), item, text) == [clause]


@pytest.mark.parametrize(
    ("name", "clause"),
    [
        (
            "definition",
            '"Confidential Information" shall mean any technical or business information of the Disclosing'
            " Party, including but not limited to drawings, samples, plans, forecasts and customer lists.",
        ),
        ("return-or-destroy", "Upon written request, Recipient shall return all Confidential Information."),
        ("retention", "Recipient may retain one copy of the Confidential Information for archival purposes."),
    ],
)
def test_a_usual_clause_is_sure_in_a_long_agreement(name, clause):
    contract = parse_contract(numbered(*ORDINARY * 20, clause))
    found = starter_finder().find(starter_item("nda", name), contract)
    assert (found.sentences, found.is_sure) == ((60,), True)


def test_ordinary_sentences_are_never_a_sure_find_and_seldom_a_doubtful_one():
    contract = parse_contract(numbered(*ORDINARY))
    items = [it for playbook in starters().values() for it in playbook.items]
    found = [starter_finder().find(it, contract) for it in items]
    assert not any(it.is_sure for it in found)
    assert np.mean([bool(it.sentences) for it in found]) < 0.02


def test_a_clause_is_not_surely_absent_where_its_heading_stands():
    item = starter_item("commercial", "insurance")
    assert starter_finder().find(item, parse_contract(numbered(*ORDINARY * 20))).chance < 0.1
    found = starter_finder().find(
        item, parse_contract(numbered(*ORDINARY * 20, "Insurance. The matter is dealt with in the annex."))
    )
    assert found.chance > 0.1


@pytest.mark.parametrize("text", ["", "1.", "SCHEDULE 1", "* * *"])
def test_a_text_with_no_terms_has_no_clause(text):
    item, contract = starter_item("commercial", "term"), parse_contract(text)
    assert starter_finder().find(item, contract).sentences == ()
    assert len(starter_finder().scores(item, contract)) == len(contract.sentences)


def test_a_copy_keeps_the_model_until_its_wording_changes():
    item = starter_item("commercial", "audit")
    assert starter_finder().covers(item.model_copy(update={"id": "inspection", "position": None}))
    reworded = item.model_copy(update={"look_for": ("crates",)})
    assert cited(starter_finder(), reworded, numbered(*ORDINARY)) == ORDINARY[:1]


def test_weights_survive_a_round_trip_and_damaged_ones_are_named(tmp_path):
    stored = (shipped_models.FOLDER / "nda-zh.npz").read_bytes()
    assert StarterWeights.load(stored).dump() == stored
    shutil.copy(shipped_models.FOLDER / "nda-zh.json", tmp_path)
    (tmp_path / "nda-zh.npz").write_bytes(stored[:-100])
    with pytest.raises(Misconfigured, match=r"nda-zh\.npz"):
        starter_finder(tmp_path)


AUDIT = starter_item("commercial", "audit")
HOUSE_CLAUSE = "The Shipper's stocktakers get a walk-round of bay {} each harvest."
HOUSE_DECOY = "The Shipper may inspect the Carrier's premises on open day {} for publicity photographs."
USUAL_CLAUSE = "On ten days' notice the Licensor may audit the Licensee's books and records."


def decided(number):
    text = numbered((HOUSE_CLAUSE if number % 2 else HOUSE_DECOY).format(number), *ORDINARY)
    spans = (Span(document=0, start=0, end=text.index("\n")),) * (number % 2)
    return Example((TaskText("order", text),), {"audit": TaskLabel(spans=spans)})


def quoted(model, base, sentence):
    found = review([AUDIT], numbered(*ORDINARY, sentence), provide=partial(learned.provide, model, base=base))
    return any(sentence in it for it in found["audit"].quotes)


def test_twenty_decisions_correct_the_shipped_model_and_keep_the_rest_of_it():
    finder, sentences = starter_finder(), [HOUSE_CLAUSE.format(77), HOUSE_DECOY.format(77), USUAL_CLAUSE]
    assert [bool(cited(finder, AUDIT, numbered(*ORDINARY, it))) for it in sentences] == [False, True, True]
    made = learned.learn([AUDIT], [*map(decided, range(20))], None, finder)
    assert [quoted(made.model, finder, it) for it in sentences] == [True, False, True]
    assert [bool(found.spans) for (found,) in made.held_out] == [False, True] * 10
    # A later release may ship no model for the item.
    assert [quoted(made.model, ClauseFinder(), it) for it in sentences] == [True, False, True]


def test_a_model_that_corrects_nothing_ignores_the_shipped_one_in_either_format():
    model = learned.learn([AUDIT], [*map(decided, range(8))], None).model
    arrays = model_file.unpack(model) | {"format": np.array(1)}
    del arrays["corrects"]
    text = numbered(HOUSE_CLAUSE.format(77), *ORDINARY, USUAL_CLAUSE)
    alone = review([AUDIT], text, provide=partial(learned.provide, model))
    assert alone["audit"].quotes
    for stored in (model, model_file.pack(arrays)):
        assert review([AUDIT], text, provide=partial(learned.provide, stored, base=starter_finder())) == alone
