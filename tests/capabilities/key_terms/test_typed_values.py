import pytest

from jurat.capabilities.key_terms.terms import TermName
from jurat.capabilities.key_terms.typed_values import parse_value
from jurat.infra.errors import InvalidInput


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("expiry_date", " 13 September 2027", "2027-09-13"),
        ("expiry_date", "2027年9月13日", "2027-09-13"),
        ("renewal_notice", "ninety days", "P90D"),
        ("renewal_notice", "三个月", "P3M"),
        ("initial_term", "p1y6m", "P1Y6M"),
        ("initial_term", "Evergreen", "evergreen"),
        ("renewal", "By agreement", "by_agreement"),
        ("parties", "Larch, Inc.; Tern Ltd;", ("Larch, Inc.", "Tern Ltd")),
        ("governing_law", "New\nYork", "New York"),
    ],
)
def test_a_typed_value_is_put_in_its_standard_form(name, typed, value):
    assert parse_value(TermName(name), typed) == value


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("expiry_date", "3/4/2026"),
        ("expiry_date", "2027-02-30"),
        ("expiry_date", "September 2027"),
        ("expiry_date", "before 2027-09-13"),
        ("renewal_notice", "10 business days"),
        ("renewal_notice", "perpetual"),
        ("initial_term", "P"),
        ("renewal", "yes"),
        ("forum", ["Paris"]),
        ("forum", "a\0b"),
        ("parties", " ; "),
    ],
)
def test_a_value_that_is_not_certain_is_refused(name, typed):
    with pytest.raises(InvalidInput):
        parse_value(TermName(name), typed)
