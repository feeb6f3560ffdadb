"""The seeded order of writes and faults, the same for Jurat and for its peer."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from jurat.infra.commit_points import Point
from tests.support.faults.remote import ALLOWED, BARRED, Write

POSTGRES, GATEWAY = "postgres", "#gateway#"
HANG_UPS, DAMAGE, FULL_DISK = NO_KILLS = "hang-ups", "damage", "full disk"
_VICTIMS = {
    "effect-executor-0": 6,
    "run-worker-0": 4,
    "security-authority-0": 4,
    POSTGRES: 3,
    GATEWAY: 2,
    "ticker": 1,
}


@dataclass(frozen=True)
class Round:
    writes: Sequence[Write]
    after_s: float
    victim: str | None
    """A process, or one of `NO_KILLS`. None is the process that reaches the point."""
    point: Point | None = None


def schedule(
    seed: int,
    writes: int,
    random_kills: int,
    points: Sequence[Point],
    *,
    twice: bool,
    others: Mapping[str, int] = {},
) -> list[Round]:
    """With `twice`, PostgreSQL too is killed at each point, under the process that has reached it.

    `others` gives the number of each fault that kills nothing.
    """
    chance = random.Random(seed)
    kills: list[tuple[str | None, Point | None]] = [
        (victim, point) for point in points for victim in (None, POSTGRES)[: 1 + twice]
    ]
    kills += [(it, None) for it in chance.choices(list(_VICTIMS), list(_VICTIMS.values()), k=random_kills)]
    kills += [(fault, None) for fault, count in others.items() for _ in range(count)]
    chance.shuffle(kills)
    share, made = -(-writes // len(kills)), 0
    rounds = []
    for place, (victim, point) in enumerate(kills):
        kinds = [ALLOWED[(place * share + at) % len(ALLOWED)] for at in range(share)] + [
            BARRED[place % len(BARRED)]
        ]
        chance.shuffle(kinds)
        batch = [Write(made + at, kind) for at, kind in enumerate(kinds)]
        made += len(batch)
        rounds.append(Round(batch, chance.uniform(0.02, 0.6), victim, point))
    return rounds
