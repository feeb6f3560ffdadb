"""Schedules fire once, with the rights of the moment, and say what they missed."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from jurat.assistant import firings, schedules
from jurat.assistant.schedules import NewSchedule
from jurat.infra import jobs
from jurat.infra.pagination import PageRequest
from jurat.runtime import runs
from tests.assistant.sockets import talking, texts
from tests.runtime.graphs import graph, node
from tests.runtime.rig import eventually, rigged
from tests.support.platforms import problem, until
from tests.support.scripted_models import offered

LATER = "2999-01-01T00:00Z"


def make_due(platform, schedule, ago="0 s"):
    platform.sql("UPDATE schedules SET due_at = now() - %s::interval WHERE id = %s", ago, schedule.id)
    hurry(platform, schedule)


def hurry(platform, schedule):
    platform.sql("UPDATE jobs SET due_at = now() WHERE key = %s", str(schedule.id))


def settled(client, schedule):
    return until(lambda: [it for it in client.assistant.firings(schedule.id) if it.outcome != "DUE"])


def test_two_replicas_and_one_due_time_make_one_run(stores):
    async def main():
        async with rigged(stores) as rig:
            owner = await rig.tenant()
            await rig.run_service.save_agent(owner, "echo", graph(node("in", "input")), None)
            soon = datetime.now(UTC) + timedelta(seconds=2)
            async with rig.access.writing(owner) as auth:
                plans = [NewSchedule(name=f"s{n}", agent="echo", at=soon) for n in range(8)]
                made = [await schedules.create(auth, it, None) for it in plans]
            rig.hire(), rig.hire()

            async def all_have_started():
                async with rig.access.reading(owner) as auth:
                    found = [it for each in made for it in (await firings.listed(auth, each.id)).items]
                return [it.outcome for it in found] == ["STARTED"] * 8

            await eventually(all_have_started)
            # As if each worker had died between starting the run and recording it.
            async with rig.access.writing(owner) as auth:
                await auth.tx.run("UPDATE firings SET outcome = 'DUE', run_id = NULL")
                undone = "SELECT schedule_id AS schedule, due_at FROM firings"
                for due in await auth.tx.rows(firings.DueFiring, undone):
                    jobs.enqueue(auth.tx, firings.FIRING_JOB, due.key, payload=due)
            await eventually(all_have_started)
            async with rig.access.reading(owner) as auth:
                started = (await runs.listed(auth, PageRequest(), None, None)).items
            assert sorted(it.reference for it in started) == [f"schedule: s{n}" for n in range(8)]

    asyncio.run(main())


def test_a_result_is_announced_once_also_to_a_user_who_was_away(platform, key, jurat, model):
    model.script = lambda _: "Two leases end soon."
    arguments = ("schedule", "add", "Leases", "Look at the leases", "--at", "2999-01-01 09:00")
    platform.json(*arguments, JURAT_TOKEN=key, TZ="Asia/Shanghai")
    (made,) = jurat.assistant.schedules()
    assert made.due_at == datetime(2999, 1, 1, 1, tzinfo=UTC)
    make_due(platform, made)
    until(lambda: settled(jurat, made)[0].status == "COMPLETED")
    assert "jurat_list_runs" in offered(model.requests[0])
    assert "jurat_create_schedule" not in offered(model.requests[0])
    with talking(jurat) as talk:
        assert texts(talk.until("announcement"), "announcement") == [
            "“Leases” has finished. Two leases end soon."
        ]
        until(
            lambda: platform.sql("SELECT announced FROM firings WHERE schedule_id = %s", made.id) == [(True,)]
        )
    assert next(jurat.assistant.schedules()).due_at is None


def test_times_that_passed_while_it_was_down_are_recorded_and_not_run(platform, jurat):
    hour = (datetime.now(UTC).hour + 12) % 24
    made = jurat.assistant.schedule("Daily", instruction="Look", cron=f"0 {hour} * * *", time_zone="UTC")
    platform.sql("UPDATE schedules SET due_at = due_at - interval '3 days' WHERE id = %s", made.id)
    hurry(platform, made)
    (missed,) = settled(jurat, made)
    assert (missed.outcome, missed.run, missed.due_at) == ("MISSED", None, made.due_at - timedelta(days=3))
    assert "2 after it" in missed.detail and next(jurat.assistant.schedules()).due_at == made.due_at
    assert list(jurat.connection.pages("/v1/runs")) == []


def test_a_time_is_skipped_while_the_previous_run_waits(platform, jurat):
    jurat.agents.save("asks", graph(node("ok", "approval")))
    made = jurat.assistant.schedule("Asks", agent="asks", input="\0", cron="0 0 29 2 *", time_zone="UTC")
    make_due(platform, made)
    settled(jurat, made)
    make_due(platform, made)
    until(lambda: [it.outcome for it in settled(jurat, made)] == ["MISSED", "STARTED"])


def test_each_time_is_authorized_afresh_and_nobody_else_sees_a_schedule(platform, api, jurat, member):
    ann = member("ann")
    made = ann.assistant.schedule("Hers", instruction="Look", at=LATER)
    assert list(jurat.assistant.schedules()) == []
    problem(api.delete(f"/v1/schedules/{made.id}"), 404)
    api.put("/v1/members/ann", json={"role": "viewer"}).raise_for_status()
    make_due(platform, made)
    (refused,) = settled(ann, made)
    assert (refused.outcome, refused.run) == ("REFUSED", None) and "viewer" in refused.detail


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({"cron": "0 9 * * 1"}, "time_zone"),
        ({"cron": "* * * * * *", "time_zone": "UTC"}, "five fields"),
        ({"cron": "0 9 31 2 *", "time_zone": "UTC"}, "cron"),
        ({"at": "2001-01-01T09:00", "time_zone": "UTC"}, "has passed"),
        ({"at": LATER, "agent": "too"}, "either"),
    ],
)
def test_an_unclear_schedule_is_refused(api, plan, cause):
    problem(api.post("/v1/schedules", json={"name": "n", "instruction": "Look"} | plan), 422, cause)
