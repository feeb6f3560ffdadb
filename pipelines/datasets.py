"""Ray Data, set up for many short jobs. It is slow to import, so it loads on first use."""

import logging
from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ray.data import Dataset


def _ignore(*_: object, **__: object) -> None:
    pass


class _NullGauge:
    """A stand-in for a gauge that records nothing."""

    __init__ = _ignore

    def __getattr__(self, name: str) -> Callable[..., None]:
        return _ignore


@cache
def _keep_nothing_for_each_job() -> None:
    """Stops Ray Data keeping each job's metrics for ever, and a log file that every worker holds open."""
    from ray.data._internal.cluster_autoscaler import resource_utilization_gauge
    from ray.data._internal.execution import streaming_executor
    from ray.data._internal.execution.callbacks import resource_allocator_prometheus_callback
    from ray.data._internal.stats import _StatsManager

    for owner, name, stand_in in (
        (_StatsManager, "register_dataset_to_stats_actor", _ignore),
        (_StatsManager, "update_execution_metrics", _ignore),
        (_StatsManager, "update_iteration_metrics", _ignore),
        (streaming_executor, "register_dataset_logger", _ignore),
        (streaming_executor, "Gauge", _NullGauge),
        (resource_utilization_gauge, "Gauge", _NullGauge),
        (resource_allocator_prometheus_callback, "Gauge", _NullGauge),
    ):
        assert hasattr(owner, name), f"Ray no longer has {name}"
        setattr(owner, name, stand_in)
    logging.getLogger("ray.data").setLevel(logging.WARNING)


def dataset_of(blocks: Sequence[list[dict[str, Any]]]) -> "Dataset":
    """Returns a dataset in which each list of rows is one block, and so one task."""
    import pyarrow
    import ray.data

    _keep_nothing_for_each_job()
    context = ray.data.DataContext.get_current()
    context.enable_progress_bars = False
    context.print_on_execution_start = False
    context.enable_auto_log_stats = False
    return ray.data.from_arrow([pyarrow.Table.from_pylist(rows) for rows in blocks])
