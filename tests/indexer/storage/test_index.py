import pytest
from whoosh import index as whoosh_index
from whoosh.qparser import QueryParser

from indexer.analysis.analyzer import make_analyzer
from indexer.analysis.terms import TermExtractor
from indexer.analysis.weights import TextWeights
from indexer.registry.plugin import Plugin
from indexer.registry.targets import install_command, is_target, target_in
from lexicon.compile import compile_lexicon
from lexicon.rows import Concept
from tests.support import entry


def terms(text, phrasebook=None):
    return [token.text for token in make_analyzer(phrasebook)(text)]


def test_english_is_split_and_stemmed():
    assert terms("session-exports fileViewer") == ["session", "export", "fileview", "file", "viewer"]


def test_symbols_stay_in_language_names():
    assert terms("C++, c# and ASP.NET") == ["c++", "c#", "and", "asp", ".net"]


def test_a_known_brand_is_not_split():
    assert terms("JavaScript", compile_lexicon()) == ["javascript"]


def test_chinese_gives_words_and_bigrams():
    assert {"数据库", "数据", "据库", "库管", "管理"} <= set(terms("数据库管理"))


def test_the_lexicon_teaches_jieba():
    taught = compile_lexicon((Concept(("glimfrost", "霜岚匣"), ()),))
    assert "霜岚匣" in terms("打开霜岚匣", taught)
    assert "霜岚匣" not in terms("打开霜岚匣")


def test_a_concept_is_not_found_across_two_words():
    extract = TermExtractor(compile_lexicon(), TextWeights()).extract
    assert extract("开发").named
    assert not extract("开发").named & extract("打开发布").named


def test_whoosh_itself_can_search_the_index(advisor_of):
    advisor = advisor_of(entry("kiln", "Firing pottery"), entry("loom", "Weaving, 织布机"), entry("pottery", "Clay"))
    index = whoosh_index.open_dir(str(advisor.store.folder / advisor.manifest().folder))
    with index.searcher() as searcher:

        def found(text):
            return [hit.docnum for hit in searcher.search(QueryParser("text", index.schema).parse(text))]

        assert [sorted(found("potteries")), found("clay"), found("织布")] == [[0, 2], [2], [1]]


def test_a_plugin_comes_back_as_it_went_in(advisor_of):
    (plugin,) = advisor_of(entry("kiln", "烧窑 🎨", stars=7, topics=["fun"], alias="@ann/kiln")).find("ann/kiln")
    assert isinstance(plugin, Plugin)
    assert (plugin.description, plugin.stars, plugin.topics, plugin.owner) == ("烧窑 🎨", 7, ("fun",), "ann")
    assert (plugin.verification.level, plugin.security.risk_level) == (5, "low")


@pytest.mark.parametrize(
    "target", ["a", "a@1.2.0-rc.1", "@s/a@^1", "github:o/r", "github:o/r#v1", "github:o/r#4f2a&path:/packages/@s/a"]
)
def test_targets_survive_their_command(target):
    assert target_in(install_command(target)) == target


@pytest.mark.parametrize(
    "text",
    [
        "",
        "-a",
        "a b",
        "a;b",
        "$(a)",
        "../a",
        "./a",
        "/a",
        "a.tgz",
        "a@file:b",
        "a\n",
        "github:o/r#path:../a",
        "https://a/b",
    ],
)
def test_other_text_is_no_target(text):
    assert not is_target(text)
