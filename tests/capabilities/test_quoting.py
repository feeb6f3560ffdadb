import pytest

from jurat.capabilities.quoting import find_quote


@pytest.mark.parametrize(
    ("written", "quote"),
    [
        ("within\n  thirty\u00a0days", " within thirty days "),
        ("the “Buyer’s Goods”", 'the "Buyer\'s Goods"'),
        ("租金为（５０００）\n元，按「月」支付", "租金为(5000)元,按“月”支付"),
        ("a fee (of 5%) *", "a fee (of 5%) *"),
    ],
)
def test_a_quotation_is_found_at_the_offsets_of_the_text(written, quote):
    assert find_quote(f"  One.\n{written} Two.", quote) == [(7, 7 + len(written))]


@pytest.mark.parametrize("quote", ["The Fee is due", "The fee is ... due", "The fee is due!", "", " \n"])
def test_nothing_else_may_differ(quote):
    assert find_quote("The fee is due.", quote) == []


def test_every_occurrence_is_given():
    assert find_quote("net 30, or net\n30", "net 30") == [(0, 6), (11, 17)]
    assert find_quote("", "net 30") == []
