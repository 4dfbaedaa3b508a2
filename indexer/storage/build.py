"""Writing an index into an empty folder."""

import marshal
from array import array
from collections import defaultdict
from collections.abc import Iterable
from itertools import filterfalse
from pathlib import Path

import marisa_trie
from pyroaring import BitMap
from whoosh import columns, fields, formats
from whoosh.filedb.filestore import FileStorage

from indexer.analysis.analyzer import make_analyzer
from indexer.analysis.matrix import Texts
from indexer.analysis.segmenter import common_chinese_words
from indexer.analysis.weights import TextWeights
from indexer.registry.names import names_of
from indexer.registry.plugin import Plugin
from indexer.storage import schema
from indexer.storage.codec import BitmapCodec
from indexer.storage.copies import write_copies
from indexer.storage.joined_names import write_joined_names
from indexer.storage.pinyin import write_pinyin
from indexer.storage.postings_writer import write_postings
from indexer.storage.reuse import analysis_of
from indexer.storage.standings import write_standings
from indexer.storage.vectors import write_vectors
from lexicon.message import Message, Progress
from lexicon.phrasebook import Phrasebook
from lexicon.text import is_cjk

_WEIGHTS = TextWeights()


def texts_of(plugin: Plugin) -> Texts:
    return plugin.bare_name, ", ".join(plugin.topics), plugin.description


def build_index(
    plugins: list[Plugin], phrasebook: Phrasebook, folder: Path, progress: Progress, previous: Path | None = None
) -> None:
    """`previous` saves work and changes nothing. It must be a whole index that was built by the same recipe."""

    def report(done: int) -> None:
        progress(Message(f"Indexing: {done:,} of {len(plugins):,}", f"正在建立索引：{done} / {len(plugins)}"))

    analysis = analysis_of(list(map(texts_of, plugins)), phrasebook, _WEIGHTS, report, previous)
    progress(Message("Writing the index", "正在写入索引"))
    analysis.write(folder)
    write_postings(analysis.matrix, _WEIGHTS, folder)
    write_vectors(analysis.vectors, folder)
    lengths, words = analysis.matrix.lengths, analysis.matrix.spellings.words
    del analysis  # the largest thing in memory
    chinese_words = {*filter(is_cjk, words), *common_chinese_words()}
    _write_documents(plugins, folder)
    _write_tables(plugins, lengths, folder)
    write_standings(plugins, folder)
    write_copies(plugins, folder)
    write_joined_names(plugins, folder)
    write_pinyin(phrasebook, chinese_words, folder)
    _write_vocabularies(plugins, phrasebook, chinese_words, filterfalse(is_cjk, words), folder)


def phrasebook_in(folder: Path) -> Phrasebook:
    return Phrasebook((folder / schema.PHRASEBOOK_FILE).read_bytes())


def _write_documents(plugins: list[Plugin], folder: Path) -> None:
    text_field = fields.FieldType(formats.Frequency(), make_analyzer())
    rows = fields.COLUMN(columns.VarBytesColumn(write_offsets_cutoff=0))
    whoosh_schema = fields.Schema(plugin=rows, **{schema.FIELD: text_field})
    writer = FileStorage(str(folder)).create_index(whoosh_schema).writer(codec=BitmapCodec(), compound=False)
    for plugin in plugins:
        writer.add_document(plugin=marshal.dumps(plugin.to_row()))
    writer.commit()


def _write_tables(plugins: list[Plugin], lengths: bytes, folder: Path) -> None:
    stars = array("I", (plugin.stars for plugin in plugins))
    dates = [plugin.last_published for plugin in plugins]
    dated = (document for document, date in enumerate(dates) if date)
    tables = {
        "stars": stars.tobytes(),
        "famous": BitMap(document for document, count in enumerate(stars) if count >= schema.FAMOUS_STARS).serialize(),
        "newest": array("I", sorted(dated, key=lambda each: (dates[each], stars[each]), reverse=True)).tobytes(),
        # A catalogue's text makes a plugin findable. Ranking it as the feed's own showed no gain.
        "lengths": bytes(
            0 if plugin.description_is_catalogued else each for plugin, each in zip(plugins, lengths, strict=True)
        ),
    }
    (folder / schema.TABLES_FILE).write_bytes(marshal.dumps(tables))


def _write_vocabularies(
    plugins: list[Plugin], phrasebook: Phrasebook, chinese_words: set[str], english_words: Iterable[str], folder: Path
) -> None:
    """All that reading a query needs, so that a search loads neither jieba nor the lexicon's files."""
    names = ((name, (document,)) for document, plugin in enumerate(plugins) for name in names_of(plugin))
    typed_names = {name.lower() for plugin in plugins for name in (plugin.bare_name, plugin.name.lstrip("@"))}
    words = {*english_words, *phrasebook.english_words.split()}
    spellings = {"words": _by_length(words), "names": _by_length(typed_names)}
    (folder / schema.PHRASEBOOK_FILE).write_bytes(phrasebook.data)
    (folder / schema.WORDS_FILE).write_bytes(marisa_trie.Trie(chinese_words, num_tries=1).tobytes())
    (folder / schema.NAMES_FILE).write_bytes(marisa_trie.RecordTrie("I", names).tobytes())
    (folder / schema.SPELLINGS_FILE).write_bytes(marshal.dumps(spellings))


def _by_length(words: Iterable[str]) -> dict[int, str]:
    groups = defaultdict(list)
    for word in sorted(words):
        groups[len(word)].append(word)
    return {length: "\n".join(group) for length, group in groups.items()}
