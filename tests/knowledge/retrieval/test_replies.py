"""What a reply says about its retrieval. The index is real, and no document counts as a contract."""

import asyncio
from contextlib import nullcontext
from types import SimpleNamespace as Stub
from unittest.mock import AsyncMock

import pytest

from jurat.application.answers import generated as answers_generated
from jurat.application.answers import search as answers_search
from jurat.application.answers.contract_queries import Cards
from jurat.application.answers.search import AnswerRequest, SearchRequest, SearchService
from jurat.knowledge.readiness import Readiness, ReadinessOutcome
from jurat.knowledge.retrieval.answers import quote_answer
from jurat.knowledge.retrieval.search import routing_in, search
from jurat.knowledge.spec import DEFAULT_RERANKERS
from jurat.models.chat import Usage
from tests.knowledge.retrieval.searching import CLOUD, Library
from tests.support.encoders import ENCODERS

NARROWED = f"searched only “{CLOUD}”"


@pytest.fixture
def service(monkeypatch):
    def over(library):
        def live(_, wanted):
            return {it: Stub(document=library.names[it], version_id=it, current=True) for it in wanted}

        def retrieving(retrieve):
            return AsyncMock(side_effect=lambda _, query: retrieve(library.index, query, ENCODERS))

        monkeypatch.setattr(
            answers_search.collections, "open_collection", AsyncMock(return_value=Stub(reranker=None))
        )
        monkeypatch.setattr(answers_search.versions, "searchable", AsyncMock(side_effect=live))
        readiness = Readiness.model_construct(outcome=ReadinessOutcome.READY, total=4, read=4, blocked_by=[])
        view = Stub(
            readiness=lambda *_: readiness,
            serving=Stub(spec=library.spec, digest=""),
            coverage=Stub(drafts=()),
        )
        views = Stub(
            of=AsyncMock(return_value=view), manifest=AsyncMock(return_value=Stub(hidden=frozenset()))
        )
        retriever = Stub(search=retrieving(search), quote_answer=retrieving(quote_answer))
        retriever.routing = AsyncMock(side_effect=lambda _, query: routing_in(library.index, query))
        retriever.cards = AsyncMock(return_value=Cards({}, is_whole=True))
        access = Stub(reading=lambda _: nullcontext(Stub(tx=None)))
        return SearchService(access, views, AsyncMock(), retriever, DEFAULT_RERANKERS, remote=None)

    return over


def ask(service, question):
    return asyncio.run(service.answer(None, "deals", AnswerRequest(question=question)))


def test_every_kind_of_reply_says_that_its_search_was_narrowed(service, mixed):
    question = "In the Quillfern agreement, what is the interest on late payment?"
    found = asyncio.run(service(mixed).search(None, "deals", SearchRequest(query=question)))
    draft = Stub(text="1% a month [1].", cited={1}, unsupported=0, unchecked=0)
    generated = answers_generated._answer(question, draft, found, Stub(model="any", usage=Usage()))
    for reply in (found, ask(service(mixed), question), generated):
        assert reply.searched == [CLOUD] and NARROWED in reply.notice


def test_so_does_an_abstention(service, mixed):
    answer = ask(service(mixed), "In the Quillfern agreement, why do cats purr?")
    assert answer.abstained and answer.searched == [CLOUD] and NARROWED in answer.notice


@pytest.mark.parametrize("question", ["What is the interest on late payment?", "Why do cats purr?"])
def test_a_search_of_the_whole_scope_says_nothing_of_it(service, mixed, question):
    answer = ask(service(mixed), question)
    assert answer.searched is None and "searched only" not in answer.notice


def test_an_answer_says_that_a_list_goes_on(service, tmp_path):
    items = [f"({number}) storm number {number};" for number in range(1, 30)]
    library = Library(tmp_path, {"a.txt": "\n".join(["The Customer may terminate after:", *items])})
    assert "The list goes on" in ask(service(library), "When may the customer terminate?").answer
