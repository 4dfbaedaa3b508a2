"""Each plugin's concepts and how much it is about each, for stages that look closely at a few plugins."""

import math
from array import array
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from operator import mul
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from indexer.analysis.terms import Terms

FULL_STRENGTH = 255


def rarity(count: float, total: int) -> float:
    """BM25's inverse document frequency."""
    return math.log(1 + (total - count + 0.5) / (count + 0.5))


class ConceptWriter:
    def __init__(self) -> None:
        self._number_of: dict[str, int] = {}
        self._named = Counter[str]()
        self._offsets, self._numbers, self._strengths = array("I", [0]), array("I"), bytearray()

    def add(self, *fields: tuple[float, "Terms"]) -> None:
        """The next plugin's fields, each with what a word counts in it."""
        frequencies: dict[str, float] = {}
        for scale, terms in fields:
            for term, frequency in terms.concepts.items():
                frequencies[term] = frequencies.get(term, 0.0) + frequency * scale
        self._named.update(set().union(*(terms.named for _, terms in fields)))
        number_of = self._number_of
        self._numbers.extend([number_of.setdefault(term, len(number_of)) for term in frequencies])
        self._strengths.extend([int(FULL_STRENGTH * each / (each + 0.5)) for each in frequencies.values()])
        self._offsets.append(len(self._numbers))

    def write(self, file: Path) -> tuple[Any, ...]:
        """Returns the rest of what `Concepts` takes."""
        total = len(self._offsets) - 1
        present = Counter(self._numbers)
        # Where a concept is only hinted at, that does little to make it commoner.
        rarities = [
            rarity(self._named[term] + 0.3 * (present[number] - self._named[term]), total)
            for term, number in self._number_of.items()
        ]
        values = array("f", map(mul, map(rarities.__getitem__, self._numbers), self._strengths))
        norms = array("f", (math.hypot(*values[start:end]) or 1.0 for start, end in pairwise(self._offsets)))
        file.write_bytes(b"".join([norms, self._offsets, self._numbers, self._strengths]))
        return total, list(self._number_of), rarities


class Concepts:
    """Concepts are numbered. As a vector, a plugin has rarity times strength for each, and its length is in `norms`."""

    def __init__(self, data: memoryview, total: int, terms: list[str], rarities: list[float]) -> None:
        self.number_of = dict(zip(terms, range(len(terms)), strict=True))
        self.rarities = rarities
        self.norms = data[: 4 * total].cast("f")
        self._offsets = data[4 * total : 8 * total + 4].cast("I")
        rest, count = data[8 * total + 4 :], self._offsets[-1]
        self._numbers, self._strengths = rest[: 4 * count].cast("I"), rest[4 * count :]

    def of(self, document: int) -> tuple[Sequence[int], Sequence[int]]:
        """Concept numbers, and a strength for each."""
        start, end = self._offsets[document], self._offsets[document + 1]
        return self._numbers[start:end].tolist(), self._strengths[start:end].tobytes()
