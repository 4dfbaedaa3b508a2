"""The lexicon's Chinese terms and the registry's words, by their pinyin."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

import marisa_trie

from indexer.storage.postings import map_file
from lexicon.phrasebook import Phrasebook
from lexicon.text import is_chinese
lazy from lexicon.pinyin import spellings

_FILE = "pinyin.trie"
_LONGEST_WORD = 6


class PinyinWords:
    def __init__(self, folder: Path) -> None:
        self._data = map_file(folder / _FILE)

    def at_start_of(self, letters: str) -> list[tuple[int, str]]:
        """Each word that these letters begin with, and how many of them spell it."""
        trie = self._trie
        return [(len(spelling), word.decode()) for spelling in trie.prefixes(letters) for word in trie[spelling]]

    @cached_property
    def _trie(self) -> Any:
        return marisa_trie.BytesTrie().map(self._data)


def write_pinyin(phrasebook: Phrasebook, registry_words: Iterable[str], folder: Path) -> None:
    words = {*phrasebook.phrases(), *registry_words}
    chinese = (word for word in words if len(word) <= _LONGEST_WORD and is_chinese(min(word)))
    pairs = ((spelling, word.encode()) for word in chinese for spelling in spellings(word))
    (folder / _FILE).write_bytes(marisa_trie.BytesTrie(pairs, num_tries=1).tobytes())
