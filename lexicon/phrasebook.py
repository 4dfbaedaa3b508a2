"""The lexicon compiled into a trie, which opens in microseconds and finds every phrase in a text."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import marisa_trie

LONGEST_KEY = 81


class Meaning(NamedTuple):
    """What the lexicon says of one phrase."""

    concepts: tuple[str, ...] = ()  # of which it is a term
    hints: tuple[str, ...] = ()  # concepts for which it is an everyday word
    filler: bool = False
    vague: bool = False


class Phrasebook:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self._trie = marisa_trie.BytesTrie().frombytes(data)
        self.meaning = lru_cache(maxsize=100_000)(self._meaning)

    @classmethod
    def of(cls, entries: Iterable[tuple[str, str]]) -> "Phrasebook":
        """From pairs of a key and what it is: `=concept`, `~concept`, `filler` or `vague`."""
        return cls(marisa_trie.BytesTrie((key, role.encode()) for key, role in set(entries) if key).tobytes())

    def __contains__(self, key: str) -> bool:
        return key in self._trie

    def phrases_at(self, key: str, start: int) -> list[str]:
        """The phrases that begin at this place in a key, shortest first."""
        return self._trie.prefixes(key[start : start + LONGEST_KEY])

    def keys(self) -> list[str]:
        return self._trie.keys()

    def _meaning(self, phrase: str) -> Meaning:
        roles = sorted(role.decode() for role in self._trie.get(phrase, ()))
        return Meaning(
            tuple(role[1:] for role in roles if role[0] == "="),
            tuple(role[1:] for role in roles if role[0] == "~"),
            "filler" in roles,
            "vague" in roles,
        )
