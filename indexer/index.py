"""Reading a built index."""

import marshal
import mmap
from array import array
from collections.abc import Callable, Hashable
from contextlib import ExitStack
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, TypeVar

import marisa_trie
from whoosh.filedb.filestore import FileStorage
from whoosh.index import TOC
from whoosh.reading import TermNotFound

from indexer import schema
from indexer.codec import Postings, read_postings
from indexer.names import name_key
from indexer.plugin import Plugin
from indexer.profiles import Profiles, rarity
from lexicon.phrasebook import Phrasebook

T = TypeVar("T")
_NO_POSTINGS: Postings = (array("I"), b"")


class Index:
    """Documents are numbered in the feed's order. Not for use by two threads at once."""

    def __init__(self, folder: Path) -> None:
        storage = FileStorage(str(folder), supports_mmap=False, readonly=True)
        (segment,) = TOC.read(storage, "MAIN").segments
        with ExitStack() as files:
            self._terms = segment.codec().terms_reader(storage, segment)
            files.callback(self._terms.close)
            self._documents = segment.codec().per_document_reader(storage, segment)
            files.callback(self._documents.close)
            self._stored = lru_cache(maxsize=5000)(self._documents.stored_fields)
            self._stored(0)  # opens the file now; a refresh may delete the folder later
            self._spellings_file = files.enter_context((folder / schema.SPELLINGS_FILE).open("rb"))
            self.phrasebook = Phrasebook((folder / schema.PHRASEBOOK_FILE).read_bytes())
            self.chinese_words = marisa_trie.Trie().frombytes((folder / schema.WORDS_FILE).read_bytes())
            self._names_data = _mapped(folder / schema.NAMES_FILE)
            self._names = marisa_trie.RecordTrie("I").map(self._names_data)
            tables = marshal.loads((folder / schema.TABLES_FILE).read_bytes())
            self.close = files.pop_all().close
        self.stars = array("I", tables["stars"])
        self.trust_codes: bytes = tables["trust"]  # places in trust.TRUSTS
        self.description_lengths: bytes = tables["lengths"]  # in words
        self.profiles = Profiles(memoryview(_mapped(folder / schema.PROFILES_FILE)), *tables["profiles"])
        self.postings = lru_cache(maxsize=30_000)(self._read_postings)
        self._derived: dict[Hashable, Any] = {}

    def __len__(self) -> int:
        return len(self.stars)

    def plugin(self, document: int) -> Plugin:
        return Plugin.from_row(self._stored(document)["plugin"])

    def rarity(self, term: str) -> float:
        """A concept's everyday words don't make it commoner."""
        if (number := self.profiles.number_of.get(term)) is not None:
            return self.profiles.rarities[number]
        return rarity(max(len(self.postings(field, term)[1]) for field in schema.FIELDS), len(self))

    def named(self, text: str) -> list[int]:
        """The documents that a typed or pasted name, link or install command could mean."""
        key = name_key(text)
        return sorted(document for (document,) in self._names.get(key, ())) if key.isprintable() else []

    def has_term(self, term: str) -> bool:
        return any(self.postings(field, term)[1] for field in reversed(schema.FIELDS))

    def spellings(self, kind: str, length: int) -> list[str]:
        """The English "words" or the plugin "names" of one length."""
        return self.derived((kind, length), lambda: self._spellings[kind].get(length, "").splitlines())

    def derived(self, key: Hashable, make: Callable[[], T]) -> T:
        """Something made from this index, kept for as long as it is open."""
        if key not in self._derived:
            self._derived[key] = make()
        value: T = self._derived[key]
        return value

    @cached_property
    def _spellings(self) -> dict[str, dict[int, str]]:
        return dict(marshal.loads(self._spellings_file.read()))

    def _read_postings(self, field: str, term: str) -> Postings:
        try:
            return read_postings(self._terms._postfile, self._terms.term_info(field, term.encode()))
        except TermNotFound:
            return _NO_POSTINGS


def _mapped(file: Path) -> mmap.mmap:
    """Reading one that was cut short kills the process, so callers check `Manifest.is_whole` before each search."""
    with file.open("rb") as opened:
        return mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ)
