"""Work that mostly waits on the network, spread over the cluster's nodes by Ray Data."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

import ray

from pipelines.datasets import dataset_of
from pipelines.placement import CPU_NODES

if TYPE_CHECKING:
    import pyarrow

_ROWS_A_TASK = 64
_TASKS_A_NODE = 2


def spread(name: str, work: Callable[[list[str]], list[str]], rows: Sequence[str]) -> Iterator[str]:
    """Applies `work` to the rows across the cluster, and yields one result for each, in any order."""
    if not rows:
        return

    def apply(block: "pyarrow.Table") -> "pyarrow.Table":
        return block.from_pydict({"row": work(block["row"].to_pylist())})

    apply.__name__ = name
    blocks = [
        [{"row": row} for row in rows[at : at + _ROWS_A_TASK]] for at in range(0, len(rows), _ROWS_A_TASK)
    ]
    dataset = dataset_of(blocks).map_batches(
        apply,
        batch_size=None,
        batch_format="pyarrow",
        # The processors are left to the pipeline that reads what these tasks upload.
        num_cpus=0,
        compute=ray.data.TaskPoolStrategy(size=_TASKS_A_NODE * len(ray.nodes())),
        max_retries=0,
        label_selector=CPU_NODES,
    )
    dataset.set_name(name)
    for result in dataset.iter_rows():
        yield result["row"]
