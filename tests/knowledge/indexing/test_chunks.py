from hypothesis import given, settings
from hypothesis import strategies as st

from jurat.knowledge.indexing.chunks import split_chunks
from jurat.knowledge.indexing.prepared import PreparedVersion, analyse, embed
from jurat.knowledge.indexing.terms import Language
from jurat.knowledge.spec import Spec
from jurat.text.characters import width
from jurat.text.sentences import split_sentences
from tests.knowledge.retrieval.searching import outlined
from tests.support.encoders import ENCODERS

PIECES = [
    "The buyer pays",
    "乙方应付款",
    ". ",
    "。",
    "; ",
    " ",
    "\n",
    "\n\n",
    "\n2.1 ",
    "x" * 130,
    "😀",
    "\u3000",
]


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=120).map("".join), st.sampled_from([100, 300, 800]))
def test_chunks_hold_every_visible_character_once_and_fit_their_size(text, size):
    chunks = split_chunks(outlined(text), size)
    assert "".join("".join(chunk.text.split()) for chunk in chunks) == "".join(text.split())
    assert all(chunk.text == text[chunk.start : chunk.end] and width(chunk.text) <= size for chunk in chunks)


def test_a_sentence_runs_past_abbreviations_and_wrapped_lines():
    first = "Acme Inc. Holdings shall pay the fee in Sec. 4 to Dr. Lee within\nthirty days."
    text = f"{first} It may not set off. 逾期的，应付利息。双方另行协商。"
    assert [text[it.start : it.end] for it in split_sentences(text)] == [
        first,
        "It may not set off.",
        "逾期的，应付利息。",
        "双方另行协商。",
    ]


def test_a_prepared_document_survives_storage_with_both_languages():
    text = "1. Fees\n" + "The fee is due monthly. " * 12 + "See [[rates]].\n2. 费用\n" + "费用按月支付。" * 30
    prepared = embed(analyse("notes/fees.md", outlined(text), Spec()), Spec(), ENCODERS)
    restored = PreparedVersion.from_bytes(prepared.to_bytes())
    assert (restored.chunks, restored.text_hash) == (prepared.chunks, prepared.text_hash)
    assert [link.target for link in restored.wiki_links] == ["rates"]
    assert all((restored.vectors[language] == prepared.vectors[language]).all() for language in Language)
