"""A view over one collection's segments. Making one copies no data and reads no document list."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import NewType

import tantivy

from jurat.knowledge.indexing.chunks import Chunk
from jurat.knowledge.indexing.postings import Field, join
from jurat.knowledge.indexing.prepared import in_context
from jurat.knowledge.indexing.segments import Segment, SegmentEntry

ChunkId = NewType("ChunkId", int)
"""A chunk's position in one `Index`. It means nothing in another, and is never a citation."""


class Index:
    """Searches several segments as one. Thread-safe. A version occurs in only one of the segments."""

    def __init__(self, segments: Sequence[Segment], workdir: Path) -> None:
        self.segments = tuple(segment for segment in segments if segment.chunk_count)
        *self._bases, self.chunk_count = accumulate((part.chunk_count for part in self.segments), initial=0)
        self._base_of = {segment.tag: base for segment, base in zip(self.segments, self._bases, strict=True)}
        self._searcher = join([segment.postings for segment in self.segments], workdir)

    def chunk_id(self, segment: Segment, row: int) -> ChunkId:
        return ChunkId(self._base_of[segment.tag] + row)

    def chunk(self, chunk_id: ChunkId) -> Chunk:
        segment, row = self._find(chunk_id)
        return segment.chunk(row)

    def entry(self, chunk_id: ChunkId) -> SegmentEntry:
        segment, row = self._find(chunk_id)
        return segment.entry_at(row)

    def passage(self, chunk_id: ChunkId) -> str:
        """Returns the chunk's text with its title and headings, as models read it."""
        chunk, entry = self.chunk(chunk_id), self.entry(chunk_id)
        return in_context(chunk.terms, chunk, entry.title, entry.length)

    def siblings(self, chunk_id: ChunkId) -> range:
        """Returns the ids of all the chunks of the same document, in reading order."""
        segment, row = self._find(chunk_id)
        entry = segment.entry_at(row)
        first = self.chunk_id(segment, entry.first_row)
        return range(first, first + entry.chunk_count)

    def top(self, query: tantivy.Query, limit: int) -> dict[ChunkId, float]:
        hits = self._searcher.search(query, limit, count=False).hits
        addresses = [address for _, address in hits]
        tags = self._searcher.fast_field_values(Field.SEGMENT, addresses)
        rows = self._searcher.fast_field_values(Field.ROW, addresses)
        return {
            ChunkId(self._base_of[int(tag or 0)] + int(row or 0)): score
            for (score, _), tag, row in zip(hits, tags, rows, strict=True)
        }

    def count(self, query: tantivy.Query) -> int:
        count: int = self._searcher.search(query, 1, count=True).count  # type: ignore[attr-defined]
        return count

    def frequency(self, field: Field, term: str) -> int:
        return self._searcher.doc_freq(field, term)

    def _find(self, chunk_id: ChunkId) -> tuple[Segment, int]:
        at = bisect_right(self._bases, chunk_id) - 1
        return self.segments[at], chunk_id - self._bases[at]
