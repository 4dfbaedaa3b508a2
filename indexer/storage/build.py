"""Writing an index into an empty folder."""

import marshal
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

import marisa_trie
from whoosh import columns, fields, formats
from whoosh.filedb.filestore import FileStorage

from indexer.analysis.analyzer import make_analyzer
from indexer.analysis.terms import TermExtractor, Terms
from indexer.registry.names import names_of
from indexer.registry.plugin import Plugin
from indexer.storage import schema
from indexer.storage.codec import ArrayCodec
from indexer.storage.concepts import ConceptWriter
from indexer.storage.standings import write_standings
from lexicon.phrasebook import Phrasebook

_FAINTEST_HINT = 0.15  # fainter ones lengthen the posting lists and change no result that matters


class _Field:
    """One field's postings, gathered in memory: several times faster than Whoosh's sort on disk."""

    def __init__(self, usual_length: int, slack: int, power: float) -> None:
        """A word counts 1 in a text of the usual length. `power` sets how fast that falls, and `slack` softens it."""
        self._usual_length, self._slack, self._power = usual_length, slack, power
        self.postings = defaultdict[str, "array[int]"](lambda: array("I"))  # document, code, document, code…
        self._code = lru_cache(maxsize=100_000)(schema.frequency_code)

    def add(self, document: int, terms: Terms) -> float:
        """Returns what a word counts in a text of this length."""
        scale: float = ((self._usual_length + self._slack) / (max(terms.length, 1) + self._slack)) ** self._power
        postings, code = self.postings, self._code
        for term, frequency in terms.words.items():
            pairs = postings[term]
            pairs.append(document)
            pairs.append(code(frequency * scale))
        for term, frequency in terms.concepts.items():
            if (named := term in terms.named) or frequency * scale >= _FAINTEST_HINT:
                pairs = postings[term]
                pairs.append(document)
                pairs.append(code(frequency * scale) + (0 if named else schema.HINTED_CODE))
        return scale

    def write(self, writer: Any) -> None:
        for term in sorted(self.postings):
            pairs = self.postings.pop(term)
            writer.add_term(term.encode(), (pairs[0::2], array("B", pairs[1::2]).tobytes()))


def build_index(plugins: list[Plugin], phrasebook: Phrasebook, folder: Path, progress: Callable[[str], None]) -> None:
    extractor = TermExtractor(phrasebook)
    extract_topics = lru_cache(maxsize=1000)(extractor.extract)
    gathered = {
        "name": _Field(usual_length=2, slack=0, power=0.5),
        "topics": _Field(usual_length=1, slack=3, power=0.5),
        "description": _Field(usual_length=14, slack=3, power=0.6),
    }
    text_field = fields.FieldType(formats.Frequency(), make_analyzer())
    rows = fields.COLUMN(columns.VarBytesColumn(write_offsets_cutoff=0))
    whoosh_schema = fields.Schema(plugin=rows, **dict.fromkeys(gathered, text_field))
    writer = FileStorage(str(folder)).create_index(whoosh_schema).writer(codec=ArrayCodec(), compound=False)
    concepts, lengths = ConceptWriter(), bytearray()
    for document, plugin in enumerate(plugins):
        if document % 500 == 0:
            progress(f"Indexing: {document:,} of {len(plugins):,}")
        name, description = extractor.extract(plugin.bare_name), extractor.extract(plugin.description)
        gathered["topics"].add(document, extract_topics(", ".join(plugin.topics)))
        concepts.add(
            (gathered["name"].add(document, name), name),
            (gathered["description"].add(document, description), description),
        )
        lengths.append(min(description.length, 255))
        writer.add_document(plugin=marshal.dumps(plugin.to_row()))
    progress("Writing the index")
    topic_terms = frozenset(gathered["topics"].postings)
    for field in sorted(gathered):
        writer.fieldwriter.start_field(field, text_field)
        gathered[field].write(writer.fieldwriter)
        writer.fieldwriter.finish_field()
    writer.commit()

    tables = {
        "stars": array("I", (plugin.stars for plugin in plugins)).tobytes(),
        "topic_terms": topic_terms,
        "lengths": bytes(lengths),
        "concepts": concepts.write(folder / schema.CONCEPTS_FILE),
    }
    (folder / schema.TABLES_FILE).write_bytes(marshal.dumps(tables))
    write_standings(plugins, folder)
    _write_vocabularies(plugins, phrasebook, extractor, folder)


def _write_vocabularies(plugins: list[Plugin], phrasebook: Phrasebook, extractor: TermExtractor, folder: Path) -> None:
    """All that reading a query needs, so that a search loads neither jieba nor the lexicon's files."""
    names = ((name, (document,)) for document, plugin in enumerate(plugins) for name in names_of(plugin))
    typed_names = {name.lower() for plugin in plugins for name in (plugin.bare_name, plugin.name.lstrip("@"))}
    words = extractor.english_words.union(phrasebook.english_words.split())
    spellings = {"words": _by_length(words), "names": _by_length(typed_names)}
    (folder / schema.PHRASEBOOK_FILE).write_bytes(phrasebook.data)
    (folder / schema.WORDS_FILE).write_bytes(marisa_trie.Trie(extractor.chinese_words, num_tries=1).tobytes())
    (folder / schema.NAMES_FILE).write_bytes(marisa_trie.RecordTrie("I", names).tobytes())
    (folder / schema.SPELLINGS_FILE).write_bytes(marshal.dumps(spellings))


def _by_length(words: Iterable[str]) -> dict[int, str]:
    groups = defaultdict(list)
    for word in sorted(words):
        groups[len(word)].append(word)
    return {length: "\n".join(group) for length, group in groups.items()}
