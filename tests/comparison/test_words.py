"""The exact word diff, and the alignment under it."""

import random
from itertools import pairwise

import pytest

from jurat.comparison.alignment import matching_blocks
from jurat.comparison.words import word_edits


def replaced(old, new):
    return [(old[a:b], new[c:d]) for a, b, c, d in word_edits(old, new)]


def test_an_edit_takes_whole_words_and_numbers_and_single_chinese_characters():
    assert replaced("Pay $1,000.50 in 30 days.", "Pay $1,900.50 in 30 working days.") == [
        ("1,000.50", "1,900.50"),
        ("", "working "),
    ]
    assert replaced("甲方应在三十日内付款。", "乙方应在六十日内付款。") == [("甲", "乙"), ("三十", "六十")]


def test_applying_the_edits_gives_exactly_the_new_text():
    chance = random.Random(1)
    for _ in range(300):
        old, new = ("".join(chance.choices(["a", "b ", " ", "\n", "1", ",", "付"], k=12)) for _ in range(2))
        text = old
        for a, b, c, d in reversed(word_edits(old, new)):
            text = text[:a] + new[c:d] + text[b:]
        assert text == new


@pytest.mark.parametrize("kinds", [2, 50, 10**9])
def test_long_sequences_are_aligned_around_their_edits_however_repetitive(kinds):
    chance = random.Random(kinds)
    old = [chance.randrange(kinds) for _ in range(9000)]
    new = [-1, *old[:3000], *[-2] * 2500, *old[3000:7000], *old[7100:], -3]
    blocks = matching_blocks(old, new)
    assert all(old[i : i + size] == new[j : j + size] for i, j, size in blocks)
    assert all(a.old + a.size <= b.old and a.new + a.size <= b.new for a, b in pairwise(blocks))
    assert sum(it.size for it in blocks) >= 8850
