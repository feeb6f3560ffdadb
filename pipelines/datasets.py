"""Ray Data, set up for many short jobs. It is slow to import, so it loads on first use."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ray.data import Dataset


def dataset_of(blocks: Sequence[list[dict[str, Any]]]) -> "Dataset":
    """Each list of rows is one block, and so one task."""
    import pyarrow
    import ray.data

    context = ray.data.DataContext.get_current()
    context.enable_progress_bars = False
    context.print_on_execution_start = False
    context.enable_auto_log_stats = False
    return ray.data.from_arrow([pyarrow.Table.from_pylist(rows) for rows in blocks])
