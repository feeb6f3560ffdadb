from types import SimpleNamespace

import pytest
import yaml

from benchmarks.questions import QUESTIONS, figures_of
from jurat.capabilities.playbooks.schema import starters
from jurat.capabilities.questions import router
from jurat.capabilities.questions.subjects import OTHER, phrasings, subjects
from jurat.knowledge.indexing.terms import Language, model_for
from jurat.knowledge.spec import DEFAULT_EMBEDDERS
from tests.support.encoders import ENCODERS

LABELLED = yaml.safe_load(QUESTIONS.read_bytes())


def test_every_starters_item_has_a_subject_and_every_subject_can_be_answered():
    items = {(name, item.id) for name, starter in starters().items() for item in starter.items}
    reached = {
        (name, item.id) for it in subjects().values() for name in starters() if (item := it.item_in(name))
    }
    assert items == reached
    for subject in subjects().values():
        assert subject.term or subject.item_for("commercial") or subject.item_for("commercial-zh")
        assert set(subject.asking.values()) <= subjects().keys()


@pytest.mark.parametrize("language", Language)
def test_the_phrasings_have_known_subjects_and_stored_vectors(language):
    """`python -m benchmarks.questions --store` stores them."""
    known = phrasings(language)
    assert set(known.values()) == {OTHER, *subjects()}
    no_embedder = SimpleNamespace()
    assert len(router._vectors(list(known), model_for(DEFAULT_EMBEDDERS, language), no_embedder)) == len(
        known
    )
    assert not known.keys() & {it for part in LABELLED.values() for each in part.values() for it in each}


def test_questions_that_it_has_not_seen_find_their_subject_or_go_to_search():
    figures = figures_of(LABELLED["development"], ENCODERS)
    assert figures["right"] > 0.85 and figures["surely_wrong"] < 0.05 and figures["given_a_subject"] < 0.2
