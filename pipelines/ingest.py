"""Parse, chunk, build the graph and embed, as one Ray Data job for each claimed batch of documents.

The stages run as tasks, not in an actor pool: Ray keeps idle task workers, and with them the loaded models,
so a job of one small file starts in a fraction of a second.
"""

import asyncio
import os
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TYPE_CHECKING, Any

import ray
from pydantic import TypeAdapter
from ray.exceptions import RayError, RayTaskError

from jurat.infra import disk
from jurat.infra.connections import blobs_of
from jurat.infra.errors import Unavailable
from jurat.infra.ids import SegmentId, TenantId, VersionId
from jurat.infra.settings import Settings, load_settings
from jurat.knowledge.lifecycle import segment_files
from jurat.knowledge.lifecycle.pipeline import PreparationTask
from jurat.knowledge.lifecycle.preparations import Outcome
from pipelines.datasets import dataset_of
from pipelines.placement import CPU_NODES

if TYPE_CHECKING:
    import pyarrow

    from jurat.knowledge.lifecycle.stages import Stages

# A block is a few seconds of work: that is how long another tenant's file waits for a processor.
BLOCK_BYTES = 256 * 1024
BLOCK_DOCUMENTS = 64
# Each group of outcomes becomes a segment, so they are gathered for this long.
GATHER_S = 3.0
# A segment of more chunks is built by a task, since it takes much memory and time.
_SEALED_IN_PLACE = 3000

# Ray would end a GPU's worker after each task, and its model with it.
_PLACES: dict[bool, dict[str, Any]] = {
    False: {"batch_size": None, "label_selector": CPU_NODES},
    True: {"batch_size": BLOCK_DOCUMENTS, "num_gpus": 0.5, "num_cpus": 0, "max_calls": 0},
}
_OUTCOME: TypeAdapter[Outcome] = TypeAdapter(Outcome)


def blocks_of(tasks: Sequence[PreparationTask], processors: int) -> list[list[PreparationTask]]:
    """Groups files into ever smaller blocks, the largest files first, so the processors finish together."""
    left = sum(task.size for task in tasks)
    blocks: list[list[PreparationTask]] = []
    room = 0.0
    for task in sorted(tasks, key=lambda task: -task.size):
        if not blocks or task.size > room or len(blocks[-1]) == BLOCK_DOCUMENTS:
            blocks.append([])
            room = min(BLOCK_BYTES, max(left / (2 * processors), BLOCK_BYTES / 32))
        blocks[-1].append(task)
        room -= task.size
        left -= task.size
    return blocks


@cache
def _stages(on_gpu: bool) -> "Stages":
    from jurat.knowledge.lifecycle.stages import Stages
    from jurat.models.gpu import GpuEncoders

    os.nice(5)  # Questions and uploads go first.
    return Stages(load_settings(), GpuEncoders) if on_gpu else Stages(load_settings())


def _stage(name: str, on_gpu: bool) -> Callable[["pyarrow.Table"], "pyarrow.Table"]:
    def apply(block: "pyarrow.Table") -> "pyarrow.Table":
        stages, rows = _stages(on_gpu), block.to_pylist()
        for row in rows:
            if not row["outcome"]:
                staged = stages.run(
                    getattr(type(stages), name),
                    PreparationTask.model_validate_json(row["task"]),
                    row["output"],
                )
                row.update(
                    output=staged.output, outcome=staged.outcome.model_dump_json() if staged.outcome else ""
                )
        return block.from_pylist(rows, schema=block.schema)

    apply.__name__ = name
    return apply


def _run(
    tasks: Sequence[PreparationTask], embeds_on_gpu: bool, deliver: Callable[[list[Outcome]], object]
) -> None:
    blocks = blocks_of(tasks, max(1, int(ray.cluster_resources().get("CPU", 1))))
    dataset = dataset_of(
        [
            [{"task": task.model_dump_json(), "output": b"", "outcome": ""} for task in block]
            for block in blocks
        ]
    )
    for name in ("parse", "analyse", "embed"):
        on_gpu = embeds_on_gpu and name == "embed"
        # The backlog is the one retry layer.
        dataset = dataset.map_batches(
            _stage(name, on_gpu), batch_format="pyarrow", max_retries=0, **_PLACES[on_gpu]
        )
    dataset.set_name("ingest")
    for bundle in dataset.iter_internal_ref_bundles():
        for block in ray.get(list(bundle.block_refs)):
            deliver([_OUTCOME.validate_json(outcome) for outcome in block["outcome"].to_pylist()])


def _seal(tenant: TenantId, digest: str, versions: Sequence[VersionId]) -> SegmentId:
    settings = load_settings()
    return segment_files.seal(blobs_of(settings), settings.scratch, tenant, digest, versions)


class RayPipeline:
    def __init__(self, settings: Settings) -> None:
        self._blobs = blobs_of(settings)
        self._scratch = settings.scratch
        self._scratch.mkdir(parents=True, exist_ok=True)
        self._embeds_on_gpu = settings.embed_on_gpu
        self._drivers = ThreadPoolExecutor(16, thread_name_prefix="ingest")

    async def prepare(self, tasks: Sequence[PreparationTask]) -> AsyncIterator[list[Outcome]]:
        # A task that died for want of room would count against its files.
        disk.check_room(self._scratch)
        loop = asyncio.get_running_loop()
        arrived: list[Outcome] = []
        running = loop.run_in_executor(
            self._drivers,
            _run,
            tasks,
            self._embeds_on_gpu,
            lambda outcomes: loop.call_soon_threadsafe(arrived.extend, outcomes),
        )
        while not running.done() or arrived:
            await asyncio.wait([running], timeout=GATHER_S)
            if arrived:
                ready, arrived[:] = arrived[:], []
                yield ready
        await running

    async def seal(
        self, tenant: TenantId, digest: str, versions: Sequence[VersionId], chunks: int
    ) -> SegmentId:
        if chunks <= _SEALED_IN_PLACE:
            return await asyncio.to_thread(
                segment_files.seal, self._blobs, self._scratch, tenant, digest, versions
            )
        try:
            # A worker of its own, whose memory goes back to the system afterwards.
            remote_seal = ray.remote(num_cpus=0, max_calls=1, max_retries=0, label_selector=CPU_NODES)(_seal)
            segment: SegmentId = await remote_seal.remote(tenant, digest, list(versions))
        except RayError as error:
            if isinstance(error, RayTaskError) and isinstance(error.cause, Unavailable):
                raise error.cause from None
            raise Unavailable(f"A segment could not be built ({type(error).__name__}).") from error
        return segment
