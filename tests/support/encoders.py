"""The real embedders and rerankers, loaded once in a process of the suite."""

from functools import cache

import numpy as np

from jurat.infra.settings import Settings
from jurat.models.encoders import Encoders

MODELS = Settings().model_cache
LOADED = Encoders(MODELS, threads=1)


class MemoizedEncoders:
    """Reads each text once. No result changes, since none depends on its batch."""

    def embed(self, model, texts, kind):
        return (
            np.array([_vector(model, it, kind) for it in texts]) if texts else LOADED.embed(model, [], kind)
        )

    def rerank(self, model, pairs):
        return [_logit(model, *it) for it in pairs]

    async def check(self):
        """Is always ready, unlike the deployment that it can stand in for."""


@cache
def _vector(model, text, kind):
    return LOADED.embed(model, [text], kind)[0]


@cache
def _logit(model, question, passage):
    return LOADED.rerank(model, [(question, passage)])[0]


ENCODERS = MemoizedEncoders()
