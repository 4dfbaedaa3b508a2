"""An index that was built another way must not stay in use, or lend its analysis to the next one."""

import hashlib
import marshal
import re

import marisa_trie
import numpy as np
import pytest

from indexer.analysis import analyzer, terms
from indexer.analysis.weights import TextWeights
from indexer.registry.catalogue import parse_catalogue
from indexer.registry.feed import parse_feed
from indexer.registry.join import join
from indexer.storage import build, postings_writer, reuse, schema
from indexer.storage.index import Index
from lexicon import compile as compiling
from lexicon import pinyin, text
from lexicon.phrasebook import Phrasebook
from lexicon.rows import Concept
from lexicon.vectors import DIMENSIONS, TermVectors, pack_vectors
from tests.support import catalogue_bytes, catalogued, entry, feed_bytes, installing, release

# The sample has its own lexicon and model: the recipe notices a change to the real ones.
CONCEPTS = [
    Concept(("read aloud", "text to speech", "朗读"), ("speak", "念出来")),
    Concept(("picture", "图", "图片"), ("screenshot",)),
    Concept(("screenshot", "截图", "屏幕截图"), ()),
    Concept(("development", "开发"), ("github",)),
    Concept(("glimfrost", "霜岚匣", "pdf 导出"), ()),
]
FILLER, VAGUE = "plugin, for, and, 的, 插件", "tool, 工具"
MODELLED = "kiln read pdf export clay 图 截图 数据 数据库 =picture =screenshot =development".split()
COPIED = "Fires clay pots in a kiln, and logs every firing with its glaze and its temperature"
ENTRIES = [
    entry("dsh-kiln", COPIED, stars=500, topics=["clay", "dsh-plugin", "text-to-speech"], alias="@ann/dsh-kiln"),
    entry("kiln-fork", COPIED + ".", stars=30),
    entry("@bob/dsh-kiln", COPIED.replace("every", "each"), stars=29),
    entry("readAloud", "Reads it aloud (or speaks); exports PDFs! The user's themes, animals and mice. Then a tool"),
    entry("shots", "屏幕截图工具：打开发布页、管理数据库的图片和地图，打开霜岚匣——念出来。PDF导出，重新调整绿色长度"),
    entry("trad", "螢幕截圖與資料庫開發，ＦＵＬＬ　ｗｉｄｔｈ café Łódź привет かな 한글 ไทย 🎨 𠀀"),
    entry("langs", "C++, C# and ASP.NET with qwen3, GPT-4o, GitHub, XMLHttpRequest, snake_case, v1.2.3 | a.b"),
    entry("a-very-long-name-full-of-search-terms-pdf-picture", "plugin " + "clay pots, glaze " * 40 + "speak"),
    entry("empty"),
    entry("@Dee/deepseek-harness_Plugin.dsh-glaze-plugins-dsh", "A DSH plugin for DeepSeek Harness"),
    entry("risky", "Screenshot plugin", security={"status": "audited", "riskLevel": "critical"}),
    installing("pack@^1.0.0", "pack", alias="@eve/sly"),
    installing("github:eve/sly", "sly", security={"status": "audited", "riskLevel": "high"}),
    entry("list", "Awesome list", kind="awesome-list", verification={"level": 2, "label": "L2"}),
    installing("github:Cy/Old", "old", repoHealth={"status": "renamed", "renamedTo": "@cy/new"}),
    installing("github:cy/new#v1", "new", "Development for GitHub"),
    installing("github:cy/mono#path:/packages/one", "one", "图", repoHealth={"status": "archived"}),
    # Descriptions and posting lists of every length.
    *(entry(f"spare{count}", " ".join(map(str, range(count))), stars=count, topics=["pdf"]) for count in range(70)),
]
CATALOGUED = [
    catalogued("empty", release("1.0.0", ">=0.2.0"), description="Exports pictures"),
    catalogued("pack", release("1.0.0"), release("2.0.0")),
    catalogued("sly-too", repository={"url": "https://github.com/eve/sly"}),
    catalogued("only-here", description="朗读"),
]


