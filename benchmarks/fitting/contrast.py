"""Learning term vectors under which a query lies closer to its own plugin than to others."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import svds

Matrix = NDArray[np.float32]
Bags = Any  # a sparse matrix of texts by terms


class Schedule(NamedTuple):
    epochs: int = 12
    batch: int = 1024
    rate: float = 0.015
    temperature: float = 0.08
    dropout: float = 0.4  # of terms, so that no pair can be learned by its rarest word alone
    seed: int = 0


def initial_vectors(texts: Bags, dimensions: int, seed: int) -> Matrix:
    """Terms that share texts start close together, and rare ones start long."""
    rarity = np.log1p(texts.shape[0] / (1 + np.bincount(texts.indices, minlength=texts.shape[1]))).astype(np.float32)
    weighted = texts @ sparse.diags(rarity)
    weighted = sparse.diags(1 / (1e-6 + np.sqrt(weighted.multiply(weighted).sum(axis=1).A1))) @ weighted
    *_, directions = svds(weighted, k=dimensions, rng=seed)
    return np.asarray(unit(directions.T) * rarity[:, None] / 2, np.float32)


def train(vectors: Matrix, queries: Bags, texts: Bags, answers: NDArray[np.int64], schedule: Schedule) -> Matrix:
    """Query i asks for the text `answers[i]`. The other answers in its batch are its wrong ones."""
    chance, vectors = np.random.default_rng(schedule.seed), vectors.copy()
    squares = np.zeros(len(vectors), np.float32)  # one running mean for a term, so that rare ones move as far
    batches = max(1, len(answers) // schedule.batch)
    for epoch in range(schedule.epochs):
        for step, rows in enumerate(np.array_split(chance.permutation(len(answers)), batches)):
            wanted, places = np.unique(answers[rows], return_inverse=True)
            bags = sparse.vstack([queries[rows], texts[wanted]], format="csr")
            bags.data *= chance.random(bags.nnz) >= schedule.dropout
            bags.eliminate_zeros()
            used, columns = np.unique(bags.indices, return_inverse=True)
            bags = sparse.csr_matrix((bags.data, columns, bags.indptr), (bags.shape[0], len(used)))
            slope = bags.T @ _slope(bags @ vectors[used], places, schedule.temperature)
            squares[used] = 0.95 * squares[used] + 0.05 * np.mean(slope**2, axis=1)
            rate = schedule.rate * (1 - (epoch + step / batches) / schedule.epochs)
            vectors[used] -= slope * (rate / (np.sqrt(squares[used]) + 1e-3))[:, None]
    return vectors


def unit(vectors: Matrix) -> Matrix:
    units: Matrix = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6)
    return units


def _slope(sums: Matrix, answers: NDArray[np.int64], temperature: float) -> Matrix:
    """Of the softmax loss over cosines, by each text's vector. The queries come first."""
    lengths = np.linalg.norm(sums, axis=1, keepdims=True)
    units = unit(sums)
    queries, texts = units[: len(answers)], units[len(answers) :]
    errors = np.exp(queries @ texts.T / np.float32(temperature))
    errors /= errors.sum(axis=1, keepdims=True)
    errors[np.arange(len(answers)), answers] -= 1
    slope = np.vstack([errors @ texts, errors.T @ queries]) / np.float32(temperature)
    along: Matrix = (slope - units * np.sum(slope * units, axis=1, keepdims=True)) / np.maximum(lengths, 0.5)
    return along
