"""Whether the best passages have to do with the question at all. Something always ranks first."""

from collections.abc import Sequence

from jurat.knowledge.indexing.terms import Language, language_of, model_for
from jurat.knowledge.retrieval.reranking import Judged
from jurat.knowledge.spec import ModelPair
from jurat.models import Encoding

# Embedders differ in the cosine that they give unrelated texts, from 0 to 0.8. These measure it.
_UNRELATED = {
    Language.EN: (
        "A heron stood in the shallows until the fog lifted.",
        "The second movement opens with a slow theme for the oboe.",
        "Basalt forms columns as it cools.",
        "She knitted the sleeves last and sewed them on.",
    ),
    Language.ZH: (
        "一只苍鹭站在浅滩上，直到雾气散去。",
        "第二乐章以双簧管的慢板主题开始。",
        "玄武岩冷却时会形成石柱。",
        "她最后才织袖子，再把它们缝上。",
    ),
}
# By reranker: what a logit is worth in closeness, and the sum from which a passage fits.
LOGIT = {Language.EN: 0.02, Language.ZH: 0.07}
ENOUGH = {Language.EN: 0.18, Language.ZH: 0.1}


def fits(
    question: str, passages: Sequence[str], judged: Judged, embedders: ModelPair, encoders: Encoding
) -> bool:
    """A reranker alone rejects clauses that answer in other words, so the embedder has a say too."""
    language = judged.language
    near = closeness(question, passages, model_for(embedders, language), encoders)
    return near + LOGIT[language] * max(judged.logits) >= ENOUGH[language]


def closeness(question: str, passages: Sequence[str], embedder: str, encoders: Encoding) -> float:
    """Of the nearest passage: 0 is as far as unrelated text, and 1 is the question itself."""
    asked = encoders.embed(embedder, [question], "query")[0]
    unrelated = _UNRELATED[language_of(passages[0])]
    cosines = encoders.embed(embedder, [*passages, *unrelated], "passage") @ asked
    nearest, chance = float(cosines[: len(passages)].max()), float(cosines[len(passages) :].mean())
    return (nearest - chance) / max(1 - chance, 1e-6)
