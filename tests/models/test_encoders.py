import numpy as np
import pytest

from jurat.knowledge.spec import DEFAULT_EMBEDDERS, DEFAULT_RERANKERS
from jurat.models import ModelUnavailable, export
from jurat.models.encoders import Encoders
from tests.models.full_precision import CHINESE, ENGLISH, TEXTS, vectors_of
from tests.support.encoders import LOADED, MODELS


@pytest.mark.parametrize("model", TEXTS)
def test_int8_vectors_stay_close_to_full_precision(model):
    assert (vectors_of(model) * LOADED.embed(model, TEXTS[model], "passage")).sum(axis=1).min() >= 0.98


def test_a_vector_depends_on_neither_its_batch_nor_the_threads():
    together = Encoders(MODELS, threads=2).embed(DEFAULT_EMBEDDERS.en, ENGLISH, "passage")
    assert (together[1] == LOADED.embed(DEFAULT_EMBEDDERS.en, ENGLISH[1:2], "passage")[0]).all()


def test_any_text_gets_a_unit_vector():
    rows = LOADED.embed(DEFAULT_EMBEDDERS.en, ["", "a\0b\ud800", "word " * 50_000], "passage")
    assert np.linalg.norm(rows, axis=1) == pytest.approx(1, abs=1e-4)
    assert LOADED.embed(DEFAULT_EMBEDDERS.en, [], "query").shape == (0, rows.shape[1])


@pytest.mark.parametrize(
    ("model", "question", "texts"),
    [
        (DEFAULT_RERANKERS.en, "What if the goods arrive late?", ENGLISH),
        (DEFAULT_RERANKERS.zh, "交货晚了怎么办？", CHINESE),
    ],
)
def test_a_reranker_prefers_the_passage_that_answers(model, question, texts):
    assert np.argmax(LOADED.rerank(model, [(question, text) for text in texts])) == 1


def test_a_folder_without_a_model_is_refused_by_name_and_leaves_no_export(tmp_path):
    (folder := tmp_path / "not-a-model").mkdir()
    with pytest.raises(ModelUnavailable, match="not-a-model"):
        export.ensure_exported(str(folder), "embedder", tmp_path / "cache")
    assert not any(path.is_dir() for path in (tmp_path / "cache").iterdir())
