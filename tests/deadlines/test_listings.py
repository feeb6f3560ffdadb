"""A listing that is brought up to date is the one that would be made anew."""

import random
from datetime import date, timedelta
from uuid import uuid4

import pytest

from jurat.application.deadlines import listings
from jurat.application.deadlines.listings import DeadlineRange, Listing
from jurat.application.register.views import item_of
from jurat.deadlines.timetable import Timetable
from jurat.deadlines.wording import DeadlineWords
from jurat.infra.pagination import PageRequest
from jurat.register.entries import Listed
from jurat.register.items import RegisterTerm

TODAY = date(2027, 1, 1)
DATES, SAY = DeadlineRange(TODAY, date(2029, 1, 1), TODAY, TODAY), DeadlineWords("en")


def timetable(name, chance):
    terms = {
        "expiry_date": chance.choice([None, *[str(TODAY + timedelta(chance.randint(-300, 900)))] * 4]),
        "renewal": chance.choice(["automatic", "none"]),
        "renewal_term": "P1Y",
        "renewal_notice": "P30D",
    }
    known = {term: RegisterTerm(value=it, citations=(), status="known") for term, it in terms.items()}
    item = item_of(Listed(uuid4(), uuid4(), name), None, {}, ())
    return Timetable(item.model_copy(update=known | {"status": "read"}), uuid4())


def pages(listing):
    found = [listing.page(PageRequest(limit=3))]
    while found[-1].next:
        found.append(listing.page(PageRequest.at(found[-1].next, 3)))
    return found


@pytest.mark.parametrize("most", [5, 10_000])
def test_a_listing_follows_contracts_that_come_go_and_change(monkeypatch, most):
    chance, by_name, kept = random.Random(1), {}, None
    for name in chance.choices("abcdefgh", k=30):
        by_name[name] = timetable(name, chance) if chance.random() < 0.7 else None
        timetables = [it for _, it in sorted(by_name.items()) if it]
        with monkeypatch.context() as patch:
            patch.setattr(listings, "MAX_DEADLINES", most)
            kept = Listing(timetables, 0, DATES, SAY, kept)
        assert pages(kept) == pages(Listing(timetables, 0, DATES, SAY))
    assert sum(len(it.items) for it in pages(kept)) > 5
