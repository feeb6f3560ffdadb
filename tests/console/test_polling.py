"""Pages against a server that is slow or failing. The page's clock is the test's."""

import re
from collections import Counter
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.matters.deals import BOTH, opened
from tests.support.platforms import fill

DOWN = {"status": 500, "json": {"detail": "The disk is full."}}


class Server:
    """Stands between a page and the API. A path in `scripts` is answered by its function of the route."""

    def __init__(self, visitor):
        self.page, self.scripts, self.asked, self.cancelled = visitor.page, {}, Counter(), []
        self.page.clock.install()
        self.page.route("**/v1/**", self._answer)
        self.page.on("requestfailed", lambda it: self.cancelled.append(urlsplit(it.url).path))

    def _answer(self, route):
        self.asked[path := urlsplit(route.request.url).path] += 1
        self.scripts.get(path, lambda it: it.continue_())(route)

    def wait(self, seconds):
        for _ in range(seconds):
            self.page.clock.fast_forward(1000)

    def until(self, condition):
        for _ in range(1000):
            if condition():
                return
            self.page.clock.fast_forward(1000)
            self.page.request.get(self.page.url.partition("#")[0] + "healthz")
        raise AssertionError(self.asked)


def test_a_collection_that_is_being_read_waits_for_slow_replies_and_asks_for_nothing_else(admin, api, jurat):
    fill(jurat.collection("deals"), {"a.txt": "The rent is due monthly."})
    readiness, documents, progress = (
        f"/v1/collections/deals/{it}" for it in ("readiness", "documents", "progress")
    )
    ready, server, held = api.get(readiness).json(), Server(admin), []
    server.scripts[readiness] = lambda it: it.fulfill(json=ready | {"read": 0, "pending": 1})
    server.scripts[progress] = lambda _: None
    admin.go("/library/deals")
    admin.sees("0 of 1 read in full")
    admin.sees("a.txt")
    server.until(lambda: server.asked[readiness] > 3)

    server.scripts[readiness] = held.append
    server.until(lambda: held)
    server.asked.clear()
    server.wait(20)
    assert (len(held), server.cancelled) == (1, [])
    assert server.asked.keys() <= {"/v1/approvals", "/v1/inputs", "/v1/effects"}

    server.scripts[readiness] = lambda it: it.fulfill(**DOWN)
    held[0].fulfill(**DOWN)
    expect(admin.get_by_role("alert")).to_contain_text("This page may be out of date. The disk is full.")
    admin.sees("a.txt")
    admin.inspect("out of date")
    del server.scripts[readiness]
    admin.sees("1 of 1 read in full")
    expect(admin.get_by_role("alert")).to_have_count(0)
    server.until(lambda: server.asked[documents])


def test_a_review_is_followed_through_a_failure_and_its_slow_grid_is_not_cancelled(admin, jurat):
    opened(jurat, BOTH, provider="rules")
    run, grid, server, held = "/v1/runs/r", "/v1/matters/deal/grid", Server(admin), []

    def steps(route):
        route.fulfill(json={"status": "RUNNING", "steps": [{"status": "ACCEPTED"}] * server.asked[run]})

    server.scripts |= {run: steps, grid: held.append}
    admin.page.evaluate("""sessionStorage["kept:followed"] = '[["deal", "r"]]'""")
    admin.go("/matters/deal")
    server.until(lambda: held and server.asked[run] > 3)
    server.asked.clear()
    server.until(lambda: server.asked[run] > 4)
    assert (len(held), server.cancelled, server.asked["/v1/me"]) == (1, [], 0)
    held[0].continue_()
    server.until(lambda: len(held) == 2)

    server.scripts[run] = lambda it: it.fulfill(**DOWN)
    admin.sees("This page may be out of date")
    server.scripts[run] = steps
    expect(admin.get_by_role("alert")).to_have_count(0)
    admin.sees("Working through the documents")


