"""Timetables from texts, by the register's own steps and with no database."""

from datetime import UTC, datetime
from types import SimpleNamespace
from uuid import uuid4

from jurat.application.register.analysis import _terms_of
from jurat.application.register.views import item_of
from jurat.application.review.texts import LoadedText
from jurat.capabilities.clause_review.starter_models import starter_finder
from jurat.capabilities.tasks import TaskText
from jurat.deadlines.timetable import Timetable
from jurat.knowledge.extraction import Extraction
from jurat.register.corrections import Correction
from jurat.register.entries import Entry, FamilyEntries, Listed


def timetable_of(*texts, **corrected):
    """Returns the timetable of an agreement and its amendments, with a person's values for some terms."""
    id, version = uuid4(), uuid4()
    loaded = [
        LoadedText(
            version, TaskText(f"{at}.txt" if at else "deal.txt", it), "", Extraction(text=it), frozenset()
        )
        for at, it in enumerate(texts)
    ]
    stored = _terms_of(loaded, corrected, SimpleNamespace(finder=starter_finder()))
    place = (id, version, "deal.txt", id, "base", True, False, False, "read", None, [version], "")
    head = Entry(*place, 0, False, stored.model_dump_json(), False, version)
    said = {"head_id": id, "reason": "Why", "author": "ann", "created_at": datetime.now(UTC)}
    corrections = {
        name: Correction(term=name, value=value, replaced=stored.fingerprint(name), **said)
        for name, value in corrected.items()
    }
    return Timetable(
        item_of(Listed(id, version, "deal.txt"), FamilyEntries(head, [head]), corrections, ()), id
    )
