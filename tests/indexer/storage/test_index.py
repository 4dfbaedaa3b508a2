import pytest
from whoosh import index as whoosh_index
from whoosh.qparser import QueryParser
from whoosh.query import FuzzyTerm

from indexer.registry.plugin import Plugin
from indexer.registry.targets import install_command, is_target, target_in
from tests.support import entry


def test_whoosh_itself_can_search_the_index(advisor_of):
    advisor = advisor_of(entry("kiln", "Firing pottery"), entry("loom", "Weaving, 织布机"), entry("pottery", "Clay"))
    index = whoosh_index.open_dir(str(advisor.store.folder / advisor.manifest().folder))
    with index.searcher() as searcher:

        def found(text):
            return [hit.docnum for hit in searcher.search(QueryParser("text", index.schema).parse(text))]

        assert [sorted(found("potteries")), found("clay"), found("织布")] == [[0, 2], [2], [1]]
        assert [found("weav*"), found("glaze"), found("clay OR glaze")] == [[1], [], [2]]
        assert [hit.docnum for hit in searcher.search(FuzzyTerm("text", "klin", maxdist=2))] == [0]
        assert searcher.reader().most_frequent_terms("text", 1, "pott")[0][1] == b"potteri"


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
