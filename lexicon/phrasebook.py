"""The lexicon compiled into a trie, which opens in microseconds and finds every phrase in a text."""

import marshal
from array import array
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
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
        trie, offsets, self._roles = marshal.loads(data)
        self._trie = marisa_trie.Trie().frombytes(trie)
        self._offsets = array("I", offsets)
        self.meaning = lru_cache(maxsize=100_000)(self._meaning)

    @classmethod
    def of(cls, entries: Iterable[tuple[str, str]]) -> "Phrasebook":
        """From pairs of a key and what it is: `=concept`, `~concept`, `filler` or `vague`."""
        roles = defaultdict(set)
        for key, role in entries:
            if key:
                roles[key].add(role)
        trie = marisa_trie.Trie(roles, num_tries=1)  # larger, and faster
        texts = ["\n".join(sorted(roles[key])).encode() for key in sorted(roles, key=trie.key_id)]
        offsets = array("I", accumulate(map(len, texts), initial=0))
        return cls(marshal.dumps((trie.tobytes(), offsets.tobytes(), b"".join(texts))))

    def __contains__(self, key: str) -> bool:
        return key in self._trie

    def phrases_at(self, key: str, start: int) -> list[str]:
        """The phrases that begin at this place in a key, shortest first."""
        return self._trie.prefixes(key[start : start + LONGEST_KEY])

    def keys(self) -> list[str]:
        return self._trie.keys()

    def _meaning(self, phrase: str) -> Meaning:
        if (number := self._trie.get(phrase)) is None:
            return Meaning()
        roles = self._roles[self._offsets[number] : self._offsets[number + 1]].decode().split("\n")
        return Meaning(
            tuple(role[1:] for role in roles if role[0] == "="),
            tuple(role[1:] for role in roles if role[0] == "~"),
            "filler" in roles,
            "vague" in roles,
        )
