import hashlib
import select
import socket

import psycopg
import pytest

from jurat.infra.settings import MEGABYTE
from tests.support import files
from tests.support.platforms import fill, found, problem, until


def test_the_current_bytes_again_are_the_same_version(http, base, collection):
    first, again, second, back = (
        http.put(f"{base}/documents/a/b.txt", content=text).json()
        for text in ("Rent is 100.", "Rent is 100.", "Rent is 200.", "Rent is 100.")
    )
    assert first["document"] == "a/b.txt" and first["version_id"] == again["version_id"]
    assert len({first["version_id"], second["version_id"], back["version_id"]}) == 3
    assert [each["version"] for each in http.get(f"{base}/history/a/b.txt").json()["items"]] == [1, 2, 3]
    assert http.get(f"/v1/versions/{second['version_id']}/original").content == b"Rent is 200."
    collection.readiness(wait=120)
    assert [hit.version_id for hit in collection.search("rent").hits] == [back["version_id"]]


def test_a_citation_of_an_earlier_version_still_resolves(client, collection):
    fill(collection, {"a.txt": "The deposit is three months of rent."})
    cited = collection.search("deposit").hits[0]
    fill(collection, {"a.txt": "The deposit is six months of rent."})
    assert ["six" in hit.quote for hit in collection.search("deposit").hits] == [True]
    assert client.check(cited)


@pytest.mark.parametrize(
    "name", ["50% & more?#.txt", "合同 (终稿).txt", "a+b;c=d.txt", "<b>x</b>.txt", "a..b.txt"]
)
def test_a_name_comes_back_as_it_was_given(collection, name):
    assert collection.upload(name, b"text").document == name
    assert [document.document for document in collection.documents()] == [name]


@pytest.mark.parametrize(
    ("name", "content", "status", "word"),
    [
        ("empty.txt", b"", 422, "empty"),
        ("program.exe", b"MZ" + bytes(range(256)) * 8, 415, "not supported"),
        ("a/%2E%2E/b.txt", b"text", 422, "'..'"),
        ("..%5Cb.txt", b"text", 422, "'..'"),
        ("a.txt%0A", b"text", 422, "control"),
        ("%BA%CF%CD%AC.txt", b"text", 422, "UTF-8"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_upload_is_refused_and_stores_nothing(http, base, name, content, status, word):
    problem(http.put(f"{base}/documents/{name}", content=content), status, word)
    problem(http.get(f"{base}/documents"), 404)


def test_a_form_is_not_taken_for_a_file(http, base):
    problem(http.put(f"{base}/documents/a.txt", files={"file": b"text"}), 415, "curl -T")


def test_a_bad_file_fails_alone_with_its_reason(http, base, collection):
    locked = files.pdf(["The penalty is five thousand."], password="sesame")
    fill(
        collection,
        {"good.txt": "Rent is due monthly.", "cut.docx": files.docx(["x"])[:900], "locked.pdf": locked},
    )
    readiness = collection.readiness()
    assert (readiness.outcome, readiness.read) == ("PARTIAL", 1)
    assert [(it.document, it.reason.split(":")[0]) for it in readiness.missing] == [
        ("cut.docx", "corrupt"),
        ("locked.pdf", "encrypted"),
    ]
    assert (
        problem(http.put(f"{base}/documents/locked.pdf?wait=120", content=locked), 422)["code"] == "encrypted"
    )

    collection.upload("locked.pdf", locked, password="sesame")
    collection.exclude("cut.docx", "The signed copy is on paper.")
    readiness = collection.readiness(wait=120)
    assert (readiness.outcome, readiness.read, readiness.excluded) == ("READY", 2, 1)
    assert found(collection, "penalty")[0] == "locked.pdf"

    collection.upload("locked.pdf", locked, password="meant for another file")
    http.put(f"{base}/spec", json={"ocr": False})
    assert collection.readiness(wait=120).generation == 2


def test_a_corrupt_new_version_loses_nothing(collection):
    fill(collection, {"a.pdf": files.pdf(["The warranty lasts two years."])})
    fill(collection, {"a.pdf": b"%PDF-1.7 and no more"})
    result = collection.search("warranty")
    assert [hit.superseded for hit in result.hits] == [True]
    assert "earlier version" in result.readiness.missing[0].reason


def test_a_file_of_200_megabytes_is_stored_whole(http, base, collection):
    pieces = [b"%PDF-1.7\n", *[bytes(MEGABYTE)] * 200]
    collection.upload("large.pdf", iter(pieces))
    (stored,) = collection.documents()
    assert (stored.size, stored.sha256) == (
        sum(map(len, pieces)),
        hashlib.sha256(b"".join(pieces)).hexdigest(),
    )
    collection.drop()


def test_a_file_past_the_limit_is_refused(http, base):
    endless = (b"x" * MEGABYTE for _ in range(300))
    problem(http.put(f"{base}/documents/large.txt", content=endless), 413, "256 MB")


def _begin_upload(platform, path, size):
    connection = socket.create_connection(
        ("127.0.0.1", int(platform.instance.url.rpartition(":")[2])), timeout=60
    )
    head = f"PUT {path} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {platform.instance.token}\r\n"
    connection.sendall(f"{head}Content-Length: {size}\r\n\r\n".encode())
    return connection


@pytest.mark.ray
def test_a_declared_size_past_the_limit_is_refused_before_the_body(platform, base):
    with _begin_upload(platform, f"{base}/documents/large.txt", 10**12) as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"


@pytest.mark.ray
def test_an_upload_that_is_cut_short_stores_nothing(platform, collection, base):
    fill(collection, {"a.txt": "The whole text."})
    with _begin_upload(platform, f"{base}/documents/a.txt", 1000) as connection:
        connection.sendall(b"Half")
        connection.shutdown(socket.SHUT_WR)
        select.select([connection], [], [], 2)
    assert [(it.size, it.status) for it in collection.documents()] == [(15, "read")]


@pytest.mark.ray
def test_the_gateway_takes_in_no_more_than_it_can_handle(platform, base):
    """While the key cannot be checked, the body has to wait in the sender."""
    size, sent = 200 * MEGABYTE, 0
    with psycopg.connect(platform.owner_url()) as blocker:
        blocker.execute("LOCK api_keys")
        with _begin_upload(platform, f"{base}/documents/large.txt", size) as connection:
            connection.setblocking(False)
            while sent < size - MEGABYTE and select.select([], [connection], [], 2)[1]:
                sent += connection.send(b"x" * MEGABYTE)
    assert sent < size / 2
    assert until(platform.is_ready)


def test_lists_are_paged(http, base, collection):
    names = [f"{number}.bin" for number in range(5)]
    for name in names:
        collection.upload(name, b"", keep_unreadable=True)
    assert collection.readiness(wait=120).outcome == "BLOCKED"
    for route, field in (("documents", "items"), ("readiness", "missing")):
        pages = [http.get(f"{base}/{route}?limit=2").json()]
        while pages[-1]["next"]:
            pages.append(http.get(f"{base}/{route}", params={"limit": 2, "cursor": pages[-1]["next"]}).json())
        assert [[item["document"] for item in page[field]] for page in pages] == [
            names[:2],
            names[2:4],
            names[4:],
        ]
    problem(http.get(f"{base}/documents?cursor=*"), 422, "cursor")
