"""What a need is worth in a document: roughly for all of them, and exactly for a few."""

import math
from collections.abc import Callable
from functools import lru_cache
from itertools import compress

from pyroaring import BitMap

from indexer.analysis.frequencies import USUAL_FIELD_WEIGHTS, FieldWeights, frequency, named_in
from indexer.storage.index import Index
from indexer.storage.schema import TIER_FLOORS
from ranking.query.model import Need

_TIER_FREQUENCIES = (0.25, 0.7, 1.8)  # typical of each tier: a hint, a mention, and the name too
_STEPS = 2.8  # in the most that a need can earn, before rounding to a power of two


class Scorer:
    """One index under one set of field weights."""

    def __init__(self, index: Index, fields: FieldWeights, saturation: float) -> None:
        self._postings, self._fields = index.postings, fields
        self._frequency = _Table(lambda code: frequency(code, fields))
        self._impact = _Table(lambda code: (each := frequency(code, fields)) / (each + saturation))
        self._tier_impacts = [each / (each + saturation) for each in _TIER_FREQUENCIES]
        self._tiers = lru_cache(maxsize=2000)(self._find_tiers)

    def rough(self, needs: tuple[Need, ...]) -> tuple[list[tuple[int, BitMap]], BitMap]:
        """Bitmaps for `shortlist.add_up`, and the documents that match at all."""
        low, middle, high = self._tier_impacts
        tops = [need.ceiling * high for need in needs]
        finest = max(tops) / 2  # a minor need gets fewer steps, since finer ones would decide nothing
        steps, matching = [], []
        for need, top in zip(needs, tops, strict=True):
            terms = [(worth * need.weight, self._tiers(term)) for term, worth in need.terms]
            matching += [tiers[0] for _, tiers in terms]
            if not top:
                continue
            power = round(math.log2(max(top, finest) / _STEPS))
            size = 2.0**power
            for step in range(round(top / size)):
                floor, reached = (step + 0.5) * size, None
                for worth, (every, solid, strong) in terms:
                    if worth * high >= floor:
                        tier = every if worth * low >= floor else solid if worth * middle >= floor else strong
                        reached = reached | tier if reached else tier
                if reached:
                    steps.append((power, reached))
        return steps, BitMap.union(BitMap(), *matching)

    def bm25(self, need: Need, among: BitMap) -> dict[int, float]:
        """BM25F of the need's best term in each document."""
        best: dict[int, float] = {}
        impact = self._impact
        for term, worth in need.terms:
            _, codes, documents, _, _ = self._postings(term)
            rank, worth = documents.rank, worth * need.weight
            for document in documents & among:
                if (score := worth * impact[codes[rank(document) - 1]]) > best.get(document, 0.0):
                    best[document] = score
        return best

    def flat(self, need: Need) -> dict[int, float]:
        """Each field's weight if it holds the word or a translation of it."""
        terms = [term for term, _ in need.terms if need.main and term in (need.name, need.key.strip())]
        scores: dict[int, float] = {}
        for field, weight in enumerate(self._fields):
            pairs = (zip(postings.documents, postings.codes, strict=True) for postings in map(self._postings, terms))
            for document in {document for each in pairs for document, code in each if weight and named_in(code)[field]}:
                scores[document] = scores.get(document, 0.0) + weight
        return scores

    def _find_tiers(self, term: str) -> tuple[BitMap, ...]:
        postings = self._postings(term)
        if self._fields == USUAL_FIELD_WEIGHTS:
            return postings.documents, postings.solid, postings.strong
        frequencies = list(map(self._frequency.__getitem__, postings.codes))
        return tuple(
            BitMap(compress(postings.documents, map(floor.__lt__, frequencies))) for floor in (0.0, *TIER_FLOORS)
        )


class _Table(dict[int, float]):
    """A function's values, worked out as they are asked for. Several times faster to read than `lru_cache`."""

    def __init__(self, function: Callable[[int], float]) -> None:
        self._function = function

    def __missing__(self, code: int) -> float:
        self[code] = self._function(code)
        return self[code]
