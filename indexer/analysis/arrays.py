"""What lets numpy work on words: numbers in their place, and many short lists in one array."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[Any]

BLOCK = 100_000  # words or entries worked on at once, so that the arrays stay small and in the processor's cache
LOW = 0xFFFF_FFFF


def numbering(first: Iterable[str] = ()) -> dict[str, int]:
    """Looking up a new key gives it the next number."""
    numbers = count()
    return defaultdict(numbers.__next__, zip(first, numbers, strict=False))


class Lists(NamedTuple):
    starts: Numbers  # of each list among the values, and the end of the last
    values: Numbers

    def take(self, rows: Numbers) -> tuple[Numbers, Numbers]:
        """The values of these lists in turn, and for each value which of the `rows` it came from."""
        firsts = self.starts[rows]
        sizes = self.starts[rows + 1] - firsts
        owners = np.repeat(np.arange(len(rows)), sizes)
        return self.values[np.arange(len(owners)) + (firsts - starts_of(sizes)[:-1])[owners]], owners


class Lister:
    """Gathers lists of words, as their numbers."""

    def __init__(self, numbers: dict[str, int]) -> None:
        self._number_of, self._starts, self._values = numbers.__getitem__, array("q", [0]), array("i")

    def add(self, words: Iterable[str]) -> None:
        self._values.fromlist([*map(self._number_of, words)])
        self._starts.append(len(self._values))

    def lists(self) -> Lists:
        return Lists(np.asarray(self._starts), np.asarray(self._values))


def spans(count: int) -> list[slice]:
    return [slice(start, start + BLOCK) for start in range(0, count, BLOCK)]


def paired(high: Numbers, low: Numbers | int) -> Numbers:
    """Two numbers as one that sorts by the first, which `>> 32` gives back, and `& LOW` the second."""
    return high.astype(np.int64) << 32 | low


def starts_of(sizes: Numbers) -> Numbers:
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])


def changes(values: Numbers) -> NDArray[np.bool_]:
    """True where a run of equal values starts."""
    changed = np.ones(len(values), bool)
    changed[1:] = values[1:] != values[:-1]
    return changed


def distinct(values: Numbers) -> Numbers:
    """Several times faster than `np.unique`."""
    values = np.sort(values)
    return values[changes(values)]
