import io
import json
import os
import select
import socket
import socketserver
import threading

import pytest

from cluster.ingest.sources import _s3
from tests.support import files
from tests.support.counting_server import CountingServer, Reply
from tests.support.platforms import found


@pytest.fixture
def folder(tmp_path):
    root = tmp_path / "deals"
    (root / "2026").mkdir(parents=True)
    (root / "nda.txt").write_text("Secrets stay secret for five years.")
    (root / "2026" / "租约.docx").write_bytes(files.docx(["租金按月支付。"]))
    return root


@pytest.fixture
def ingest(platform, collection):
    return lambda *arguments, **options: platform.json("ingest", *arguments, "-c", collection.name, **options)


def names(collection):
    return [document.document for document in collection.documents()]


def test_a_folder_comes_in_without_its_litter_and_each_failure_is_told(ingest, folder, collection):
    for litter in ("~$nda.docx", ".DS_Store", ".env"):
        (folder / litter).write_text("litter")
    (folder / "empty.pdf").touch()
    (folder / "loop").symlink_to(folder)
    (folder / "pack.zip").write_bytes(
        files.archive({"in/a.txt": "Zipped terms.", "../up.txt": "Escaped terms."})
    )
    (folder / "cut.zip").write_bytes(files.archive({"a.txt": "x"})[:30])
    summary = ingest(folder, status=1)
    assert set(summary["failed"]) == {"empty.pdf", "cut.zip"} and len(summary["skipped"]) == 3
    read = ["2026/租约.docx", "nda.txt", "pack.zip/in/a.txt", "pack.zip/up.txt"]
    assert [it.document for it in collection.documents() if it.status == "read"] == read
    assert [missing.document for missing in collection.readiness().missing] == ["cut.zip", "empty.pdf"]


def test_a_file_that_could_not_be_sent_keeps_the_collection_from_being_ready(ingest, folder, collection):
    with (folder / "large.pdf").open("wb") as large:
        large.truncate(257 * 2**20)
    (folder / "nothing.zip").write_bytes(files.archive({}))
    (folder / os.fsdecode("合同.txt".encode("gbk"))).write_text("A name from another system.")
    assert set(ingest(folder, "--sync", status=1)["failed"]) == {"large.pdf", "nothing.zip"}
    readiness = collection.readiness()
    assert (readiness.outcome, readiness.read) == ("PARTIAL", 3) and "256 MB" in readiness.missing[0].reason
    (folder / "large.pdf").write_bytes(files.pdf(["It is smaller now."]))
    (folder / "nothing.zip").unlink()
    assert ingest(folder, "--sync")["readiness"]["outcome"] == "READY"


def test_sync_keeps_what_it_skips_and_tells_of_what_it_does_not_cover(ingest, folder, collection):
    (folder / ".old").mkdir()
    (folder / ".old" / "h.txt").write_text("Hidden, and still there.")
    ingest(folder / ".old", "--no-wait")
    assert ingest(folder, "--sync", "--no-wait")["withdrawn"] == []
    assert ingest(folder / "2026", "--sync", "--no-wait")["elsewhere"] == ["h.txt", "nda.txt"]


def test_sync_sends_what_changed_and_withdraws_what_vanished(ingest, folder, collection):
    (folder / "old.txt").write_text("An old deal.")
    collection.upload("by hand.txt", b"Not from the folder.")
    ingest(folder, "--sync")
    (folder / "old.txt").unlink()
    (folder / "new.txt").write_text("A new deal.")
    (folder / "nda.txt").write_text("Secrets stay secret for nine years.")
    expected = {
        "added": ["new.txt"],
        "updated": ["nda.txt"],
        "withdrawn": ["old.txt"],
        "unchanged": ["2026/租约.docx"],
    }

    before = list(collection.documents())
    assert ingest(folder, "--sync", "--dry-run").items() >= expected.items()
    assert list(collection.documents()) == before
    assert ingest(folder, "--sync").items() >= expected.items()
    assert names(collection) == ["2026/租约.docx", "by hand.txt", "nda.txt", "new.txt"]
    assert ingest(folder / "2026", "--sync")["unchanged"] == ["2026/租约.docx"]
    assert len(names(collection)) == 4


def test_an_incomplete_listing_deletes_nothing_and_a_mass_deletion_needs_confirming(
    ingest, folder, collection
):
    ingest(folder)
    (folder / "nda.txt").unlink()
    (folder / "share").symlink_to(folder / "not mounted")
    assert "incomplete" in ingest(folder, "--sync", "--yes", status=1)["problems"][0]
    (folder / "share").unlink()
    (folder / "2026" / "租约.docx").unlink()
    assert "--yes" in ingest(folder, "--sync", status=1)["problems"][0]
    assert len(names(collection)) == 2
    assert len(ingest(folder, "--sync", "--yes")["withdrawn"]) == 2 and names(collection) == []


def test_a_file_from_elsewhere_does_not_silently_replace_its_namesake(ingest, folder, tmp_path, collection):
    ingest(folder)
    (tmp_path / "nda.txt").write_text("Another party's secrets.")
    assert "--replace" in ingest(tmp_path / "nda.txt", status=1)["failed"]["nda.txt"]
    assert ingest(tmp_path / "nda.txt", "--prefix", "other")["added"] == ["other/nda.txt"]
    assert len(ingest(folder.rename(tmp_path / "moved"))["unchanged"]) == 2


