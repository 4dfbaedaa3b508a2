"""What lets numpy work on words: numbers in their place, and many short lists in one array."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[Any]


def numbering(first: Iterable[str] = ()) -> dict[str, int]:
    """Looking up a new key gives it the next number."""
    numbers = count()
    return defaultdict(numbers.__next__, zip(first, numbers, strict=False))


class Lists(NamedTuple):
    starts: Numbers  # of each list among the values, and the end of the last
    values: Numbers

    @classmethod
    def of(cls, lists: Iterable[Iterable[int]]) -> "Lists":
        starts, values = [0], array("i")
        for each in lists:
            values.extend(each)
            starts.append(len(values))
        return cls(np.array(starts), np.asarray(values))

    def take(self, rows: Numbers) -> tuple[Numbers, Numbers]:
        """The values of these lists in turn, and for each value which of the `rows` it came from."""
        firsts = self.starts[rows]
        sizes = self.starts[rows + 1] - firsts
        owners = np.repeat(np.arange(len(rows)), sizes)
        return self.values[np.arange(len(owners)) + (firsts - starts_of(sizes)[:-1])[owners]], owners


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
