import pytest

from jurat.text.negation import is_negated, remove_negations


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("It shall not assign", 1),
        ("Neither party doesn’t pay", 2),
        ("乙方没有付款，也不得转让", 2),
        ("including but not limited to invoice No. 5, no later than May", 0),
        ("因不可抗力，不超过十日", 0),
    ],
)
def test_only_words_that_negate_are_counted(text, count):
    rest, found = remove_negations(text)
    assert (found, is_negated(text), is_negated(rest)) == (count, count > 0, False)
