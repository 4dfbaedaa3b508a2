"""The learned vector of each term. `python -m benchmarks fit` makes the file.

A vector is a byte for each dimension, from 1 to 255 around ZERO, and a scale.
"""

import mmap
import struct
from array import array
from collections.abc import Mapping
from functools import cache
from pathlib import Path
lazy from hashlib import sha256

import marisa_trie

from lexicon.files import VECTORS_FILE
from lexicon.text import is_cjk

DIMENSIONS = 128
ZERO = 128
LENGTH = 400  # of a text's vector, whose numbers then fill a byte
_HEAD = struct.Struct("<32sI")  # a digest of the rest, which is all that a search reads to notice a new model


class TermVectors:
    def __init__(self, file: Path) -> None:
        with file.open("rb") as opened:
            data = memoryview(mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ))
        _, count = _HEAD.unpack_from(data)
        rows_at = _HEAD.size + 4 * count
        trie_at = rows_at + DIMENSIONS * count
        self.scales, self.rows = data[_HEAD.size : rows_at].cast("f"), data[rows_at:trie_at]
        self.numbers = marisa_trie.Trie().frombytes(bytes(data[trie_at:]))


def term_share(term: str) -> float:
    """A Chinese character comes with the words that hold it, and says less."""
    return 0.3 if len(term) == 1 and is_cjk(term) else 1.0


def pack_vectors(vectors: Mapping[str, tuple[float, bytes]]) -> bytes:
    trie = marisa_trie.Trie(vectors, num_tries=1)
    scales, rows = zip(*(vectors[term] for term in sorted(vectors, key=trie.key_id)), strict=True)
    body = b"".join([array("f", scales), *rows, trie.tobytes()])
    return _HEAD.pack(sha256(body).digest(), len(rows)) + body


@cache
def term_vectors() -> TermVectors:
    return TermVectors(VECTORS_FILE)
