import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jurat.application.answers.statement_splitter import StatementSplitter
from jurat.assistant.sentences import SpeechChunker
from jurat.text.characters import width
from jurat.text.sentences import LONGEST_SENTENCE, split_sentences

SENTENCES = [
    "The cartons are supplied by Acme Pte. Ltd., the Supplier.",
    "There is a fee of Rs. 5,000 and one of Rp. 90.000.",
    "BIRCH SDN. BHD. pays approx. USD 40, or max. $50.",
    "It is due on Sept. 3, 2026 under para. 4 and art. 12.",
    "Dr. Wu of Alder Mfg. Co. signs for the U.S. Navy.",
    "The risk is the Seller's.",
    "Is it paid in May?",
    "30 days are allowed for pens, ink, etc. and paper.",
    "逾期的，应付利息。",
]
seeded = settings(derandomize=True, deadline=None, max_examples=60)


@seeded
@given(st.lists(st.sampled_from(SENTENCES), max_size=6))
def test_sentences_that_are_joined_come_apart_whole(sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end, _ in split_sentences(text)] == sentences


@pytest.mark.parametrize("stream", [StatementSplitter, SpeechChunker])
@seeded
@given(st.lists(st.sampled_from(SENTENCES), max_size=4), st.integers(1, 9))
def test_a_stream_is_cut_where_the_whole_text_is(stream, sentences, size):
    text, cutter = " ".join(sentences), stream()
    found = [it for at in range(0, len(text), size) for it in cutter.add(text[at : at + size])]
    assert [it.strip() for it in found + cutter.finish()] == sentences


@seeded
@given(st.lists(st.text("aB 1.?。”\n,;甲", max_size=40) | st.just("x" * 700)).map("".join))
def test_sentences_hold_every_visible_character_once(text):
    pieces = [text[start:end] for start, end, _ in split_sentences(text)]
    assert "".join("".join(pieces).split()) == "".join(text.split())
    assert all(it == it.strip() and 0 < width(it) <= LONGEST_SENTENCE for it in pieces)
