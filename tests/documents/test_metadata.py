import json

import pytest

from jurat.client import ApiError
from tests.support.platforms import fill, found

DOCUMENTS = {
    "eu/a.txt": {"value": 900, "signed": "2025-03-01", "party": "Acme", "tags": ["nda", "urgent"]},
    "eu/old_1/b.txt": {"value": 10_000.5, "signed": "2026-01-15", "party": "华东'公司", "active": True},
    "europe/c.md": {"value": 0, "active": False},
}


@pytest.fixture(scope="module")
def described(client):
    collection = client.collection("described")
    for name, metadata in DOCUMENTS.items():
        collection.upload(name, f"The notice period of {name} is thirty days.".encode(), metadata=metadata)
    assert collection.readiness(wait=120).outcome == "READY"
    return collection


@pytest.mark.parametrize(
    ("narrowing", "expected"),
    [
        ({"metadata": {"value": {"gt": 1000}}}, "b"),
        ({"metadata": {"value": 0}}, "c"),
        ({"metadata": {"value": {"gte": 0, "lt": 1000}}}, "ac"),
        ({"metadata": {"signed": {"lte": "2025-12-31"}}}, "a"),
        ({"metadata": {"party": "华东'公司"}}, "b"),
        ({"metadata": {"party": {"ne": "Acme"}}}, "bc"),
        ({"metadata": {"party": {"in": ["Acme", "Other"]}}}, "a"),
        ({"metadata": {"tags": "nda"}}, "a"),
        ({"metadata": {"active": False}}, "c"),
        ({"metadata": {"signed": {"exists": False}}}, "c"),
        ({"path": "eu"}, "ab"),
        ({"path": "*.md"}, "c"),
        ({"path": "eu/old%"}, ""),
        ({"path": "eu/", "metadata": {"value": {"lt": 1000}}}, "a"),
    ],
)
def test_a_filter_narrows_search_answers_and_readiness(described, narrowing, expected):
    names = {name for name in DOCUMENTS if name.rpartition("/")[2][0] in expected}
    assert set(found(described, "notice period", filter=narrowing, limit=max(1, len(names)))) == names
    answer = described.ask("How long is the notice period?", filter=narrowing)
    assert {cited.document for cited in answer.citations} <= names and answer.abstained == (not names)
    assert described.readiness(filter=narrowing).total == len(names)


def test_a_filter_can_be_given_in_the_address(http, described):
    reply = http.get(
        "/v1/collections/described/documents", params={"path": "eu", "metadata": json.dumps({"value": 900})}
    )
    assert [item["document"] for item in reply.json()["items"]] == ["eu/a.txt"]


@pytest.mark.parametrize(
    ("conditions", "message"),
    [
        ({"valeu": 1}, "The fields are"),
        ({"value": "900"}, "of type number"),
        ({"party": {"gt": "A"}}, "needs a number"),
    ],
)
def test_a_filter_that_cannot_mean_anything_is_refused(described, conditions, message):
    with pytest.raises(ApiError, match=message):
        described.search("notice", filter={"metadata": conditions})


def test_a_field_keeps_its_type(described):
    with pytest.raises(ApiError, match="of type date"):
        described.describe("europe/c.md", {"signed": "01/02/2026"})


def test_an_edit_takes_effect_at_once_and_embeds_nothing(platform, collection):
    version = fill(collection, {"a.txt": "The notice period is thirty days."})["a.txt"]
    stored = {path: path.stat().st_mtime_ns for path in platform.data.glob(f"blobs/*/versions/{version}/*")}
    collection.describe("a.txt", {"status": "draft"})
    assert found(collection, "notice", filter={"metadata": {"status": "signed"}}) == []
    collection.describe("a.txt", {"status": "signed"})
    result = collection.search("notice", filter={"metadata": {"status": "signed"}})
    assert [hit.version_id for hit in result.hits] == [version] and result.readiness.pending == 0
    assert len(stored) == 3 and stored == {path: path.stat().st_mtime_ns for path in stored}


def test_a_fields_name_goes_with_its_last_document(collection):
    collection.upload("a.txt", b"Layoffs.", metadata={"project_falcon": True, "party": "Acme"})
    collection.upload("b.txt", b"Rent.", metadata={"party": "Globex"})
    collection.delete("a.txt")
    with pytest.raises(ApiError, match=r"The fields are: party\.$"):
        collection.readiness(filter={"metadata": {"unknown": 1}})


def test_a_text_field_becomes_a_date_once_it_is_removed_everywhere_and_its_case_makes_no_second(collection):
    for name in ("a.txt", "b.txt"):
        collection.upload(name, b"Rent.", metadata={"signed": "31/01/2026"})
    collection.describe("a.txt", {"signed": "2026-01-31"})
    later = {"metadata": {"Signed": {"gt": "2026-01-01"}}}
    with pytest.raises(ApiError, match="of type text"):
        collection.readiness(filter=later)
    for name in ("a.txt", "b.txt"):
        collection.describe(name, {"signed": None})
    collection.describe("a.txt", {"SIGNED": "2026-01-31"})
    assert collection.readiness(filter=later).total == 1
    assert [it.metadata for it in collection.documents()] == [{"signed": "2026-01-31"}, {}]
