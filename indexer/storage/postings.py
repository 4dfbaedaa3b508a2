"""Posting lists as flat arrays and roaring bitmaps, which are read and combined in one call each.

A trie numbers the terms. By that number, a row tells where the term's codes and its three lists of documents are.
"""

import mmap
import struct
from array import array
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import marisa_trie
from pyroaring import BitMap

TERMS_FILE = "terms.trie"
POSTINGS_FILE = "postings.bin"
ROW = struct.Struct("=d8Q")  # the commonness, then the start and end of the codes and of each list
SHORT = 32  # a term with no more documents lists plain numbers, which are quicker to write and as quick to read

_NOTHING = BitMap()


class Postings(NamedTuple):
    """The bitmaps are shared: don't change them."""

    commonness: float  # its documents, where one that only hints at a concept counts as less than one
    codes: Sequence[int]  # for each document in turn; see analysis/frequencies.py
    documents: BitMap
    solid: BitMap  # those that reach the first of TIER_FLOORS
    strong: BitMap  # and the second

    def code_of(self, document: int) -> int:
        return self.codes[self.documents.rank(document) - 1] if document in self.documents else 0


NO_POSTINGS = Postings(0.0, (), _NOTHING, _NOTHING, _NOTHING)


class PostingLists:
    def __init__(self, folder: Path) -> None:
        self._terms_data, self._data = map_file(folder / TERMS_FILE), map_file(folder / POSTINGS_FILE)
        self.terms = marisa_trie.Trie().map(self._terms_data)
        self._view = memoryview(self._data)

    def of(self, term: str) -> Postings:
        if (number := self.terms.get(term)) is None:
            return NO_POSTINGS
        data = self._data
        commonness, start, end, a, b, c, d, e, f = ROW.unpack_from(data, number * ROW.size)
        codes = self._view[start:end].cast("I")
        read = BitMap.deserialize if len(codes) > SHORT else bitmap_of
        return Postings(commonness, codes, read(data[a:b]), read(data[c:d]), read(data[e:f]))


def bitmap_of(numbers: bytes) -> BitMap:
    return BitMap(array("I", numbers), optimize=False) if numbers else _NOTHING


def map_file(path: Any) -> mmap.mmap:
    """Reading one that was cut short kills the process, so `LiveIndex` checks the files before each search."""
    with open(path, "rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
