from itertools import product

import pytest

from jurat.knowledge.queries import Route
from tests.knowledge.retrieval.searching import CLOUD, LEASE, PURCHASE, SUPPLY, Library, versions


@pytest.mark.parametrize("query", ["违约金", "支付", "金"])
def test_keywords_find_a_chinese_word_and_a_part_of_one(tmp_path, query):
    library = Library(tmp_path, {"a.txt": "乙方应于三十日内支付违约金", "b.txt": "本合同一式两份。"})
    assert library.documents(library.search(query, Route.KEYWORD)) == ["a.txt"]


def test_keywords_match_other_forms_of_a_word(mixed):
    assert "encrypt the Customer Data" in mixed.search("encrypting", Route.KEYWORD)[0].quote


def test_vectors_find_a_clause_that_shares_no_word_with_the_question(mixed):
    question = "hackers stole files"
    assert mixed.search(question, Route.KEYWORD) == []
    assert "unauthorized access" in mixed.search(question, Route.VECTOR, only=versions(CLOUD))[0].quote


def test_hits_are_fused_by_reciprocal_rank_and_show_each_routes_rank(mixed):
    question, routes = "interest on a late payment", frozenset([Route.KEYWORD, Route.VECTOR])
    alone = {route: [it.quote for it in mixed.search(question, route, limit=100)] for route in routes}
    hits = mixed.search(question, routes=routes, rerank=False)
    assert len(hits) == 10
    for hit in hits:
        assert hit.ranks == {
            route: quotes.index(hit.quote) + 1 for route, quotes in alone.items() if hit.quote in quotes
        }
        assert hit.score == pytest.approx(sum(1 / (60 + rank) for rank in hit.ranks.values()))


@pytest.mark.parametrize(
    "query",
    ['"warranty', "body:warranty^3", "-warranty", "NOT (warranty", "warranty~ [* TO", "warranty\0\ud800"],
)
def test_search_syntax_is_plain_text(tmp_path, query):
    clauses = {
        "a.txt": "The rent is due monthly.",
        "b.txt": "The warranty lasts a year.",
        "c.txt": "押金无息退还。",
    }
    library = Library(tmp_path, clauses)
    for route in (Route.KEYWORD, None):
        assert library.documents(library.search(query, route, limit=1)) == ["b.txt"]


@pytest.mark.parametrize("query", ["*", "?!", "\0"])
def test_a_query_without_words_finds_nothing(mixed, query):
    assert mixed.search(query) == []


def test_an_empty_collection_finds_nothing(tmp_path):
    library = Library(tmp_path, {})
    assert library.search("warranty") == library.answer("warranty") == []


def test_scope_applies_before_ranking(tmp_path):
    crowd = {f"{number}.txt": f"Late payment interest is {number}%." for number in range(120)}
    library = Library(tmp_path, crowd | {"far.txt": "The tenant has an interest in the garden."})
    scopes = ({"only": versions("far.txt")}, {"hidden": versions(*crowd)})
    for route, scope in product((Route.KEYWORD, Route.VECTOR, None), scopes):
        assert library.documents(library.search("late payment interest", route, **scope)) == ["far.txt"]


def test_a_hidden_version_stays_hidden_when_the_scope_lists_it(mixed):
    hits = mixed.search("liability", only=versions(SUPPLY, CLOUD), hidden=versions(SUPPLY), rerank=False)
    assert mixed.documents(hits) == [CLOUD]
    assert mixed.search("liability", only=frozenset()) == []


def test_the_split_into_segments_does_not_change_a_ranking(mixed, contracts, tmp_path):
    whole = Library(tmp_path, contracts)
    question = "notice of termination"
    assert whole.search(question, rerank=False) == mixed.search(question, rerank=False)


@pytest.mark.parametrize(
    ("question", "scope", "phrase"),
    [
        ("Who pays for a product recall?", None, "cost of a recall"),
        ("How many parking spaces come with the office?", None, "停车位"),
        ("押金什么时候退还？", None, "押金无息退还"),
        ("客户数据归谁所有？", None, "owns the Customer Data"),
        ("逾期付款的利息是多少？", versions(SUPPLY), "Interest accrues"),
        ("May the tenant sublet?", versions(LEASE, PURCHASE), "不得转租"),
    ],
)
def test_a_question_in_either_language_finds_a_clause_in_either(mixed, question, scope, phrase):
    assert any(phrase in hit.quote for hit in mixed.search(question, only=scope, limit=2))
