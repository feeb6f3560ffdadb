import asyncio
from functools import partial

import pytest

from actors import served_models
from actors.handles import Proxy
from jurat.knowledge.spec import DEFAULT_EMBEDDERS, DEFAULT_RERANKERS, with_screener
from tests.support.encoders import ENCODERS, MODELS

pytestmark = pytest.mark.anyio

PAIRS = [("When is rent due?", "Rent."), ("When is rent due?", "Rent is due on the first day of each month.")]


@pytest.mark.parametrize("has_the_models", [True, False])
async def test_only_small_models_that_the_node_has_run_without_a_call(monkeypatch, tmp_path, has_the_models):
    called = []

    async def call(method, model, *given):
        called.append(model)
        return getattr(ENCODERS, method)(model, *given)

    monkeypatch.setattr(served_models, "_deployment", lambda *_: Proxy(call))
    models = served_models.ServedModels(asyncio.get_running_loop(), MODELS if has_the_models else tmp_path)
    embedder, (reranker, screener) = DEFAULT_EMBEDDERS.en, with_screener(DEFAULT_RERANKERS.en)
    for method, *given in [
        ("embed", embedder, ["rent"], "query"),
        ("embed", embedder, ["rent", "fees"], "passage"),
        ("rerank", screener, PAIRS),
        ("rerank", reranker, PAIRS),
    ]:
        expected = getattr(ENCODERS, method)(*given)
        assert await asyncio.to_thread(partial(getattr(models, method), *given)) == pytest.approx(expected)
    assert called == ([embedder, reranker] if has_the_models else [embedder, embedder, screener, reranker])
    assert not any(tmp_path.iterdir())
