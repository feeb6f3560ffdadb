"""The vector route: cosine between question and chunk, under the embedder of the chunk's language."""

import math

import numpy as np

from jurat.knowledge.indexing.terms import Language, language_of, model_for
from jurat.knowledge.queries import Query
from jurat.knowledge.retrieval.scope import Scope, Scores
from jurat.models import Encoding

# Up to this many visible vectors, all are compared. Beyond it the number grows with the square root.
EXACT_UP_TO = 20_000
PROBED = 15_000


def by_vector(scope: Scope, question: str, query: Query, encoders: Encoding, limit: int) -> Scores:
    scores: Scores = {}
    for language in Language:
        # The English embedder cannot read another script; the other embedder reads both.
        if language is Language.EN and language_of(question) is not Language.EN:
            continue
        parts = [
            (segment, vectors, vectors.among(mask))
            for segment, mask in scope.masks.items()
            if (vectors := segment.vectors.get(language)) is not None
        ]
        visible = sum(len(vectors) if mask is None else np.count_nonzero(mask) for _, vectors, mask in parts)
        if not visible:
            continue
        vector = encoders.embed(model_for(query.embedders, language), [question], "query")[0]
        share = 1.0 if query.exact or visible <= EXACT_UP_TO else math.sqrt(PROBED / visible) / 2
        for segment, vectors, mask in parts:
            for row, cosine in vectors.nearest(vector, limit, mask, share):
                scores[scope.index.chunk_id(segment, row)] = cosine
    return scope.best(scores, limit)
