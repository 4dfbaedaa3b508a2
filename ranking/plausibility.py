"""Whether a request is the kind that software could serve, by a learned number for each of its terms."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import marisa_trie

from lexicon.phrasebook import Phrasebook
from ranking.query.model import Sentence
from ranking.query.vector import terms_of

FILE = Path(__file__).with_name("plausibility.trie")  # `python -m benchmarks fit` makes it
RECORD = "<e"


def key_weights(sentences: Sequence[Sentence]) -> dict[str, float]:
    """Scaled so that a long request is not surer for its length alone."""
    weights = {need.key: need.weight for sentence in sentences for need in sentence}
    scale = 1 / math.sqrt(1 + sum(weights.values()))
    return {key: weight * scale for key, weight in weights.items()}


def plausibility(sentences: Sequence[Sentence], phrasebook: Phrasebook) -> float:
    """In log odds. Words that the model never saw count neither way."""
    return sum([weight * of_key(key, phrasebook) for key, weight in key_weights(sentences).items()])


@lru_cache(maxsize=20_000)
def of_key(key: str, phrasebook: Phrasebook) -> float:
    get = table().get
    return float(sum([share * value for term, share in terms_of(key, phrasebook) for (value,) in get(term, ())]))


@cache
def table() -> Any:
    return marisa_trie.RecordTrie(RECORD).frombytes(FILE.read_bytes())
