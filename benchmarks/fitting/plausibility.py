"""Learning which words mark a request that no software could serve."""

from collections import Counter
from collections.abc import Sequence

import marisa_trie
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks.fitting.vectors import sparse_bags
from indexer.storage.index import Index
from lexicon.requests import without_request
from lexicon.vectors import DIMENSIONS, ZERO, TermVectors
from ranking.plausibility import RECORD, key_weights
from ranking.query.needs import NeedReader
from ranking.query.vector import terms_of
from ranking.weights import Weights

_SHRINKAGE = 0.1
_NEGLIGIBLE = 0.02


def learn_plausibility(possible: Sequence[str], impossible: Sequence[str], index: Index, vectors: TermVectors) -> bytes:
    """A logistic model. A term's number is its own plus one from its vector, which carries over to its synonyms."""
    reader, bags = NeedReader(index, Weights()), []
    for text in [*possible, *impossible]:
        bag = Counter[str]()
        for key, weight in key_weights([reader.sentence(without_request(text))]).items():
            bag.update({term: weight * share for term, share in terms_of(key, index.phrasebook)})
        bags.append(bag)
    terms = sorted({*vectors.numbers, *(term for bag in bags[len(possible) :] for term in bag)})
    requests = sparse_bags(bags, {term: number for number, term in enumerate(terms)})
    rows = np.frombuffer(vectors.rows, np.uint8).reshape(-1, DIMENSIONS) - float(ZERO)
    rows = np.vstack([rows / (1e-6 + np.linalg.norm(rows, axis=1, keepdims=True)), np.zeros(DIMENSIONS)])
    directions = rows[[vectors.numbers.get(term, -1) for term in terms]]
    truths = np.arange(len(bags)) < len(possible)
    importance = np.where(truths, len(impossible) / len(possible), 1.0)

    def per_term(weights: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.asarray(weights[DIMENSIONS:] + directions @ weights[:DIMENSIONS])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = requests @ per_term(weights)
        slope = requests.T @ (importance * (expit(odds) - truths))
        cost = importance @ (np.logaddexp(0, odds) - truths * odds) + _SHRINKAGE * weights @ weights / 2
        return cost, np.r_[slope @ directions, slope] + _SHRINKAGE * weights

    values = per_term(minimize(loss, np.zeros(DIMENSIONS + len(terms)), jac=True, method="L-BFGS-B").x).round(1)
    records = [(term, (value,)) for term, value in zip(terms, values, strict=True) if abs(value) > _NEGLIGIBLE]
    return bytes(marisa_trie.RecordTrie(RECORD, records).tobytes())
