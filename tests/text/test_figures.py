import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jurat.text.figures import unsupported_figures


@pytest.mark.parametrize(
    ("source", "right", "wrong"),
    [
        ("within thirty (30) days", "a 30-day term", "30 weeks"),
        ("within 30 days", "三十日内", "1 month"),
        ("within 30 days", "a period of 30", "30 pallets"),
        ("for 24 months", "two years", "24 years"),
        ("for two weeks", "14 days", "2 days"),
        ("in 10 Business Days", "10 working days", "10 days"),
        ("for 12 contract months", "one year", "12 days"),
        ("Payment terms: Net 30", "30 days", "30 months"),
        ("in 30 minutes", "30 mins", "30 seconds"),
        ("a load of 5 tonnes", "5 tons", "5 kg"),
        ("a fee of HK$10", "$10", "US$10"),
        ("a fee of EUR 250.000,00", "€250,000", "€250"),
        ("a fee of EUR 1.250", "EUR 1.250", "EUR 1,250"),
        ("违约金3万5千元", "人民币35000元", "35000美元"),
        ("按百分之十五计算", "15%", "15元"),
        ("The fee is $500¹.", "$500", "$5001"),
        ("from 31/01/2026", "31 January 2026", "26 January 2031"),
        ("from 1 March 2024", "in March 2024, on 1 March", "1 May 2024"),
        ("under Section 12, in 30 days", "第十二条", "12 days"),
        ("It ends. 12. Notice takes 30 days.", "clause 12", "12 copies"),
        ("in 12 monthly instalments, each in 30 days", "12 instalments", "12 days"),
        ("in 30 or 60 days", "30 days", "30 months"),
        ("Fee (USD) | Days\n5000 | 30", "$5,000 in 30 days", "€5,000"),
        ("Name,Fee in USD,Days\nAcme,5000,30", "$5,000 in 30 days", "$500"),
    ],
)
def test_a_figure_is_compared_with_its_unit(source, right, wrong):
    assert unsupported_figures(right, source) == []
    assert unsupported_figures(wrong, source)


_PIECES = [*"0159.,， \n$€%|/万五元年月日", "000", "two ", " days", "clause ", " kg", " copies", "1 May 2024"]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(_PIECES)).map("".join))
def test_a_text_bears_out_its_own_figures_and_no_other(text):
    text = f"It is {text}"
    assert unsupported_figures(text, text) == []
    assert unsupported_figures("It is £777.", text)
