"""Prometheus metrics. Each process adds its own to one Redis hash, so any gateway can report them all.

A label's values come from a fixed set: never a tenant, a user, a model's name or an address.
"""

import asyncio
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from redis.asyncio import Redis
from redis.exceptions import RedisError

_KEY = "jurat.metrics"
_FLUSH_S = 2
_SECONDS = (0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 120)

_unsent: defaultdict[tuple["Metric", tuple[str, ...], int | None], float] = defaultdict(float)
"""Amounts not yet sent to Redis. A histogram has an entry for each bucket, and its sum under None."""


@dataclass(frozen=True, eq=False)
class Metric:
    name: str
    kind: Literal["counter", "histogram", "gauge"]
    help: str
    labels: tuple[str, ...] = ()
    buckets: tuple[float, ...] = ()

    def add(self, amount: float, *labels: str) -> None:
        _unsent[self, labels, None] += amount
        if self.buckets:
            _unsent[self, labels, bisect_left(self.buckets, amount)] += 1

    def series(self, labels: tuple[str, ...], suffix: str = "", **more: str) -> str:
        named = dict(zip(self.labels, labels, strict=True)) | more
        return self.name + suffix + "{" + ",".join(f'{name}="{it}"' for name, it in named.items()) + "}"

    def shares(
        self, labels: tuple[str, ...], bucket: int | None, amount: float
    ) -> Iterator[tuple[str, float]]:
        if bucket is None:
            yield self.series(labels, "_sum" if self.buckets else ""), amount
            return
        yield self.series(labels, "_count"), amount
        for place, bound in enumerate([*map(str, self.buckets), "+Inf"]):
            yield self.series(labels, "_bucket", le=bound), amount * (place >= bucket)


REQUESTS = Metric("jurat_requests_total", "counter", "HTTP requests.", ("method", "route", "status"))
REQUEST_SECONDS = Metric(
    "jurat_request_seconds",
    "histogram",
    "Until a reply begins, of requests with no wait.",
    ("route",),
    _SECONDS,
)
RUNS_ENDED = Metric("jurat_runs_ended_total", "counter", "Runs that have ended.", ("status",))
MODEL_CALLS = Metric("jurat_model_calls_total", "counter", "Attempts at a model.", ("role", "outcome"))
MODEL_TOKENS = Metric("jurat_model_tokens_total", "counter", "Tokens used.", ("role", "kind"))
FIRST_TOKEN = Metric(
    "jurat_first_token_seconds", "histogram", "Until a model's first chunk.", ("role",), _SECONDS
)
TOKEN_RATE = Metric(
    "jurat_tokens_a_second", "histogram", "A reply's pace.", ("role",), (1, 5, 10, 20, 50, 100, 200, 500)
)
QUEUE_DEPTH = Metric("jurat_queue_depth", "gauge", "What is due and not yet taken.", ("queue",))
QUEUE_AGE = Metric("jurat_queue_age_seconds", "gauge", "How long the oldest has been due.", ("queue",))
JOB_RUNS = Metric("jurat_job_runs_total", "counter", "Attempts at background jobs.", ("kind", "outcome"))
DEAD_JOBS = Metric("jurat_dead_jobs", "gauge", "Background jobs that keep failing.")
UNKNOWN_OUTCOMES = Metric("jurat_unknown_outcomes", "gauge", "Writes in doubt.", ("state",))
OPEN_BREAKERS = Metric("jurat_open_breakers", "gauge", "Models paused after failures.", ("owner",))
UP = Metric("jurat_dependency_up", "gauge", "Whether it answers the gateway.", ("dependency",))
ALL = [it for it in list(globals().values()) if isinstance(it, Metric)]


async def flush_forever(redis: Redis) -> None:
    """Flushes this process's metrics to Redis every few seconds.

    What Redis does not take is dropped. Prometheus reads a counter that falls as one that was reset.
    """
    while True:
        await asyncio.sleep(_FLUSH_S)
        pipeline = redis.pipeline(transaction=True)
        while _unsent:
            (metric, labels, bucket), amount = _unsent.popitem()
            for series, share in metric.shares(labels, bucket, amount):
                pipeline.hincrbyfloat(_KEY, series, share)
        with suppress(RedisError):
            await pipeline.execute()


async def exposition(redis: Redis, gauges: Mapping[str, float]) -> str:
    samples: dict[Any, Any] = dict(gauges)
    with suppress(RedisError):
        samples |= await redis.hgetall(_KEY)
    lines = []
    for metric in ALL:
        names = [metric.name + it for it in (("_bucket", "_count", "_sum") if metric.buckets else ("",))]
        lines += [f"# HELP {metric.name} {metric.help}", f"# TYPE {metric.name} {metric.kind}"]
        lines += sorted(
            f"{series} {it}" for series, it in samples.items() if series.partition("{")[0] in names
        )
    return "\n".join(lines) + "\n"
