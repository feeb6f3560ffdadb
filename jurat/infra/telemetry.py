"""Turns on a process's logs, traces and metrics."""

import asyncio

from jurat.infra import logs, metrics, traces
from jurat.infra.connections import redis_url_of
from jurat.infra.settings import Settings
from jurat.infra.signals import connect_redis


def begin(settings: Settings, service: str) -> asyncio.Task[None]:
    """Starts logging, tracing and metrics. Returns the metrics task, which the caller must keep."""
    logs.as_json(service)
    if settings.otlp_url:
        traces.export_to(settings.otlp_url, service, settings.trace_share)
    return asyncio.create_task(metrics.flush_forever(connect_redis(redis_url_of(settings))))
