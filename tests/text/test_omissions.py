import random
import re

import pytest

from jurat.text.omissions import Omission, Terms, merged, terms_in


def spans_in(text):
    return merged(text, (Omission("struck", *it.span()) for it in re.finditer("~~[^~]+~~", text)))


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Pay within ~~30~~ 45 days ~~of the order~~. Next.", "Pay within 45 days."),
        ("The cap is US$1~~0~~5,000 or 1.~~5~~75%.", "The cap is US$15,000 or 1.75%."),
        ("乙方~~不~~承担责任。甲方付款。", "乙方承担责任。"),
        (f"Buyer ~~{'and its many agents ' * 60}too~~ shall pay.", "Buyer shall pay."),
    ],
)
def test_a_sentence_closes_up_over_its_omitted_words_and_is_quoted_with_them(text, left):
    terms = Terms(text, spans := spans_in(text))
    assert len(terms.text) == len(text) and terms.text.startswith(left)
    start, end = terms.source_of(0, len(left))
    assert terms_in(text[start:end], start, spans) == left
    assert terms.text[end:] == text[end:]


def test_any_span_of_the_terms_is_quoted_with_the_same_words():
    chance = random.Random(0)
    pieces = ["Ab", "cd", " ", " ", ". ", "\n", "。", "~~x~~", "~~y. Z\nw~~", ","]
    for _ in range(1500):
        text = "".join(chance.choices(pieces, k=14))
        terms = Terms(text, spans := spans_in(text))
        assert len(terms.text) == len(text) and not re.search("[~xyZw]", terms.text)
        start, end = sorted(chance.sample(range(len(text) + 1), 2))
        first, last = terms.source_of(start, end)
        quoted = terms_in(text[first:last], first, spans)
        assert "".join(quoted.split()) == "".join(terms.text[start:end].split())
