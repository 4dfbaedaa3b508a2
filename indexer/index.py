"""Reading a built index."""

import marshal
from array import array
from contextlib import ExitStack
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import marisa_trie
from whoosh.filedb.filestore import FileStorage
from whoosh.index import TOC
from whoosh.reading import TermNotFound

from indexer import schema
from indexer.codec import Postings, read_postings
from indexer.names import name_key
from indexer.plugin import Plugin
from lexicon.phrasebook import Phrasebook

_NO_POSTINGS: Postings = (array("I"), b"")


class Index:
    """Documents are numbered in the feed's order. Not for use by two threads at once."""

    def __init__(self, folder: Path) -> None:
        # Not mapped: a mapped file that is cut short would kill the process.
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
            self._names = marisa_trie.RecordTrie("I").frombytes((folder / schema.NAMES_FILE).read_bytes())
            tables = marshal.loads((folder / schema.TABLES_FILE).read_bytes())
            self.close = files.pop_all().close
        self.stars = array("I", tables["stars"])
        self.trust_codes: bytes = tables["trust"]  # places in trust.TRUSTS
        self.mean_lengths: dict[str, float] = tables["mean_lengths"]
        self.postings = lru_cache(maxsize=30_000)(self._read_postings)
        self.memo: dict[Any, Any] = {}  # for what stages derive from this index

    def __len__(self) -> int:
        return len(self.stars)

    def plugin(self, document: int) -> Plugin:
        return Plugin.from_row(self._stored(document)["plugin"])

    def concepts(self, document: int) -> list[str]:
        """The concept terms that a document holds."""
        return str(self._stored(document)["concepts"]).splitlines()

    def named(self, text: str) -> list[int]:
        """The documents that a typed or pasted name, link or install command could mean."""
        key = name_key(text)
        return sorted(document for (document,) in self._names.get(key, ())) if key.isprintable() else []

    def has_term(self, term: str) -> bool:
        return any(self.postings(field, term)[1] for field in reversed(schema.FIELDS))

    def spellings(self, kind: str, length: int) -> list[str]:
        """The English "words" or the plugin "names" of one length."""
        if (kind, length) not in self.memo:
            self.memo[kind, length] = self._spellings[kind].get(length, "").splitlines()
        return self.memo[kind, length]

    @cached_property
    def _spellings(self) -> dict[str, dict[int, str]]:
        return dict(marshal.loads(self._spellings_file.read()))

    def _read_postings(self, field: str, term: str) -> Postings:
        try:
            return read_postings(self._terms._postfile, self._terms.term_info(field, term.encode()))
        except TermNotFound:
            return _NO_POSTINGS
