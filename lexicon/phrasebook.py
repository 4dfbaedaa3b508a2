"""The lexicon compiled into a trie, which opens at once and finds every phrase in a text."""

import marshal
from array import array
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

import marisa_trie

LONGEST_KEY = 81
CONCEPT_MARK = "="


def concept_term(name: str) -> str:
    """How a concept is spelt among the terms of an index."""
    return CONCEPT_MARK + name


class Meaning(NamedTuple):
    """What the lexicon says of one phrase."""

    concepts: tuple[str, ...] = ()  # of which it is a term
    hints: tuple[str, ...] = ()  # for which it is an everyday word
    filler: bool = False
    vague: bool = False


class Phrasebook:
    def __init__(self, data: bytes | memoryview) -> None:
        self.data = data
        meanings, self.english_words = marshal.loads(data)
        self._meanings = _Table(*meanings)
        self.meaning = lru_cache(maxsize=100_000)(self._meaning)

    @classmethod
    def of(cls, meanings: Mapping[str, Meaning], english_words: str) -> Phrasebook:
        plain = {key: tuple(meaning) for key, meaning in meanings.items()}
        return cls(marshal.dumps((_Table.pack(plain), english_words)))

    def __contains__(self, key: str) -> bool:
        return key in self._meanings.trie

    def phrases(self) -> list[str]:
        return list(self._meanings.trie.keys())

    def phrases_at(self, key: str, start: int) -> list[str]:
        """The phrases that begin at this place in a key, shortest first."""
        phrases: list[str] = self._meanings.trie.prefixes(key[start : start + LONGEST_KEY])
        return phrases

    def _meaning(self, phrase: str) -> Meaning:
        return Meaning(*self._meanings.get(phrase))


class _Table:
    """Tuples by text key, each unpacked only when asked for."""

    def __init__(self, trie: bytes, offsets: bytes, values: bytes) -> None:
        self.trie = marisa_trie.Trie().frombytes(trie)
        self._offsets, self._values = array("I", offsets), values

    @staticmethod
    def pack(table: Mapping[str, tuple[Any, ...]]) -> tuple[bytes, bytes, bytes]:
        trie = marisa_trie.Trie(table, num_tries=1)  # larger, and faster
        values = [marshal.dumps(table[key]) for key in sorted(table, key=trie.key_id)]
        return trie.tobytes(), array("I", accumulate(map(len, values), initial=0)).tobytes(), b"".join(values)

    def get(self, key: str) -> tuple[Any, ...]:
        if (number := self.trie.get(key)) is None:
            return ()
        return tuple(marshal.loads(self._values[self._offsets[number] : self._offsets[number + 1]]))
