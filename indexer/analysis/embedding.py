"""A text's vector is the weighted sum of its terms' learned vectors."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from indexer.analysis.arrays import LOW, Lists, changes, paired, spans
from indexer.analysis.frequencies import USUAL_FIELD_WEIGHTS
from indexer.analysis.matrix import TermMatrix, frequencies
from lexicon.vectors import DIMENSIONS, LENGTH, ZERO, TermVectors, term_share

_BLOCK = 4096  # entries summed at once


def strengths(matrix: TermMatrix) -> NDArray[np.float32]:
    """How much each entry of the matrix adds of its term's vector."""
    return _strengths(matrix.codes, np.repeat(_shares(matrix), np.diff(matrix.starts)))


def embed(matrix: TermMatrix, vectors: TermVectors) -> NDArray[np.uint8]:
    """A row for each document, of LENGTH around ZERO."""
    table = (np.frombuffer(vectors.rows, np.uint8).reshape(-1, DIMENSIONS) - np.int16(ZERO)).astype(np.int8)
    numbers = np.array([vectors.numbers.get(term, -1) for term in matrix.terms], np.intp)
    shares = _shares(matrix) * np.asarray(vectors.scales)[numbers] * (numbers >= 0)
    term_of_entry = np.repeat(np.arange(len(numbers), dtype=np.int32), np.diff(matrix.starts))
    starts, entries = _by_document(matrix)
    sizes, rows = np.diff(starts), np.empty((len(matrix.lengths), DIMENSIONS), np.uint8)
    for documents in _equal_sized(sizes):
        places = entries[starts[documents, None] + np.arange(sizes[documents[0]])]
        terms = term_of_entry[places]
        weights = _strengths(matrix.codes[places], shares[terms])
        # In doubles these sums are all but exact, so a row depends neither on its block nor on the machine.
        sums = np.einsum("dt,dtv->dv", weights.astype(float), table.take(numbers[terms], axis=0).astype(float))
        sums[~sums.any(axis=1)] = 1  # any direction is far from every query, where no direction would be near to all
        sums *= LENGTH / np.linalg.norm(sums, axis=1, keepdims=True)
        rows[documents] = np.clip(np.rint(sums + ZERO), 1, 255)
    return rows


def _shares(matrix: TermMatrix) -> NDArray[np.float32]:
    return np.array(list(map(term_share, matrix.terms)), np.float32)


def _strengths(codes: NDArray[np.uint32], shares: NDArray[np.float32]) -> NDArray[np.float32]:
    usual = frequencies(codes, USUAL_FIELD_WEIGHTS)
    return shares * 2 * usual / (usual + 1)


def _by_document(matrix: TermMatrix) -> Lists:
    """The places of each document's entries."""
    keys = np.arange(len(matrix.documents), dtype=np.int64)
    for span in spans(len(keys)):
        keys[span] = paired(matrix.documents[span], keys[span])
    keys.sort()
    starts = np.searchsorted(keys, paired(np.arange(len(matrix.lengths) + 1), 0))
    keys &= LOW
    return Lists(starts, keys)


def _equal_sized(sizes: NDArray[np.intp]) -> Iterator[NDArray[np.intp]]:
    """Blocks of documents with the same number of terms."""
    order = np.argsort(sizes)
    for group in np.split(order, np.flatnonzero(changes(sizes[order])))[1:]:
        step = _BLOCK // (sizes[group[0]] + 1) + 1
        yield from (group[start : start + step] for start in range(0, len(group), step))
