"""Writing an index into an empty folder."""

import marshal
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import marisa_trie
from whoosh import fields, formats
from whoosh.filedb.filestore import FileStorage

from indexer import schema
from indexer.analysis import make_analyzer
from indexer.codec import ArrayCodec
from indexer.names import names_of
from indexer.plugin import Plugin
from indexer.terms import TermExtractor
from indexer.trust import TRUSTS, trust_of
from lexicon.phrasebook import Phrasebook

_TRUST_CODES = {trust: code for code, trust in enumerate(TRUSTS)}


class _Field:
    """One field's postings, gathered in memory: several times faster than Whoosh's sort on disk."""

    def __init__(self) -> None:
        self.postings: defaultdict[str, array[int]] = defaultdict(lambda: array("I"))
        self.lengths: list[int] = []

    def add(self, document: int, counts: dict[str, int], length: int) -> None:
        postings, codes = self.postings, schema.posting_codes(length)
        entries = [array("I", (document, code)) for code in codes]
        for term, count in counts.items():
            postings[term] += entries[count - 1 if count <= len(codes) else -1]
        if length:
            self.lengths.append(length)

    def write(self, writer: Any) -> None:
        for term in sorted(self.postings):
            pairs = self.postings.pop(term)
            writer.add_term(term.encode(), (pairs[0::2], array("B", pairs[1::2]).tobytes()))


def build_index(
    plugins: list[Plugin], phrasebook: Phrasebook, folder: Path, progress: Callable[[str], None]
) -> None:
    extractor = TermExtractor(phrasebook)
    gathered = {name: _Field() for name in schema.FIELDS}
    text_field = fields.FieldType(formats.Frequency(), make_analyzer())
    whoosh_schema = fields.Schema(
        plugin=fields.STORED, concepts=fields.STORED, **dict.fromkeys(gathered, text_field)
    )
    writer = FileStorage(str(folder)).create_index(whoosh_schema).writer(codec=ArrayCodec(), compound=False)
    for document, plugin in enumerate(plugins):
        if document % 500 == 0:
            progress(f"Indexing: {document:,} of {len(plugins):,}")
        concepts: set[str] = set()
        for field, text in zip(gathered.values(), _texts(plugin), strict=True):
            counts, length = extractor.extract(text)
            field.add(document, counts, length)
            concepts.update(term for term in counts if term[0] == schema.CONCEPT_MARK)
        writer.add_document(plugin=plugin.to_row(), concepts="\n".join(sorted(concepts)))
    progress("Writing the index")
    for name in sorted(gathered):
        writer.fieldwriter.start_field(name, text_field)
        gathered[name].write(writer.fieldwriter)
        writer.fieldwriter.finish_field()
    writer.commit()

    names = ((name, (document,)) for document, plugin in enumerate(plugins) for name in names_of(plugin))
    tables = {
        "stars": array("I", (plugin.stars for plugin in plugins)).tobytes(),
        "trust": bytes(_TRUST_CODES[trust_of(plugin)] for plugin in plugins),
        "mean_lengths": {
            name: sum(f.lengths) / len(f.lengths) if f.lengths else 1.0 for name, f in gathered.items()
        },
    }
    spellings = {
        "words": _by_length(extractor.english_words),
        "names": _by_length({plugin.bare_name.lower() for plugin in plugins}),
    }
    (folder / schema.PHRASEBOOK_FILE).write_bytes(phrasebook.data)
    (folder / schema.WORDS_FILE).write_bytes(marisa_trie.Trie(extractor.chinese_words).tobytes())
    (folder / schema.NAMES_FILE).write_bytes(marisa_trie.RecordTrie("I", names).tobytes())
    (folder / schema.TABLES_FILE).write_bytes(marshal.dumps(tables))
    (folder / schema.SPELLINGS_FILE).write_bytes(marshal.dumps(spellings))


def _texts(plugin: Plugin) -> tuple[str, str, str]:
    return plugin.bare_name, ", ".join(plugin.topics), plugin.description


def _by_length(words: Iterable[str]) -> dict[int, str]:
    groups = defaultdict(list)
    for word in sorted(words):
        groups[len(word)].append(word)
    return {length: "\n".join(group) for length, group in groups.items()}
