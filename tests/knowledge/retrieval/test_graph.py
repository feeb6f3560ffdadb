import pytest

from jurat.knowledge.queries import Route
from tests.knowledge.retrieval.searching import SUPPLY, Library, versions

NOTES = {
    "Project Kestrel.md": "Project Kestrel is a depot. Brightwell Foods runs it. See [[risks|worries]].",
    "risks.md": "The river floods each spring.",
}
COMPANIES = {
    "Brightwell Foods.txt": "A grocer, owned by a family in Leeds.",
    **{
        f"other {number}.txt": f"Depot {number} is run by a company that nobody owns." for number in range(12)
    },
}


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return Library(tmp_path_factory.mktemp("graph"), NOTES, COMPANIES)


def test_the_walk_crosses_segments_and_each_edge_cites_its_span(library):
    hits = library.search("What about Project Kestrel?", Route.GRAPH)
    assert [(library.names[hit.version_id], hit.via.kind) for hit in hits] == [
        ("Project Kestrel.md", "title"),
        ("risks.md", "link"),
        ("Brightwell Foods.txt", "entity"),
    ]
    assert [library.stated(hit.via) for hit in hits[1:]] == ["[[risks|worries]]", "Brightwell Foods"]


def test_the_graph_brings_in_the_second_document_of_a_two_step_question(library):
    question = "Who owns the company that runs Project Kestrel?"
    found = library.documents(library.search(question, limit=3))
    assert found[0] == "Project Kestrel.md"
    assert "Brightwell Foods.txt" in found
    without = library.search(question, limit=3, routes=frozenset([Route.KEYWORD, Route.VECTOR]))
    assert "Brightwell Foods.txt" not in library.documents(without)


def test_a_hidden_document_leads_nowhere(library):
    assert library.search("Project Kestrel", Route.GRAPH, hidden=versions("Project Kestrel.md")) == []


def test_the_walk_stays_in_scope(library):
    hits = library.search("Project Kestrel", Route.GRAPH, only=versions(*NOTES))
    assert library.documents(hits) == list(NOTES)


def test_a_clause_number_leads_to_the_clause_and_on_to_those_it_cites(mixed):
    first, *others = mixed.search("What does clause 7.1 say?", Route.GRAPH, only=versions(SUPPLY))
    assert "cost of a recall" in first.quote
    (cited,) = (hit for hit in others if hit.via.kind == "reference")
    assert mixed.stated(cited.via) == "clause 6.1"
    assert "The Supplier warrants" in cited.quote


def test_a_defined_term_leads_to_its_definition(mixed):
    hit = mixed.search("What is a Business Day?", Route.GRAPH, only=versions(SUPPLY))[0]
    assert (hit.via.kind, mixed.stated(hit.via)) == ("definition", "Business Day")
    assert "other than a Saturday" in hit.quote
