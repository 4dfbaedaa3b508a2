"""Choosing the documents worth scoring, without visiting a posting in Python.

Each need is worth a few rough steps, and each step is a bitmap of the documents that reach it. The bitmaps are added
as a circuit adds bits, which gives one bitmap for each binary digit of every document's rough total.
"""

from collections.abc import Callable, Iterable

from pyroaring import BitMap


def add_up(steps: Iterable[tuple[int, BitMap]]) -> list[BitMap]:
    """From bitmaps that are each worth a power of two, the digits of the totals, highest first."""
    columns: dict[int, list[BitMap]] = {}
    for power, bitmap in steps:
        columns.setdefault(power, []).append(bitmap)
    digits = []
    while columns:
        # The densest is taken first: a sparse one is cheap to add to it.
        column = sorted(columns.pop(power := min(columns)), key=len)
        total, carries = column.pop(), []
        while column:
            other = column.pop()
            carry, total = total & other, total ^ other
            if column:  # of three bits, only one pair can carry
                other = column.pop()
                carry |= total & other
                total ^= other
            if carry:
                carries.append(carry)
        digits.append(total)
        if carries:
            columns.setdefault(power + 1, []).extend(carries)
    return digits[::-1]


def best(digits: list[BitMap], among: BitMap, count: int, tiebreak: Callable[[int], int]) -> BitMap:
    """The `count` documents with the highest totals, or all of `among` if they are no more."""
    chosen = BitMap()
    for digit in digits:
        if len(among) <= count:
            return chosen | among
        higher = among & digit
        if len(higher) >= count:
            among = higher
        elif higher:
            chosen |= higher
            among, count = among - higher, count - len(higher)
    return chosen | BitMap(sorted(among, key=tiebreak, reverse=True)[:count])
