"""A query's vector: the weighted sum of its terms' learned vectors."""

import math
import sys
from collections.abc import Iterable, Sequence
from functools import lru_cache

from lexicon.phrasebook import Phrasebook, concept_term
from lexicon.text import fragments, is_cjk
from lexicon.vectors import DIMENSIONS, LENGTH, ZERO, TermVectors, term_share
from ranking.query.model import Sentence
from ranking.weights import Weights

_PRECISION = 2**12  # of a term's weight; the most that a query can sum to stays within 32 bits


def bag_of(sentences: Sequence[Sentence], phrasebook: Phrasebook, weights: Weights) -> dict[str, float]:
    """Each term with its weight. The model is trained on these too."""
    bag: dict[str, float] = {}
    for number, sentence in enumerate(sentences):
        for need in sentence:
            weight = need.weight * (weights.from_keywords if number else 1)
            for term, share in terms_of(need.key, phrasebook):
                if weight * share > bag.get(term, 0.0):
                    bag[term] = weight * share
    return bag


def vector_of(bag: dict[str, float], vectors: TermVectors) -> tuple[float, ...]:
    """Empty if the model knows none of the terms. A row is one long integer, so Python adds it in one step."""
    known = [(row, weight * scale) for term, weight in bag.items() for scale, row in _row(term, vectors)]
    unit = _PRECISION / max([weight for _, weight in known], default=1.0)
    total = count = 0
    for row, weight in known:
        total += row * (times := int(weight * unit))
        count += times
    sums = memoryview(total.to_bytes(4 * DIMENSIONS, sys.byteorder)).cast("I").tolist()
    return normalised(sums, ZERO * count)


def normalised(sums: Sequence[float], zero: float) -> tuple[float, ...]:
    """From a vector around `zero` to one of LENGTH around ZERO, as the index has them."""
    if not (length := math.dist(sums, (zero,) * DIMENSIONS)):
        return ()
    scale = LENGTH / length
    offset = ZERO - zero * scale
    return tuple([each * scale + offset for each in sums])


@lru_cache(maxsize=20_000)
def terms_of(key: str, phrasebook: Phrasebook) -> list[tuple[str, float]]:
    concepts, hints, _, _ = phrasebook.meaning(key)
    words = {*map(str.strip, fragments(key)), *filter(is_cjk, key), *([] if " " in key else [key])}
    return [
        *((concept_term(name), 1.0) for name in concepts),
        *((concept_term(name), 0.3 if concepts else 0.5) for name in hints),
        *((word, term_share(word)) for word in sorted(words)),
    ]


@lru_cache(maxsize=20_000)
def _row(term: str, vectors: TermVectors) -> Iterable[tuple[float, int]]:
    if (number := vectors.numbers.get(term)) is None:
        return ()
    row = str(vectors.rows[number * DIMENSIONS : (number + 1) * DIMENSIONS], "latin-1")
    return [(vectors.scales[number], int.from_bytes(row.encode("utf-32")[4:], sys.byteorder))]  # 32 bits a number
