"""Which calls to a model an index shard runs itself, and which go to a deployment."""

import asyncio

import pytest

from actors import served_models
from actors.handles import Proxy
from jurat.knowledge.spec import DEFAULT_EMBEDDERS, DEFAULT_RERANKERS
from tests.support.encoders import ENCODERS, MODELS

pytestmark = pytest.mark.anyio

PAIRS = [("When is rent due?", "Rent."), ("When is rent due?", "Rent is due on the first day of each month.")]
EMBEDDER, RERANKER = DEFAULT_EMBEDDERS.en, DEFAULT_RERANKERS.en


@pytest.fixture
def deployed(monkeypatch):
    """The models that the deployments were asked for."""
    asked = []

    async def call(method, model, *given):
        asked.append(model)
        return getattr(ENCODERS, method)(model, *given)

    monkeypatch.setattr(served_models, "_serve", lambda: None)
    monkeypatch.setattr(served_models, "_deployment", lambda *_: Proxy(call))
    return asked


@pytest.mark.parametrize("is_exported", [True, False])
async def test_a_default_english_model_that_the_node_has_needs_no_call(deployed, tmp_path, is_exported):
    vectors, logits = ENCODERS.embed(EMBEDDER, ["rent"], "query"), ENCODERS.rerank(RERANKER, PAIRS)
    models = served_models.ServedModels(asyncio.get_running_loop(), MODELS if is_exported else tmp_path)
    assert (await asyncio.to_thread(models.embed, EMBEDDER, ["rent"], "query") == vectors).all()
    assert await asyncio.to_thread(models.rerank, RERANKER, PAIRS) == logits
    await asyncio.to_thread(models.rerank, DEFAULT_RERANKERS.zh, [])
    assert deployed == [*([] if is_exported else [EMBEDDER, RERANKER]), DEFAULT_RERANKERS.zh]
    assert not any(tmp_path.iterdir())


async def test_a_second_caller_goes_to_the_deployment_until_the_first_has_ended(deployed, monkeypatch):
    models = served_models.ServedModels(asyncio.get_running_loop(), MODELS)

    def fail_after_another_call(*_):
        models.rerank(RERANKER, PAIRS)
        raise MemoryError

    monkeypatch.setattr("jurat.models.encoders.Encoders.embed", fail_after_another_call)
    with pytest.raises(MemoryError):
        await asyncio.to_thread(models.embed, EMBEDDER, ["rent"], "query")
    await asyncio.to_thread(models.rerank, RERANKER, PAIRS)
    assert deployed == [RERANKER]
