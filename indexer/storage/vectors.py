"""Each plugin's vector, and for each direction of each axis the plugins that lean that way."""

import struct
from array import array
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate
from math import dist
from pathlib import Path

from pyroaring import BitMap
lazy import numpy as np
lazy from numpy.typing import NDArray

from indexer.storage.postings import bitmap_of, map_file
from lexicon.vectors import DIMENSIONS, LENGTH, ZERO

_FILE = "vectors.bin"
_ROW = struct.Struct(f"{DIMENSIONS}B")
_EDGES = 2 * DIMENSIONS + 1


class PluginVectors:
    def __init__(self, folder: Path) -> None:
        self._data = map_file(folder / _FILE)
        self._edges = memoryview(self._data[-8 * _EDGES :]).cast("Q")
        self.leaning = cache(self._read_leaning)

    def of(self, document: int) -> bytes:
        return self._data[document * DIMENSIONS : (document + 1) * DIMENSIONS]

    def rows(self, count: int) -> bytes:
        return self._data[: count * DIMENSIONS]

    def cosines(self, vector: Sequence[float], documents: Iterable[int]) -> dict[int, float]:
        """With a vector of LENGTH around ZERO. `dist` loops in C, and cancels ZERO."""
        data, scale, row_at = self._data, 0.5 / LENGTH**2, _ROW.unpack_from
        return {document: 1 - scale * dist(vector, row_at(data, document * DIMENSIONS)) ** 2 for document in documents}

    def _read_leaning(self, axis: int, upward: bool) -> BitMap:
        place = 2 * axis + upward
        return BitMap.deserialize(self._data[self._edges[place] : self._edges[place + 1]])


def write_vectors(rows: NDArray[np.uint8], folder: Path) -> None:
    leanings = [
        bitmap_of(leans.nonzero()[0].astype("uint32").tobytes()).serialize()
        for axis in rows.T.copy()
        for leans in (axis < ZERO, axis >= ZERO)
    ]
    with (folder / _FILE).open("wb") as file:
        file.writelines([rows.data, *leanings, array("Q", accumulate(map(len, leanings), initial=rows.size))])
