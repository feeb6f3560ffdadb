"""One segment's vectors in one language: all of them for exact search and, if many, inverted lists too."""

import math
from pathlib import Path
from typing import Any

import faiss
import numpy as np
from numpy.typing import NDArray

from jurat.knowledge.indexing.terms import Language

LISTS_FROM = 10_000
_BLOCK = 8192


class VectorWriter:
    def __init__(self, width: int) -> None:
        self._flat = faiss.IndexScalarQuantizer(
            width, faiss.ScalarQuantizer.QT_fp16, faiss.METRIC_INNER_PRODUCT
        )
        self._rows: list[int] = []

    def add(self, rows: list[int], vectors: NDArray[np.float16]) -> None:
        self._flat.add_sa_codes(np.ascontiguousarray(vectors).view(np.uint8))
        self._rows += rows

    def write(self, folder: Path, language: Language) -> None:
        np.save(folder / f"{language}.rows.npy", np.array(self._rows, dtype=np.int32))
        faiss.write_index(self._flat, str(folder / f"{language}.flat.faiss"))
        if len(self._rows) >= LISTS_FROM:
            faiss.write_index(self._lists(), str(folder / f"{language}.lists.faiss"))

    def _lists(self) -> Any:
        count, width = self._flat.ntotal, self._flat.d
        list_count = min(4 * math.isqrt(count), count // 40)
        lists: Any = faiss.index_factory(width, f"IVF{list_count},SQ8", faiss.METRIC_INNER_PRODUCT)
        lists.by_residual = False
        lists.cp.niter = 6
        lists.cp.min_points_per_centroid = 1
        sample = np.random.default_rng(0).choice(count, list_count * 24, replace=False)
        lists.train(self._flat.reconstruct_batch(sample))
        for start in range(0, count, _BLOCK):
            lists.add(self._flat.reconstruct_n(start, min(_BLOCK, count - start)))
        return lists


class Vectors:
    def __init__(self, folder: Path, language: Language) -> None:
        self._rows: NDArray[np.int32] = np.load(folder / f"{language}.rows.npy")
        self._flat = faiss.read_index(str(folder / f"{language}.flat.faiss"), faiss.IO_FLAG_MMAP_IFC)
        lists = folder / f"{language}.lists.faiss"
        self._lists: Any = faiss.read_index(str(lists), faiss.IO_FLAG_MMAP_IFC) if lists.exists() else None

    def among(self, visible: NDArray[np.bool_] | None) -> NDArray[np.bool_] | None:
        """Converts a mask over the segment's chunks to a mask over these vectors."""
        return visible if visible is None or len(visible) == len(self) else visible[self._rows]

    def __len__(self) -> int:
        return len(self._rows)

    def nearest(
        self, vector: NDArray[np.float32], limit: int, allowed: NDArray[np.bool_] | None, share: float
    ) -> list[tuple[int, float]]:
        """Returns the nearest chunks' rows and cosines. A `share` below 1 probes that share of the lists."""
        bits = None if allowed is None else np.packbits(allowed, bitorder="little")
        selector = None if bits is None else faiss.IDSelectorBitmap(len(bits), faiss.swig_ptr(bits))
        options: Any
        if self._lists is None or share >= 1:
            index, options = self._flat, faiss.SearchParameters()
        else:
            index, options = self._lists, faiss.SearchParametersIVF()
            options.nprobe = math.ceil(self._lists.nlist * share)
        options.sel = selector
        _, found = index.search(vector[None], limit, params=options)
        ids = found[0][found[0] >= 0]
        # The lists hold bytes, which are too coarse to order near neighbours.
        cosines = self._flat.reconstruct_batch(ids) @ vector
        return list(zip(self._rows[ids].tolist(), cosines.tolist(), strict=True))