@pytest.mark.parametrize("failing", ["", "/events"])
def test_a_run_says_that_it_is_not_being_followed(visitor, invited, jurat, failing):
    run = jurat.runs.start(graph={"nodes": [{"id": "ok", "kind": "approval", "prompt": "Pay?"}]})
    phone = visitor(locale="zh-CN", viewport={"width": 390, "height": 844}).logged_in(invited(role="admin"))
    server, path = Server(phone), f"/v1/runs/{run.id}{failing}"
    if failing:
        server.scripts[path] = lambda it: it.abort()
    phone.go(f"/runs/{run.id}")
    phone.sees("Pay?")
    server.scripts[path] = lambda it: it.abort()
    server.until(lambda: phone.get_by_role("alert").count())
    expect(phone.get_by_role("alert")).to_contain_text(re.compile("此页面可能不是最新状态.*无法连接"))
    phone.picture(f"phone, out of date {failing[1:]}")
    del server.scripts[path]
    expect(phone.get_by_role("alert")).to_have_count(0)
    run.cancel()


def test_a_question_waits_can_be_stopped_and_is_asked_again_after_a_failure(admin, jurat):
    fill(jurat.collection("deals"), {"a.txt": "The rent is due monthly."})
    answers, server, held = "/v1/collections/deals/answers", Server(admin), []
    cut_short = {"content_type": "text/event-stream", "body": 'event: token\ndata: {"text": "Never"}\n\n'}
    server.scripts[answers] = lambda it: it.fulfill(**DOWN)
    admin.go("/ask?in=deals&q=When is the rent due?")
    turns = admin.get_by_role("article")
    expect(turns.first).to_contain_text("The disk is full.")

    server.scripts[answers] = lambda it: it.fulfill(**cut_short)
    admin.press("Ask again")
    expect(turns.nth(1)).to_contain_text("The answer was cut short.")
    expect(turns.nth(1)).not_to_contain_text("Never")

    server.scripts[answers] = held.append
    for count in (1, 2):
        admin.press("Ask again")
        server.until(lambda count=count: len(held) == count)
    server.wait(5)
    expect(turns.nth(2)).to_contain_text("Still waiting for Jurat…")
    held[1].continue_()
    expect(turns.nth(3)).to_contain_text("The rent is due monthly.")
    assert held[0].request.failure is None
    admin.press("Stop")
    expect(turns.nth(2)).to_contain_text("Stopped.")


def test_a_comparison_claims_nothing_while_it_waits_and_is_tried_again_after_a_failure(admin, jurat):
    fill(jurat.collection("archive"), {"other.txt": "Nothing."})
    fill(
        deals := jurat.collection("deals"), {"a.txt": "Rent is due monthly.", "b.txt": "Rent is due weekly."}
    )
    old, new = (it.version_id for it in deals.documents())
    comparisons, server, held, versions = "/v1/comparisons", Server(admin), [], []
    server.scripts |= {comparisons: held.append, f"/v1/versions/{old}": versions.append}
    admin.go(f"/compare?old={old}&new={new}")
    earlier, later = (admin.get_by_role("group", name=it) for it in ("Earlier draft", "Later draft"))
    expect(later.get_by_label("document")).to_have_value(str(new))
    server.until(lambda: held and versions)
    server.wait(5)
    expect(earlier).to_contain_text("Still waiting for Jurat…")
    expect(earlier.get_by_role("combobox")).to_have_count(0)
    versions[0].continue_()
    expect(earlier.get_by_label("document")).to_have_value(str(old))
    admin.sees("Still waiting for Jurat…")
    assert (len(held), server.cancelled) == (1, [])

    held[0].fulfill(**DOWN)
    expect(admin.get_by_role("alert")).to_contain_text(re.compile("could not be loaded.*The disk is full."))
    admin.press("Try again")
    for count in (2, 3, 4):
        server.until(lambda count=count: len(held) == count)
        admin.page.clock.fast_forward("10:00")
    expect(admin.get_by_role("alert")).to_contain_text("Jurat did not answer in time. Try again in a moment.")
    del server.scripts[comparisons]
    admin.press("Try again")
    admin.sees("1 change")