def sample_index(folder, monkeypatch):
    """All that it holds, as text."""
    for name, words in (("FILLER_FILE", FILLER), ("VAGUE_FILE", VAGUE)):
        (folder / name).write_text(words, "utf-8")
        monkeypatch.setattr(compiling, name, folder / name)
    monkeypatch.setattr(compiling, "curated_concepts", lambda: CONCEPTS)
    model = {term: (1 / len(term), hashlib.shake_128(term.encode()).digest(DIMENSIONS)) for term in MODELLED}
    (folder / "model").write_bytes(pack_vectors(model))
    vectors = TermVectors(folder / "model")
    monkeypatch.setattr(reuse, "term_vectors", lambda: vectors)
    feed, catalogue = parse_feed(feed_bytes(*ENTRIES), ""), parse_catalogue(catalogue_bytes(*CATALOGUED), "")
    (folder := folder / "index").mkdir()
    phrasebook = compiling.compile_lexicon.__wrapped__()
    build.build_index(join(feed.plugins, catalogue.plugins), phrasebook, folder, lambda _: None)

    index = Index(folder)
    plugins = [index.plugin(document).to_row() for document in range(len(index))]
    index.close()
    files = sorted((re.sub(r"MAIN_\w{16}", "", file.name), contents(file)) for file in folder.iterdir())
    # No sample can notice every change to these.
    word_lists = sorted(text._UNSTEMMED), sorted(text._SKIPPED), text._SINGULARS, pinyin._READINGS.split()
    numbers = build._WEIGHTS, schema.TIER_FLOORS
    return ascii([plugins, files, word_lists, numbers])


def digest(format_, sample):
    """It covers the format, so that a new digest can't be pasted in without raising that."""
    return hashlib.sha256(f"{format_} {sample}".encode()).hexdigest()[:16]


def contents(file):
    """Without what depends on the version of Python or of a library."""
    data = file.read_bytes()
    if "MAIN" in file.name:
        return None  # Whoosh's, which hold the plugins
    if file.name == schema.PHRASEBOOK_FILE:
        book = Phrasebook(data)
        return [(phrase, book.meaning(phrase)) for phrase in sorted(book.phrases())], book.english_words
    if file.suffix == ".marshal":
        return marshal.loads(data)
    if file.suffix == ".trie":
        return sorted(marisa_trie.BinaryTrie().frombytes(data).keys())
    if file.suffix == ".npz":
        with np.load(file) as arrays:
            return [array.tolist() for array in arrays.values()]
    return data


def test_the_format_is_raised_with_any_change_to_what_an_index_holds(tmp_path, monkeypatch):
    sample = sample_index(tmp_path, monkeypatch)
    if digest(schema.FORMAT, sample) != schema.SAMPLE_DIGEST:
        line = f'FORMAT, SAMPLE_DIGEST = {schema.FORMAT + 1}, "{digest(schema.FORMAT + 1, sample)}"'
        pytest.fail(f"What an index holds has changed. In indexer/storage/schema.py, set\n{line}")


@pytest.mark.parametrize(
    ("module", "name", "value"),
    [
        (build, "_WEIGHTS", TextWeights(fading=0.351)),
        (analyzer, "stem", str.lower),
        (terms, "STEPS_PER_DOUBLING", 4),
        (schema, "FAMOUS_STARS", schema.FAMOUS_STARS + 1),
        (build, "texts_of", lambda plugin: (plugin.name, "", plugin.description)),
        (postings_writer, "SHORT", 8),
    ],
)
def test_a_change_is_noticed(module, name, value, tmp_path_factory, monkeypatch):
    before = digest(0, sample_index(tmp_path_factory.mktemp("before"), monkeypatch))
    monkeypatch.setattr(module, name, value)
    assert digest(0, sample_index(tmp_path_factory.mktemp("after"), monkeypatch)) != before
