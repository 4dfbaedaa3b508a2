"""A text's vector is the weighted sum of its terms' learned vectors."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from indexer.analysis.frequencies import USUAL_FIELD_WEIGHTS
from indexer.analysis.matrix import TermMatrix, frequencies
from lexicon.vectors import DIMENSIONS, LENGTH, ZERO, TermVectors, term_share


def strengths(matrix: TermMatrix) -> NDArray[np.float32]:
    """How much each entry of the matrix adds of its term's vector."""
    usual = frequencies(matrix.codes, USUAL_FIELD_WEIGHTS)
    shares = np.repeat(np.array(list(map(term_share, matrix.terms)), np.float32), np.diff(matrix.starts))
    return shares * 2 * usual / (usual + 1)


def embed(matrix: TermMatrix, vectors: TermVectors) -> NDArray[np.uint8]:
    """A row for each document, of LENGTH around ZERO."""
    table = (np.frombuffer(vectors.rows, np.uint8).reshape(-1, DIMENSIONS) - np.float32(ZERO)) * np.asarray(
        vectors.scales
    )[:, None]
    numbers = np.repeat([vectors.numbers.get(term, -1) for term in matrix.terms], np.diff(matrix.starts))
    known = np.flatnonzero(numbers >= 0)
    order = known[np.argsort(matrix.documents[known], kind="stable")]
    numbers, weights = numbers[order], strengths(matrix)[order]
    edges: Sequence[int] = np.searchsorted(matrix.documents[order], np.arange(len(matrix.lengths) + 1)).tolist()
    sums = np.zeros((len(matrix.lengths), DIMENSIONS), np.float32)
    for document, (start, end) in enumerate(pairwise(edges)):
        sums[document] = weights[start:end] @ table[numbers[start:end]]
    sums[~sums.any(axis=1)] = 1  # any direction is far from every query, where no direction would be near to all
    sums *= LENGTH / np.linalg.norm(sums, axis=1, keepdims=True)
    return np.clip(np.rint(sums + ZERO), 1, 255).astype(np.uint8)
