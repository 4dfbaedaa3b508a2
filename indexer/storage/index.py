"""Reading a built index."""

import marshal
from array import array
from collections.abc import Callable, Hashable
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import marisa_trie
from pyroaring import BitMap
from whoosh.filedb.filestore import FileStorage
from whoosh.index import TOC

from indexer.registry.names import name_key
from indexer.registry.plugin import Plugin
from indexer.storage import schema
from indexer.storage.copies import Copies
from indexer.storage.joined_names import JoinedNames
from indexer.storage.pinyin import PinyinWords
from indexer.storage.postings import PostingLists, map_file
from indexer.storage.standings import Standings
from indexer.storage.vectors import PluginVectors
from lexicon.phrasebook import Phrasebook


class Index:
    """Documents are numbered in the feed's order. Not for use by two threads at once.

    Every file is opened here, because a refresh may delete the folder later.
    """

    def __init__(self, folder: Path) -> None:
        storage = FileStorage(str(folder), readonly=True)
        contents = TOC.read(storage, "MAIN")
        (segment,) = contents.segments
        tables = marshal.loads((folder / schema.TABLES_FILE).read_bytes())
        self.stars = array("I", tables["stars"])
        self.newest = array("I", tables["newest"])  # the documents that have a dated release, by their latest
        self.standings = Standings(folder)
        self.copies = Copies(folder)
        self.joined_names = JoinedNames(folder)
        self.pinyin = PinyinWords(folder)
        self.description_lengths: bytes = tables["lengths"]  # in different words, or STUFFED
        self.vectors = PluginVectors(folder)
        self.famous = BitMap.deserialize(tables["famous"])
        self.phrasebook = Phrasebook(memoryview(map_file(folder / schema.PHRASEBOOK_FILE)))
        self.chinese_words = marisa_trie.Trie().frombytes((folder / schema.WORDS_FILE).read_bytes())
        self.postings = lru_cache(maxsize=30_000)(PostingLists(folder).of)
        self._spellings_data = map_file(folder / schema.SPELLINGS_FILE)
        self._names_data = map_file(folder / schema.NAMES_FILE)
        self._names = marisa_trie.RecordTrie("I").map(self._names_data)
        self._derived: dict[Hashable, Any] = {}
        self._documents = segment.codec().per_document_reader(storage, segment)
        self._rows = self._documents.column_reader("plugin", contents.schema["plugin"].column_type)

    def close(self) -> None:
        self._documents.close()
        vars(self).clear()  # unmaps the other files, so that Windows can delete them

    def __len__(self) -> int:
        return len(self.stars)

    def plugin(self, document: int) -> Plugin:
        return Plugin.from_row(marshal.loads(self._rows[document]))

    def named(self, text: str) -> list[int]:
        """The documents that a typed or pasted name, link or install command could mean."""
        key = name_key(text)
        return sorted(document for (document,) in self._names.get(key, ())) if key.isprintable() else []

    def rarity(self, term: str) -> float:
        return schema.rarity(self.postings(term).commonness, len(self.stars))

    def has_term(self, term: str) -> bool:
        return bool(self.postings(term).codes)

    def spellings(self, kind: str, length: int) -> list[str]:
        """The English "words" or the plugin "names" of one length."""
        return self.derived((kind, length), lambda: self._spellings[kind].get(length, "").splitlines())

    def derived[T](self, key: Hashable, make: Callable[[], T]) -> T:
        """Something made from this index, kept for as long as it is open."""
        if key not in self._derived:
            self._derived[key] = make()
        value: T = self._derived[key]
        return value

    @cached_property
    def _spellings(self) -> dict[str, dict[int, str]]:
        return dict(marshal.loads(self._spellings_data))
