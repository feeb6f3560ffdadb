"""A stored product is read in pieces."""

import zlib

import pytest

from jurat.matters.products import Product
from tests.support.work_products import CAP, content, entry, quotation, receipt_of, row


@pytest.mark.parametrize("count", [0, 1, 3])
@pytest.mark.parametrize("size", [1, 7, 10**6])
def test_a_product_is_the_same_wherever_its_pieces_end_and_whatever_it_quotes(count, size):
    rows = [row('合同,"entries":[.pdf')]
    stored = content([CAP], rows, [entry(rows[0], CAP, citations=[quotation('é},{"id":"]}')])] * count)
    text = stored.model_dump_json().encode()
    packed = [zlib.compress(text[at : at + size]) for at in range(0, len(text), size)]
    head, entries = Product(receipt_of(stored), packed, [], purged=False).parts()
    assert head.model_copy(update={"entries": tuple(entries)}) == stored
