import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jurat.knowledge.parsing.numerals import spell
from jurat.text.sections import ARTICLE_HEADING, find_references, number_in, opening_section

FORMS = [
    ("Section {}", "decimal"),
    ("ARTICLE {}", "upperRoman"),
    ("第{}条", "chineseCounting"),
    ("§ {}", "decimalZero"),
]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.integers(1, 89), st.sampled_from(FORMS))
def test_a_section_has_one_number_as_a_heading_and_in_a_reference(number, form):
    label = form[0].format(spell(number, form[1]))
    assert opening_section(f"{label} Fees").number == str(number)
    assert number_in(ARTICLE_HEADING.search(f"Title\n{label} Fees")) == str(number)
    assert [it.number for it in find_references(f"as {label} says")] == [str(number)]


@pytest.mark.parametrize(
    "text", ["Section 4 survives.", "第十条规定的情形", "1.5 million is due", "3 March 2025", "2.5%"]
)
def test_a_reference_or_a_quantity_opens_no_clause(text):
    assert opening_section(text) is None
    assert ARTICLE_HEADING.match(text) is None
