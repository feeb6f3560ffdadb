"""Analysis and learning as Ray tasks. Idle task workers keep their models for the next."""

import os
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import ray

from jurat.capabilities.compute_tasks import ComputeContext
from jurat.infra.connections import blobs_of
from jurat.infra.settings import load_settings
from pipelines.placement import CPU_NODES

Done = TypeVar("Done")


@cache
def _context() -> ComputeContext:
    from jurat.models.encoders import Encoders

    os.nice(5)  # Questions and uploads go first.
    settings = load_settings()
    return ComputeContext(blobs_of(settings), Encoders(settings.model_cache, threads=1))


def _analyse(job: Callable[[ComputeContext], Done]) -> Done:
    return job(_context())


# Whoever asks is the one retry layer.
analyse: Any = ray.remote(num_cpus=1, max_retries=0, label_selector=CPU_NODES)(_analyse)
