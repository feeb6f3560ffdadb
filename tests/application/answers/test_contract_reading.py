"""Which models an answer from contracts calls, and what it keeps."""

import gc
import weakref
from collections import Counter
from types import SimpleNamespace
from uuid import uuid4

import pytest

from jurat.application.answers.contract_answers import ContractQuestion
from jurat.application.answers.contract_reader import ContractReader
from jurat.capabilities.clause_review.contract import parse_contract
from jurat.knowledge.queries import Query
from jurat.knowledge.retrieval.search import routing_in, search
from jurat.knowledge.spec import DEFAULT_EMBEDDERS, DEFAULT_RERANKERS
from tests.capabilities.key_terms.extracting import agreement
from tests.knowledge.retrieval.searching import Library, outlined
from tests.support.encoders import ENCODERS

pytestmark = pytest.mark.anyio

QUESTION = "Which law governs the agreement?"
CONTRACTS = {
    f"{place}.txt": agreement(f"Governing Law. This Agreement is governed by the laws of {place}.")
    for place in ("Ohio", "Texas")
}
NOTE = {"note.txt": "Notes on bread\n\nA sourdough starter is fed with rye flour."}


class Shard:
    """An index and its reader, which note what the models are asked."""

    def __init__(self, folder, documents, monkeypatch):
        self.embedded, self.reranked = Counter(), 0
        self.library = Library(folder, documents)
        monkeypatch.setattr(ContractReader, "_load", lambda _, __, it, ___: outlined(self.library.texts[it]))
        monkeypatch.setattr(ContractQuestion, "_with_decisions", awaitable(lambda _, request: request))
        self.reader = ContractReader(None, self)

    def embed(self, model, texts, kind):
        self.embedded.update(texts)
        return ENCODERS.embed(model, texts, kind)

    def rerank(self, model, pairs):
        self.reranked += len(pairs)
        return ENCODERS.rerank(model, pairs)

    async def ask(self, question):
        index, reader, tenant = self.library.index, self.reader, uuid4()
        retriever = SimpleNamespace(
            routing=awaitable(lambda _, query: routing_in(index, query)),
            search=awaitable(lambda _, query: search(index, query, self)),
            cards=awaitable(lambda _, *more: reader.cards.find(index, *more)),
            plan=awaitable(lambda _, *more: reader.plan(*more)),
            read=awaitable(lambda _, *more: reader.read(tenant, *more)),
        )
        query = Query(question, DEFAULT_EMBEDDERS, DEFAULT_RERANKERS, limit=5)
        return await ContractQuestion(None, retriever, None, None, "", query, ()).quotations()


def awaitable(work):
    async def call(*arguments):
        return work(*arguments)

    return call


@pytest.mark.parametrize(("others", "is_reranked"), [({}, False), (NOTE, True)])
async def test_a_cross_encoder_helps_to_choose_only_if_another_kind_of_text_is_near(
    tmp_path, monkeypatch, others, is_reranked
):
    shard = Shard(tmp_path, CONTRACTS | others, monkeypatch)
    answer = await shard.ask(QUESTION)
    assert sorted(it.value for it in answer.findings) == ["Ohio", "Texas"]
    assert bool(shard.reranked) is is_reranked
    assert shard.embedded[QUESTION] == 1


async def test_a_contract_is_parsed_once_until_its_reader_forgets_it(tmp_path, monkeypatch):
    text = agreement("Governing Law. This Agreement is governed by the laws of Maine.")
    shard = Shard(tmp_path, {"only.txt": text}, monkeypatch)
    await shard.ask(QUESTION)
    reading = weakref.ref(parse_contract(text))
    for number in range(20):
        parse_contract(f"Another text, number {number}.")
    assert parse_contract(text) is reading()
    shard.reader.forget()
    gc.collect()
    assert reading() is None
