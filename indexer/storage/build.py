"""Writing an index into an empty folder."""

import marshal
from array import array
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import marisa_trie
import numpy as np
from pyroaring import BitMap
from whoosh import columns, fields, formats
from whoosh.filedb.filestore import FileStorage

from indexer.analysis.analyzer import make_analyzer
from indexer.analysis.embedding import embed
from indexer.analysis.frequencies import HINTED, USUAL_FIELD_WEIGHTS
from indexer.analysis.matrix import TermMatrix, Texts, analyse, field_codes, frequencies
from indexer.analysis.weights import TextWeights
from indexer.registry.names import names_of
from indexer.registry.plugin import Plugin
from indexer.storage import schema
from indexer.storage.codec import BitmapCodec
from indexer.storage.copies import write_copies
from indexer.storage.joined_names import write_joined_names
from indexer.storage.pinyin import write_pinyin
from indexer.storage.standings import write_standings
from indexer.storage.vectors import write_vectors
from lexicon.message import Message, Progress
from lexicon.phrasebook import Phrasebook
from lexicon.vectors import term_vectors

_WEIGHTS = TextWeights()


def texts_of(plugin: Plugin) -> Texts:
    return plugin.bare_name, ", ".join(plugin.topics), plugin.description


def build_index(plugins: list[Plugin], phrasebook: Phrasebook, folder: Path, progress: Progress) -> None:
    matrix = analyse(
        map(texts_of, plugins),
        phrasebook,
        _WEIGHTS,
        lambda done: progress(
            Message(f"Indexing: {done:,} of {len(plugins):,}", f"正在建立索引：{done} / {len(plugins)}")
        ),
    )
    progress(Message("Writing the index", "正在写入索引"))
    text_field = fields.FieldType(formats.Frequency(), make_analyzer())
    rows = fields.COLUMN(columns.VarBytesColumn(write_offsets_cutoff=0))
    whoosh_schema = fields.Schema(plugin=rows, **{schema.FIELD: text_field})
    writer = FileStorage(str(folder)).create_index(whoosh_schema).writer(codec=BitmapCodec(), compound=False)
    for plugin in plugins:
        writer.add_document(plugin=marshal.dumps(plugin.to_row()))
    writer.fieldwriter.start_field(schema.FIELD, text_field)
    _write_postings(matrix, writer.fieldwriter)
    writer.fieldwriter.finish_field()
    writer.commit()

    stars = array("I", (plugin.stars for plugin in plugins))
    tables = {
        "stars": stars.tobytes(),
        "famous": BitMap(document for document, count in enumerate(stars) if count >= schema.FAMOUS_STARS).serialize(),
        "lengths": matrix.lengths,
    }
    (folder / schema.TABLES_FILE).write_bytes(marshal.dumps(tables))
    write_vectors(embed(matrix, term_vectors()), folder)
    write_standings(plugins, folder)
    write_copies(plugins, folder)
    write_joined_names(plugins, folder)
    write_pinyin(phrasebook, matrix.chinese_words, folder)
    _write_vocabularies(plugins, phrasebook, matrix, folder)


def _write_postings(matrix: TermMatrix, writer: Any) -> None:
    usual = frequencies(matrix.codes, USUAL_FIELD_WEIGHTS)
    tiers = [usual > floor for floor in (0, *schema.TIER_FLOORS)]
    named = np.any([(each > 0) & (each < HINTED) for each in field_codes(matrix.codes)], axis=0)
    commonness = np.add.reduceat(np.where(named, 1, _WEIGHTS.hint_commonness), matrix.starts[:-1])
    for number in sorted(range(len(matrix.terms)), key=matrix.terms.__getitem__):
        span = slice(*matrix.starts[number : number + 2])
        bitmaps = [BitMap(array("I", matrix.documents[span][tier[span]].tobytes()), optimize=False) for tier in tiers]
        writer.add_term(matrix.terms[number].encode(), commonness[number], matrix.codes[span].tobytes(), bitmaps)


def _write_vocabularies(plugins: list[Plugin], phrasebook: Phrasebook, matrix: TermMatrix, folder: Path) -> None:
    """All that reading a query needs, so that a search loads neither jieba nor the lexicon's files."""
    names = ((name, (document,)) for document, plugin in enumerate(plugins) for name in names_of(plugin))
    typed_names = {name.lower() for plugin in plugins for name in (plugin.bare_name, plugin.name.lstrip("@"))}
    words = matrix.english_words.union(phrasebook.english_words.split())
    spellings = {"words": _by_length(words), "names": _by_length(typed_names)}
    (folder / schema.PHRASEBOOK_FILE).write_bytes(phrasebook.data)
    (folder / schema.WORDS_FILE).write_bytes(marisa_trie.Trie(matrix.chinese_words, num_tries=1).tobytes())
    (folder / schema.NAMES_FILE).write_bytes(marisa_trie.RecordTrie("I", names).tobytes())
    (folder / schema.SPELLINGS_FILE).write_bytes(marshal.dumps(spellings))


def _by_length(words: Iterable[str]) -> dict[int, str]:
    groups = defaultdict(list)
    for word in sorted(words):
        groups[len(word)].append(word)
    return {length: "\n".join(group) for length, group in groups.items()}
