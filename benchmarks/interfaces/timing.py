"""Times one call in both tenants, in turns, so that a busy moment slows both alike."""

import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import median
from typing import Any, Literal

from benchmarks.interfaces.bench import Bench
from benchmarks.interfaces.workspaces import Workspace

Figures = dict[str, Any]
Kind = Literal["page", "whole"]
"""A page, a single read or a decision; or all the data, as in an export."""
_FEW_REPEATS = 3


@dataclass(frozen=True)
class Probe:
    call: Callable[[Workspace], object]
    """Does the work. For a page it returns the number of items shown."""
    kind: Kind = "page"
    before: Callable[[Workspace], object] = lambda _: None
    """Runs before each call, and is not timed."""
    most_repeats: int | None = None


def in_turns(calls: Sequence[Callable[[], float]], repeats: int) -> list[float]:
    """Returns the median of each call's figures. The calls take turns, in alternating order."""
    figures: list[list[float]] = [[] for _ in calls]
    for repeat in range(repeats):
        for call, found in [*zip(calls, figures, strict=True)][:: -1 if repeat % 2 else 1]:
            found.append(call())
    return list(map(median, figures))


def milliseconds(call: Callable[[], object]) -> float:
    began = time.perf_counter()
    call()
    return 1000 * (time.perf_counter() - began)


def _timed(probe: Probe, workspace: Workspace) -> float:
    probe.before(workspace)
    return milliseconds(partial(probe.call, workspace))


def _measure(probe: Probe, workspaces: Sequence[Workspace], repeats: int) -> Figures:
    shown = []
    for workspace in workspaces:
        probe.before(workspace)
        shown.append(probe.call(workspace))
    repeats = min(repeats, (probe.most_repeats or repeats) if probe.kind == "page" else _FEW_REPEATS)
    small, large = in_turns([partial(_timed, probe, it) for it in workspaces], repeats)
    is_short = all(isinstance(it, int) for it in shown) and shown[0] != shown[1]
    kind = "short page" if is_short and probe.kind == "page" else probe.kind
    return {"kind": kind, "ms": [round(small, 1), round(large, 1)], "growth": round(large / small, 2)}


def measure_all(bench: Bench, probes: Mapping[str, Probe], repeats: int) -> Figures:
    """Returns each probe's figures. A page that the small tenant cannot fill is a `short page`."""
    figures = {}
    for name, probe in probes.items():
        figures[name] = _measure(probe, bench.workspaces, repeats)
        print(name, figures[name], file=sys.stderr)
    return {"calls": figures}
