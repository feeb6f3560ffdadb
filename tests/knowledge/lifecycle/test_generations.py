import pytest

from jurat.knowledge.spec import DEFAULT_EMBEDDERS
from tests.support import files
from tests.support.platforms import fill, found, no_work_is_recorded, problem, until

FILLER = "The parties shall cooperate in good faith on every matter of this agreement. " * 6
UNIQUE = "The escrow agent keeps the violet ledger in Trondheim."
DOCUMENTS = {"rent.txt": "The tenant pays rent every month.", "dog.txt": "No animals may live in the flat."}


def states(http, base):
    return [generation["state"] for generation in http.get(f"{base}/generations").json()["items"]]


def test_another_chunk_size_gives_the_same_page_and_span(http, base, client, collection):
    fill(collection, {"a.pdf": files.pdf([FILLER, FILLER, f"{FILLER}\n{UNIQUE}\n{FILLER}"])})
    before = collection.ask("Where does the escrow agent keep the ledger?").citations[0]
    http.put(f"{base}/spec", json={"chunk_size": 150})
    assert collection.readiness(wait=120).generation == 2
    after = collection.ask("Where does the escrow agent keep the ledger?").citations[0]
    assert (before.page, before.quote) == (3, UNIQUE)
    assert after == before and client.check(before)


@pytest.mark.parametrize("width", ["same", "other"])
def test_the_old_generation_serves_with_its_own_model_until_the_new_one_is_built(
    platform, http, base, collection, narrow_embedder, width
):
    def by_meaning():
        result = collection.search("Can I keep a pet?", routes=["vector"], rerank=False)
        return result.readiness.generation, [hit.document for hit in result.hits]

    fill(collection, DOCUMENTS)
    model = DEFAULT_EMBEDDERS.zh if width == "same" else narrow_embedder
    with no_work_is_recorded(platform):
        assert http.put(f"{base}/spec", json={"embedder_en": model}).json()["state"] == "DECLARED"
        until(lambda: states(http, base) == ["SERVING", "PROCESSING"])
        assert by_meaning() == (1, ["dog.txt", "rent.txt"]) and collection.readiness().rebuilding
        collection.upload("late.txt", b"The garden is shared.")
    assert collection.readiness(wait=120).read == 3
    assert states(http, base) == ["SUPERSEDED", "SERVING"]
    generation, documents = by_meaning()
    assert (generation, documents[0], len(documents)) == (2, "dog.txt", 3)


def test_a_rollback_restores_the_spec_over_todays_documents_and_repeats_no_work(
    platform, http, base, collection
):
    versions = fill(collection, DOCUMENTS)
    (prepared,) = platform.data.glob(f"blobs/*/versions/{versions['dog.txt']}/prepared-*")
    written = prepared.stat().st_mtime_ns
    http.put(f"{base}/spec", json={"chunk_size": 200})
    collection.readiness(wait=120)
    collection.delete("rent.txt")
    fill(collection, {"new.txt": "The garden is shared."})

    restored = http.post(f"{base}/rollback", json={"to": 1}).json()
    assert collection.readiness(wait=120).generation == restored["number"] == 3
    assert restored["spec"] == http.get(f"{base}/generations").json()["items"][0]["spec"]
    assert set(found(collection, "rent, animals or the garden")) == {"dog.txt", "new.txt"}
    assert prepared.stat().st_mtime_ns == written
    problem(http.post(f"{base}/rollback", json={"to": 9}), 409, "never served")


def test_a_citation_resolves_after_the_parser_reads_another_text(http, base, client, collection):
    http.put(base)
    http.put(f"{base}/spec", json={"ocr": False})
    fill(collection, {"a.pdf": files.scanned_pdf(["First page.", "A scanned page.", UNIQUE])})
    old = collection.search("violet ledger").hits[0]
    http.put(f"{base}/spec", json={"ocr": True})
    assert collection.readiness(wait=120).outcome == "READY"
    new = collection.search("violet ledger").hits[0]
    assert new.text_hash != old.text_hash and client.check(old) and client.check(new)
    assert "scanned" in client.text(old.version_id)


def test_a_generation_that_would_lose_a_document_never_serves(http, base, collection):
    fill(collection, {"scan.pdf": files.scanned_pdf(["The penalty is five thousand."], image_page=1)})
    http.put(f"{base}/spec", json={"ocr": False})
    assert collection.readiness(wait=120).generation == 1
    failed = http.get(f"{base}/generations").json()["items"][1]
    assert failed["state"] == "FAILED" and "scan.pdf" in failed["reason"]
    assert collection.readiness().failed_rebuild == failed["reason"]
    assert found(collection, "penalty") == ["scan.pdf"]


def test_a_tenant_cannot_make_the_server_fetch_a_model(http, base):
    http.put(base)
    problem(http.put(f"{base}/spec", json={"embedder_en": "/etc"}), 422, "JURAT_ALLOWED_EMBEDDERS")