def test_a_manifest_describes_documents_and_can_change_alone(platform, ingest, folder, collection):
    manifest = folder / "manifest.csv"
    manifest.write_text("document,value:number,party\nnda.txt,900,Acme\n2026/租约.docx,12000,岚汀\n")
    ingest(folder, "--manifest", manifest)
    manifest.write_text("document,value:number,party\nnda.txt,90000,\nnda.pdf,1,\n")
    summary = ingest(folder, "--manifest", manifest, "--sync", status=1)
    assert summary["described"] == ["nda.txt"] and "nda.pdf" in summary["problems"][0]
    assert [it.metadata for it in collection.documents()] == [
        {"value": 12000, "party": "岚汀"},
        {"value": 90000},
    ]
    hits = platform.json("search", "secret 租金", "-c", collection.name, "--where", "value<50000")["hits"]
    assert {hit["document"] for hit in hits} == {"2026/租约.docx"}


@pytest.mark.long
def test_an_s3_prefix_is_synced_without_downloading_what_is_unchanged(ingest, s3, collection, counted_s3):
    bucket = s3.new_bucket()
    objects = {
        "in/a.txt": b"Rent is due.",
        "in/b.zip": files.archive({"c.txt": "Zipped."}),
        "in/d.txt": b"Dogs bark.",
    }
    for key, content in {**objects, "in-old/x.txt": b"A neighbour."}.items():
        s3.client.put_object(bucket, key, io.BytesIO(content), len(content))
    variables = s3.variables | {"AWS_ENDPOINT_URL": counted_s3.url}
    assert ingest(f"s3://{bucket}/in", "--sync", **variables)["added"] == ["a.txt", "b.zip/c.txt", "d.txt"]
    assert counted_s3.downloads(bucket) == 3

    s3.client.remove_object(bucket, "in/d.txt")
    summary = ingest(f"s3://{bucket}/in/", "--sync", **variables)
    assert (summary["unchanged"], summary["withdrawn"]) == (["a.txt", "b.zip/c.txt"], ["d.txt"])
    assert counted_s3.downloads(bucket) == 3

    _s3.cache_clear()  # These commands share a process, and so would share the client with the right key.
    refused = ingest(
        f"s3://{bucket}/in", "--sync", "--yes", status=1, **variables | {"AWS_SECRET_ACCESS_KEY": "x"}
    )
    assert refused["withdrawn"] == [] and len(names(collection)) == 2


@pytest.fixture
def counted_s3(s3):
    """A relay to the S3 server that keeps what clients sent."""
    sent = bytearray()

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", int(s3.url.rpartition(":")[2]))) as server:
                while True:
                    (ready, *_), _, _ = select.select([self.request, server], [], [])
                    if not (data := ready.recv(65536)):
                        return
                    sent.extend(data if ready is self.request else b"")
                    (server if ready is self.request else self.request).sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads = True  # Or closing it would wait for the connections that the client keeps.
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        relay.url = f"http://127.0.0.1:{relay.server_address[1]}"
        relay.downloads = lambda bucket: sent.count(f"GET /{bucket}/".encode())
        yield relay
        relay.shutdown()


@pytest.mark.long
@pytest.mark.ray
def test_a_folder_and_an_s3_prefix_come_in_through_a_ray_job(ingest, folder, s3, collection):
    bucket = s3.new_bucket()
    s3.client.put_object(bucket, "lake/a.txt", io.BytesIO(b"The garden is shared."), 21)
    summary = ingest(folder, f"s3://{bucket}/lake", "--ray-job", **s3.variables)
    assert sorted(summary["added"]) == ["deals/2026/租约.docx", "deals/nda.txt", "lake/a.txt"]
    assert found(collection, "garden")[0] == "lake/a.txt"


def test_the_terminal_shows_a_documents_text_as_text(platform, collection, tmp_path):
    text = "The [bold red]deposit[/] is \x1b[2Jtwo months of rent."
    (tmp_path / "[link=x]a.txt").write_text(text)
    platform.run("ingest", tmp_path / "[link=x]a.txt", "--collection", collection.name)
    shown = platform.run("ask", "How large is the deposit?", "-c", collection.name).stdout
    assert "[bold red]deposit[/]" in shown and "[link=x]a.txt" in shown and "\x1b" not in shown
    assert "checked" in shown and "not an exhaustive review" in shown and "READY: 1 of 1" in shown
    assert platform.json("search", "deposit", "-c", collection.name)["hits"][0]["quote"] == text


def test_the_local_key_goes_to_no_other_address(platform):
    with CountingServer(lambda _: Reply()) as other:
        assert "JURAT_TOKEN" in platform.run("search", "x", status=1, JURAT_URL=other.url).stderr
    assert other.requests == []


def test_eval_writes_results_and_scores_them(platform, tmp_path):
    corpus = [
        {"id": "d1", "title": "a/lease", "text": "\ufeffThe rent is due monthly."},
        {"id": "d2", "title": "a/lease", "text": "No animals may live in the flat."},
    ]
    queries = [
        {"id": "q1", "text": "When is the rent due?"},
        {"id": 2, "text": "How do volcanoes form?", "doc_id": "d2"},
    ]
    labels = [{"query_id": "q1", "doc_id": "d1", "relevance": 1, "start": 5, "end": 24}]
    for name, rows in (("corpus", corpus), ("queries", queries), ("qrels", labels)):
        (tmp_path / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    results = tmp_path / "out" / "results.jsonl"

    scores = json.loads(platform.run("eval", "search", tmp_path, "--results", results).stdout)
    assert (scores["queries"], scores["span_recall@2000"], scores["ndcg@10"]) == (2, 1, 1)
    rows = [json.loads(line) for line in results.read_text().splitlines()]
    assert rows[1] == {"query_id": "2", "hits": [{"doc_id": "d2", "start": 0, "end": 32}]}
    assert json.loads(platform.run("eval", "answer", tmp_path, "--results", results).stdout)["balanced"] == 1
