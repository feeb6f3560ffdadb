from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest

from jurat.documents.links import Link
from jurat.knowledge.readiness import ReadStatus
from jurat.matters.documents import MatterDocument
from jurat.matters.families import families_of

NOW = datetime(2026, 3, 2, tzinfo=UTC)


def read(documents, *links):
    """What each row reads. A document is `name [date] [number]`, with `-` for none, in order of upload."""
    papers = []
    for place, said in enumerate(documents):
        name, date, number = (None if it == "-" else it for it in [*said.split(), "-", "-"][:3])
        at = NOW + timedelta(seconds=place)
        number = number and int(number)
        papers.append(
            MatterDocument(
                name, "c", name, name, uuid4(), at, ReadStatus.READ, None, name, date, number, True
            )
        )
    made = [Link(*it.split(), "", uuid4(), "PROPOSED", None, NOW) for it in links]
    return ["".join(it.name for it in family.operative) for family in families_of(papers, made)]


@pytest.mark.parametrize(("date", "row"), [("2025-04-01", "R"), ("2025-10-01", "RM"), ("-", "RM")])
def test_a_restatement_absorbs_only_the_amendments_that_came_before_it(date, row):
    assert read(["A 2025-03-03", "R 2025-06-01", f"M {date}"], "R supersedes A", "M amends A") == [row]


def test_a_second_restatement_of_the_original_replaces_the_first():
    assert read(["S 2025-09-01", "A 2025-03-03", "R 2025-06-01"], "S supersedes A", "R supersedes A") == ["S"]


def test_a_document_that_supersedes_an_amendment_takes_its_place():
    assert read(["A", "M", "N"], "M amends A", "N supersedes M") == ["AN"]


@pytest.mark.parametrize(
    ("amendments", "row"),
    [
        (["M 2025-09-01", "N 2025-05-01"], "ANM"),
        (["M 2025-09-01 2", "N - 1"], "ANM"),
        (["N 2025-09-01", "M"], "AMN"),
    ],
)
def test_amendments_go_by_date_or_number_or_name_and_never_by_upload(amendments, row):
    assert read(["A", *amendments], "M amends A", "N amends A") == [row]


@pytest.mark.parametrize("relation", ["amends", "supersedes"])
def test_links_in_a_circle_leave_one_row(relation):
    assert len(read(["A", "B", "C"], f"A {relation} B", f"B {relation} C", f"C {relation} A")) == 1
