"""Scoring needs over Whoosh's postings.

Python is slow per posting, so whole lists go through `dict`, `zip` and `map`, and loops handle only
the documents that two lists share.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from indexer.storage.index import Index
from indexer.storage.schema import FIELDS, FREQUENCIES, HINTED_CODE
from ranking.query.model import Need

SATURATION = 0.45  # BM25's k1; low, so that covering another need beats repeating a word
_CACHED_SCORES = 1_000_000


class FieldWeights(NamedTuple):
    name: float
    topics: float
    description: float


class Scorer:
    """One index under one set of field weights. It remembers recent needs, which queries share."""

    def __init__(self, index: Index, weights: FieldWeights) -> None:
        self._postings = index.postings
        self._weights = {field: weight for field, weight in zip(FIELDS, weights, strict=True) if weight}
        self._frequencies = {field: [w * each for each in FREQUENCIES] for field, w in self._weights.items()}
        self._saturated = {field: [f / (f + SATURATION) for f in table] for field, table in self._frequencies.items()}
        self._cache: dict[object, dict[int, float]] = {}
        self._cached = 0

    def bm25(self, need: Need) -> dict[int, float]:
        """BM25F of the need's best term in each document. The result is shared: don't change it."""
        key = need.terms, need.weight
        if key not in self._cache:
            if self._cached > _CACHED_SCORES:
                self._cache, self._cached = {}, 0
            best: dict[int, float] = {}
            for term, worth in need.terms:
                scores = self._term_scores(term, worth * need.weight)
                if len(scores) > len(best):
                    best, scores = scores, best
                for document, score in scores.items():
                    if document not in best or score > best[document]:
                        best[document] = score
            self._cache[key] = best
            self._cached += len(best) + 10
        return self._cache[key]

    def flat(self, need: Need) -> dict[int, float]:
        """Each field's weight if it holds the word or a translation of it."""
        terms = [term for term, _ in need.terms if need.main and term in (need.name, need.key.strip())]
        scores: dict[int, float] = {}
        for field, weight in self._weights.items():
            postings = (zip(*self._postings(field, term), strict=True) for term in terms)
            for document in {document for pairs in postings for document, code in pairs if code < HINTED_CODE}:
                scores[document] = scores.get(document, 0.0) + weight
        return scores

    def _term_scores(self, term: str, worth: float) -> dict[int, float]:
        lists = [(field, *postings) for field in self._weights if (postings := self._postings(field, term))[1]]
        if not lists:
            return {}
        *others, (field, documents, codes) = lists
        table = [worth * each for each in self._saturated[field]]
        scores = dict(zip(documents, map(table.__getitem__, codes), strict=True))
        for field, documents, codes in others:
            frequencies = self._frequencies[field]
            for document, code in zip(documents, codes, strict=True):
                frequency = frequencies[code]
                if document in scores:  # fields saturate together, so recover the frequency so far
                    frequency += SATURATION * scores[document] / (worth - scores[document])
                scores[document] = worth * frequency / (frequency + SATURATION)
        return scores


def add_up(needs: Sequence[dict[int, float]], ceilings: Sequence[float], cutoff: float) -> dict[int, float]:
    """The totals that reach `cutoff` times the best one. No score of a need is above its ceiling."""
    order = sorted(range(len(needs)), key=ceilings.__getitem__)
    remaining = list(accumulate(ceilings[place] for place in order))
    totals: dict[int, float] = {}
    best = 0.0
    for place, at_most in zip(reversed(order), reversed(remaining), strict=True):
        scores = needs[place]
        shared = {document: totals[document] + scores[document] for document in totals.keys() & scores.keys()}
        if at_most >= cutoff * best:  # otherwise no document that is new here can reach the cutoff (MaxScore)
            totals.update(scores)
        totals.update(shared)
        best = max(best, max((shared or scores).values(), default=0.0))
    floor = cutoff * max(totals.values(), default=0.0)
    return {document: total for document, total in totals.items() if total >= floor}
