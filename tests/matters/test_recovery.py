"""The run worker or the gateway is stopped at a named moment, and then killed."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from jurat.infra.commit_points import Point
from tests.matters.deals import ALDER, PLAYBOOK, blockers, cells, decided, opened
from tests.runtime.graphs import graph, node, restart_worker
from tests.support.platforms import fill, until

ONE = {"alder.txt": ALDER}
CHANGED = {"alder.txt": ALDER.replace("30 days", "75 days")}


@pytest.fixture
def stopped_at(platform, commit_points):
    @contextmanager
    def stop(point, start, then=signal.SIGKILL):
        (commit_points / point).touch()
        started = start()
        (mark,) = until(lambda: list(commit_points.glob(f"{point}.*")))
        mark.unlink()
        try:
            yield started
        finally:
            pid = int(mark.suffix[1:])
            assert pid in {process.pid for process in platform.processes()}
            if then == signal.SIGKILL:
                platform.kill(pid)
            else:
                os.kill(pid, then)

    yield stop
    until(platform.is_ready)


def admitting(client, *more):
    seen = client.matter("deal").state()
    arguments = {"matter": "deal", "expected_version": seen.version, "input_hash": seen.input_hash}
    steps = [node("admit", "tool", tool="admit_matter", args=arguments), *more]
    return lambda: client.runs.start(graph=graph(*steps, node("out", "output", value="{{ admit.id }}")))


def test_admission_committed_and_the_journal_not(jurat, stopped_at):
    matter = decided(opened(jurat, ONE))
    with stopped_at(Point.ADMISSION_COMMITTED, admitting(jurat)) as run:
        receipt = matter.product(1).receipt
        assert run.state().status == "RUNNING"
    assert (run.state(wait=120).output, matter.state().version) == (str(receipt.id), 1)


def test_a_journal_that_says_done_with_no_receipt_enters_admission_again(platform, jurat):
    matter = decided(opened(jurat, ONE))
    run = admitting(jurat, node("ok", "approval"))()
    assert run.state(wait=60).status == "WAITING_APPROVAL"
    lost = matter.product(1).receipt.id
    restart_worker(platform)
    platform.sql("DELETE FROM products WHERE receipt_id = %s", lost)
    while (state := run.state(wait=120)).status == "WAITING_APPROVAL":
        jurat.runs.decide(jurat.runs.pending()[0].id, "grant")
    assert state.output == str(matter.product(1).receipt.id) != str(lost)


def test_a_cancel_after_admission_keeps_the_product_and_does_no_more(jurat, tool, stopped_at):
    matter, remote = decided(opened(jurat, ONE)), tool("file", writes=True)
    with stopped_at(Point.ADMISSION_COMMITTED, admitting(jurat, node("t", "tool", tool="file"))) as run:
        run.cancel()
    assert (run.state(wait=120).status, remote.count, matter.product(1).validity) == ("CANCELLED", 0, "VALID")


def test_an_admission_is_authorized_again_when_the_epoch_has_moved(api, jurat, member, stopped_at):
    matter = decided(opened(jurat, ONE))
    with stopped_at(Point.CITATIONS_VERIFIED, admitting(member("mia"))) as run:
        api.put("/v1/members/mia", json={"role": "viewer"}).raise_for_status()
    assert (jurat.runs.get(run.id).state(wait=120).status, matter.state().version) == ("FAILED", 0)


def test_a_version_that_arrives_just_before_the_transaction_stops_admission(jurat, stopped_at):
    matter = decided(opened(jurat, ONE))
    with stopped_at(Point.CITATIONS_VERIFIED, admitting(jurat), signal.SIGCONT) as run:
        jurat.collection("deals").upload("alder.txt", CHANGED["alder.txt"].encode())
    assert "changed since you looked" in run.state(wait=120).error and matter.state().version == 0


@pytest.mark.parametrize("then", [signal.SIGKILL, signal.SIGCONT], ids=["killed", "comes back"])
def test_a_new_version_during_a_review_is_the_one_that_is_reviewed(platform, jurat, stopped_at, then):
    matter = opened(jurat, ONE)
    with stopped_at(Point.ROW_READ, matter.review, then) as run:
        (version,) = fill(jurat.collection("deals"), CHANGED).values()
    assert run.state(wait=120).status == "COMPLETED" and blockers(matter) == {"undecided": 3}
    made = platform.sql("SELECT basis::text[] FROM findings WHERE run_id = %s", run.id)
    assert made == [([str(version)],)] * 3


def test_a_review_resumes_under_todays_playbook_and_repeats_no_finding(jurat, stopped_at):
    matter = opened(jurat, ONE)
    with stopped_at(Point.ROW_COMMITTED, matter.review) as run:
        before = cells(matter)
        jurat.playbooks.save("supply", PLAYBOOK.replace("45 days", "14 days"))
    assert run.state(wait=120).status == "COMPLETED"
    (redone,) = (it for place, it in cells(matter).items() if it.id != before[place].id)
    assert (redone.column, redone.conclusion.position_met) == ("payment", False)


def test_a_review_resumes_with_the_provider_that_is_eligible_now(jurat, stopped_at):
    matter = opened(jurat, ONE, provider="learned")
    with stopped_at(Point.ROW_COMMITTED, matter.review) as run:
        assert {it.conclusion.status for it in matter.findings()} == {"no_provider"}
        matter.save("deals", playbook="supply", provider="rules")
    assert run.state(wait=120).status == "COMPLETED"
    assert {it.provenance.provider for it in matter.findings()} == {"rules"}


@pytest.mark.ray
def test_a_caller_whose_gateway_died_after_the_commit_gets_the_same_receipt(jurat, stopped_at):
    matter = decided(opened(jurat, ONE))
    seen = matter.state()

    def admit():
        return matter.admit(seen, idempotency_key="once")

    with ThreadPoolExecutor(1) as pool, stopped_at(Point.ADMISSION_COMMITTED, lambda: pool.submit(admit)):
        pass
    assert (until(admit).version, until(matter.state).version) == (1, 1)
