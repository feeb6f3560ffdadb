"""A reply is cut into sentences as it is written."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jurat.assistant.sentences import LONGEST, SpeechChunker, speakable


def cut(pieces):
    sentences = SpeechChunker()
    return [it for piece in pieces for it in sentences.add(piece)] + sentences.finish()


@pytest.mark.parametrize(
    "wanted",
    [
        ["Yes.", " Dr. Wu of Alder Ltd. pays $3.50 under No. 4.2 today!", " Is that all?", " No full stop"],
        ["Acme Pte. Ltd. charges Rs. 5,000.", " Pay it."],
        ["好。", "租金为3.5万元！", "还有吗？", "没有了"],
        ["1. Pay the rent.", "\n", "2. Leave."],
    ],
)
def test_sentences_are_the_same_however_the_text_arrives(wanted):
    assert cut(["".join(wanted)]) == cut("".join(wanted)) == wanted


@settings(derandomize=True, max_examples=200)
@given(st.lists(st.text("aB 1.?。”\n,", max_size=40) | st.just("x" * 400)))
def test_nothing_is_lost_and_no_piece_is_too_long(pieces):
    assert "".join(found := cut(pieces)) == "".join(pieces)
    assert all(0 < len(it) <= LONGEST + 1 for it in found)


def test_markup_and_citation_marks_are_not_read_aloud():
    assert (
        speakable("- **Rent** is [due](http://a.b/c) [1] (lease.txt, characters 3-9)")
        == "Rent is due (lease.txt)"
    )
    assert speakable("|Rent|100|2*3| [2019] UKSC 5") == "Rent 100 2*3 2019 UKSC 5"
    assert speakable(" **\n") == ""
