"""The open indexes of one index process: a working copy of segments, fetched from the blobs on demand."""

import shutil
import tempfile
import threading
import time
import weakref
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, TypeVar

from jurat.infra import disk
from jurat.infra.blobs import BlobDamaged, Blobs
from jurat.infra.ids import GenerationId, SegmentId
from jurat.knowledge.indexing.index import Index
from jurat.knowledge.indexing.segments import Segment
from jurat.knowledge.lifecycle.segment_files import segment_key, unpack
from jurat.knowledge.views import Manifest

MAX_OPEN_GENERATIONS = 64

Opened = TypeVar("Opened")


class _InFolder(Generic[Opened]):
    """An object that keeps its temporary folder alive, so that a running search keeps its files."""

    def __init__(self, root: Path, open_in: Callable[[Path], Opened]) -> None:
        folder = Path(tempfile.mkdtemp(dir=root))
        remove = weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        try:
            with disk.writing_in(folder):
                self.opened = open_in(folder)
        except BaseException:
            remove()
            raise


@dataclass
class _Slot:
    """One generation's cached index. Its own lock lets other collections be searched while it fetches."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    used_at: float = 0.0
    segments: dict[SegmentId, _InFolder[Segment]] = field(default_factory=dict)
    index: _InFolder[Index] | None = None
    damaged: set[SegmentId] = field(default_factory=set)
    """Segments that await replacement, remembered so that each search does not fetch them again."""


class IndexCache:
    def __init__(self, blobs: Blobs, folder: Path) -> None:
        # What an earlier process left here may since have been deleted.
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        self._blobs = blobs
        self._folder = folder
        self._lock = threading.Lock()
        self._slots: OrderedDict[tuple[GenerationId, int], _Slot] = OrderedDict()

    @contextmanager
    def open(self, manifest: Manifest) -> Iterator[Index]:
        with self._lock:
            slot = self._slots.setdefault(key := (manifest.generation_id, manifest.part), _Slot())
            slot.used_at = time.monotonic()
            self._slots.move_to_end(key)
            if len(self._slots) > MAX_OPEN_GENERATIONS:
                self._slots.popitem(last=False)
        with slot.lock:
            if slot.index is None or tuple(slot.segments) != manifest.segments:
                held = {
                    it: slot.segments.get(it) or self._fetch(slot, manifest, it) for it in manifest.segments
                }
                opened = [segment.opened for segment in held.values()]
                slot.index = _InFolder(self._folder, lambda folder: Index(opened, folder))
                slot.segments = held
            index, segments = slot.index, slot.segments
        yield index.opened
        del segments

    def _fetch(self, slot: _Slot, manifest: Manifest, segment: SegmentId) -> _InFolder[Segment]:
        def open_in(folder: Path) -> Segment:
            unpack(self._blobs, manifest.tenant_id, segment, folder)
            return Segment(folder)

        if segment in slot.damaged:
            raise BlobDamaged(segment_key(manifest.tenant_id, segment))
        try:
            return _InFolder(self._folder, open_in)
        except BlobDamaged:
            slot.damaged.add(segment)
            raise

    def close_idle(self, seconds: float) -> None:
        with self._lock:
            for key in [key for key, it in self._slots.items() if it.used_at < time.monotonic() - seconds]:
                del self._slots[key]

    def evict(self, segments: Sequence[SegmentId]) -> None:
        with self._lock:
            slots = list(self._slots.values())
        for slot in slots:
            with slot.lock:
                if not slot.segments.keys().isdisjoint(segments):
                    slot.index = None
                    slot.segments = {it: held for it, held in slot.segments.items() if it not in segments}
