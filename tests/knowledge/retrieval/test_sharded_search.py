"""A collection that is dealt among shards is searched as one."""

from uuid import uuid4

import pytest

from jurat.knowledge import sharded_search
from jurat.knowledge.queries import Route
from jurat.knowledge.views import Manifest
from tests.knowledge.retrieval.searching import Library, versions

FILLER = "\n\n".join(
    f"{n}. Notices of kind {n} are given in writing. " + "They are sent by post. " * 30 for n in range(2, 8)
)


def supply(party, days):
    return f"{party} Supply Agreement\n\n1. Invoices are payable within {days} days.\n\n{FILLER}"


@pytest.fixture(scope="module")
def dealt(tmp_path_factory):
    amendment = (
        "Amendment\n\nThis amends the Alder Supply Agreement. Invoices are now payable within 10 days."
    )
    return Library(
        tmp_path_factory.mktemp("parts"),
        {
            "alder": supply("Alder", 30),
            "garden": "The tenant shall keep the garden tidy, and water the roses.",
        },
        {name.lower(): supply(name, 60) for name in ("Birch", "Cedar", "Damson", "Elm", "Fir", "Gorse")},
        {
            "amendment": amendment,
            "pets": "No dogs or cats may be kept in the flat.",
            "gate": "The garden gate is green.",
        },
    )


@pytest.mark.parametrize(
    "question", ["May I have a dog?", "Who looks after the roses?", "What colour is the gate?"]
)
def test_the_best_hit_of_a_weak_part_does_not_rank_with_the_best_of_all(dealt, question):
    for work, whole in ((sharded_search.search, dealt.search), (sharded_search.quote_answer, dealt.answer)):
        assert dealt.documents(dealt.in_parts(work, question))[:1] == dealt.documents(whole(question))[:1]
    by_vector = dealt.in_parts(
        sharded_search.search, question, routes=frozenset([Route.VECTOR]), rerank=False, limit=3
    )
    assert by_vector == dealt.search(question, Route.VECTOR, limit=3)


def test_a_rare_word_counts_as_rare_in_a_part_that_holds_little_else(tmp_path):
    many = {f"d{n}": f"The fee for unit {n} is due." if n < 5 else f"Unit {n} is let." for n in range(40)}
    library = Library(tmp_path, many, {"alone": "The zeppelin hangar fee is ninety dollars."})
    by_keyword = {"routes": frozenset([Route.KEYWORD]), "rerank": False}
    assert (
        library.documents(library.in_parts(sharded_search.search, "zeppelin hangar fee", **by_keyword))[0]
        == "alone"
    )


def test_a_named_document_is_found_with_its_amendment_and_a_kind_of_document_names_none(dealt):
    hits = dealt.in_parts(
        sharded_search.search, "Under the Alder supply agreement, when are invoices payable?"
    )
    assert set(dealt.documents(hits)) == {"alder", "amendment"} and hits[0].searched == versions(
        "alder", "amendment"
    )
    assert (
        dealt.in_parts(sharded_search.search, "Under the supply agreement, when are invoices payable?")[
            0
        ].searched
        is None
    )


def test_each_segment_is_in_one_part_and_a_small_collection_is_not_dealt():
    manifest = Manifest(uuid4(), uuid4(), tuple(uuid4() for _ in range(40)), frozenset(), chunks=2500)
    assert sharded_search.of(manifest, 8, 2500) == sharded_search.of(manifest, 1, 10) == [manifest]
    dealt = sharded_search.of(manifest, 8, 1000)
    assert len(dealt) == 3 and sorted(it for part in dealt for it in part.segments) == sorted(
        manifest.segments
    )
