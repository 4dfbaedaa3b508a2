"""A text's vector is the weighted sum of its terms' learned vectors."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from indexer.analysis.arrays import changes, starts_of
from indexer.analysis.frequencies import USUAL_FIELD_WEIGHTS
from indexer.analysis.matrix import TermMatrix, frequencies
from lexicon.vectors import DIMENSIONS, LENGTH, ZERO, TermVectors, term_share

_BLOCK = 4096  # entries summed at once


def strengths(matrix: TermMatrix) -> NDArray[np.float32]:
    """How much each entry of the matrix adds of its term's vector."""
    usual = frequencies(matrix.codes, USUAL_FIELD_WEIGHTS)
    shares = np.repeat(np.array(list(map(term_share, matrix.terms)), np.float32), np.diff(matrix.starts))
    return shares * 2 * usual / (usual + 1)


def embed(matrix: TermMatrix, vectors: TermVectors) -> NDArray[np.uint8]:
    """A row for each document, of LENGTH around ZERO."""
    table = (np.frombuffer(vectors.rows, np.uint8).reshape(-1, DIMENSIONS) - np.int16(ZERO)).astype(np.int8)
    numbers = np.repeat(
        np.array([vectors.numbers.get(term, -1) for term in matrix.terms], np.int32), np.diff(matrix.starts)
    )
    weights = strengths(matrix)
    weights *= np.asarray(vectors.scales)[numbers]
    entries = np.flatnonzero(numbers >= 0)
    sizes = np.bincount(matrix.documents[entries], minlength=len(matrix.lengths))
    entries |= np.left_shift(matrix.documents[entries], 32, dtype=np.int64)
    entries.sort()
    starts, rows = starts_of(sizes), np.empty((len(sizes), DIMENSIONS), np.uint8)
    for documents in _equal_sized(sizes):
        places = entries[starts[documents, None] + np.arange(sizes[documents[0]])] & 0xFFFF_FFFF
        # In doubles these sums are all but exact, so a row depends neither on its block nor on the machine.
        sums = np.einsum("dt,dtv->dv", weights[places].astype(float), table.take(numbers[places], axis=0).astype(float))
        sums[~sums.any(axis=1)] = 1  # any direction is far from every query, where no direction would be near to all
        sums *= LENGTH / np.linalg.norm(sums, axis=1, keepdims=True)
        rows[documents] = np.clip(np.rint(sums + ZERO), 1, 255)
    return rows


def _equal_sized(sizes: NDArray[np.intp]) -> Iterator[NDArray[np.intp]]:
    """Blocks of documents with the same number of terms."""
    order = np.argsort(sizes)
    for group in np.split(order, np.flatnonzero(changes(sizes[order])))[1:]:
        step = _BLOCK // (sizes[group[0]] + 1) + 1
        yield from (group[start : start + step] for start in range(0, len(group), step))
