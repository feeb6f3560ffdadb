import asyncio

import pytest

from jurat.infra.commit_points import Point
from tests.support.faults.schedule import DAMAGE, HANG_UPS, schedule
from tests.support.faults.trial import try_jurat
from tests.support.platforms import until


@pytest.mark.ray
def test_faults_duplicate_no_write_lose_none_and_let_none_slip_past(platform, commit_points):
    points = [Point.ACTION_PREPARED, Point.DECISION_RECORDED, Point.ATTEMPT_COMMITTED, Point.REQUEST_SENT]
    rounds = schedule(
        seed=5, writes=60, random_kills=2, points=points, twice=False, others={HANG_UPS: 1, DAMAGE: 3}
    )
    counts = asyncio.run(try_jurat(platform.data, commit_points, rounds, seed=5, stuck_after_s=300))
    until(platform.is_ready)
    assert counts["faults"] == 10 and counts["lookups"] > 10 and counts["barred_writes"] == 10
    assert (counts["duplicated"], counts["lost"], counts["unauthorized"]) == (0, 0, 0)
    assert (counts["stuck"], counts["served_damaged"]) == (0, 0)
