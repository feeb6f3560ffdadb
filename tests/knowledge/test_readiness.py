from jurat.application.documents.progress import TimeEstimator
from tests.support import files
from tests.support.platforms import fill, no_work_is_recorded

PAGES = ["The goods are relevant.", "The penalty is five thousand dollars.", "The term is two years."]


def test_a_scanned_page_is_read_by_ocr(collection):
    fill(collection, {"scan.pdf": files.scanned_pdf(PAGES)})
    result = collection.search("penalty")
    assert result.readiness.outcome == "READY"
    assert any("five thousand" in hit.quote and hit.page in (1, 2) for hit in result.hits)


def test_without_ocr_the_scanned_page_is_named_and_a_task_can_refuse_that(http, base, collection):
    http.put(base)
    assert http.put(f"{base}/spec", json={"ocr": False}).status_code == 202
    fill(collection, {"scan.pdf": files.scanned_pdf(PAGES), "whole.txt": "The term is ten years."})
    readiness = collection.readiness()
    assert readiness.outcome == "PARTIAL" and "page 2" in readiness.missing[0].reason

    assert collection.readiness(documents=["whole.txt"], require={"coverage": 1}).outcome == "READY"
    assert collection.readiness(require={"coverage": 0.5}).outcome == "PARTIAL"
    assert collection.readiness(require={"documents": ["scan.pdf"]}).outcome == "BLOCKED"
    answer = collection.ask("How long is the term?", require={"coverage": 1})
    assert answer.abstained and "1 of 2 documents are read in full" in answer.answer
    assert "1 was not read in full" in collection.ask("How long is the term?").notice


def test_progress_streams_until_all_is_read(platform, collection):
    with no_work_is_recorded(platform):
        for number in range(3):
            collection.upload(f"{number}.txt", b"The parties agree to these terms.")
        stream = collection.progress()
        first = next(stream)
    events = [first, *stream]
    assert events[0].pending > 0 and [event.done for event in events] == [False] * (len(events) - 1) + [True]
    assert (events[-1].read, events[-1].seconds_left) == (3, 0)


def test_the_time_left_follows_the_pace_and_new_work():
    pace = TimeEstimator()
    assert pace.seconds_left(100, now=0) is None
    assert pace.seconds_left(80, now=10) == 40
    assert pace.seconds_left(180, now=10) == 90
    assert pace.seconds_left(0, now=50) == 0


def test_readiness_that_follows_changes_equals_one_worked_out_anew(collection):
    steps = [
        lambda: fill(collection, {"a.txt": "One.", "b.txt": "Two.", "c.txt": "Three."}),
        lambda: collection.upload("bad.pdf", b"%PDF-1.7 cut"),
        lambda: collection.upload("a.txt", b"One, amended."),
        lambda: collection.exclude("bad.pdf", "Unreadable"),
        lambda: collection.delete("b.txt"),
        lambda: collection.include("bad.pdf"),
        lambda: collection.upload("bad.pdf", files.pdf(PAGES)),
    ]
    seen = []
    for step in steps:
        step()
        collection.readiness()
        followed = collection.readiness(wait=120)
        assert followed == collection.readiness(filter={"path": "*"})
        seen.append((followed.read, followed.total))
    assert seen == [(3, 3), (3, 4), (3, 4), (3, 3), (2, 2), (2, 3), (3, 3)]
