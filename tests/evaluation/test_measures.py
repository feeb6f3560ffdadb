from jurat.evaluation import QueryResult, ScoredSpan, score
from jurat.evaluation.sets import Label


def spans(*triples):
    return [ScoredSpan(doc_id=document, start=start, end=end) for document, start, end in triples]


def test_documents_rank_by_first_hit_and_spans_by_what_a_reader_reaches():
    labels = [Label(query_id="q", doc_id="b", start=0, end=1000), Label(query_id="q", doc_id="z")]
    hits = spans(("a", 0, 900), ("a", 0, 850), ("b", 0, 1000))
    assert score(
        [QueryResult(query_id="q", hits=hits), QueryResult(query_id="unlabelled", hits=[])], labels
    ) == {
        "queries": 2,
        "ndcg@10": 0.3869,
        "recall@5": 0.5,
        "span_recall@2000": 0.25,
        "span_recall@8000": 1,
    }


def test_always_abstaining_is_worth_a_half():
    labels = [Label(query_id="q", doc_id="a", start=0, end=9)]
    absent = QueryResult(query_id="none", hits=[], abstained=True)
    assert score([QueryResult(query_id="q", hits=[], abstained=True), absent], labels)["balanced"] == 0.5
    assert (
        score([QueryResult(query_id="q", hits=spans(("a", 8, 20)), abstained=False), absent], labels)[
            "balanced"
        ]
        == 1
    )
