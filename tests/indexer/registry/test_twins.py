"""A bad verdict holds for every spelling of the same code."""

from itertools import permutations

import pytest

from indexer.registry.feed import parse_feed
from tests.support import entry, feed_bytes, ids, installing

CRITICAL = {"security": {"status": "audited", "riskLevel": "critical"}}


def renamed(to, status="renamed"):
    return {"repoHealth": {"status": status, "renamedTo": f"https://github.com/{to}"}}


def in_every_order(*entries):
    return [parse_feed(feed_bytes(*order), "feed").plugins for order in permutations(entries)]


SAME_CODE = {
    "owner's case": [installing("github:Ann/b", "bad", **CRITICAL), installing("github:ann/b", "good")],
    "package's case": [installing("Tool", "bad", **CRITICAL), installing("tool", "good")],
    "tag": [installing("tool@latest", "bad", **CRITICAL), installing("tool", "good")],
    "version": [installing("@a/tool@1.0.0", "bad", **CRITICAL), installing("@a/tool@2.0.0", "good")],
    "ref": [installing("github:a/b#v1", "bad", **CRITICAL), installing("github:a/b.git", "good")],
    "folder": [installing("github:a/b#v1&path:/x/", "bad", **CRITICAL), installing("github:a/b#path:x", "good")],
    "repeated id": [entry("same", **CRITICAL), entry("same")],
    "repeated id, other target": [installing("one", "same", **CRITICAL), installing("two", "same")],
    "twin of a repeat": [entry("same"), installing("two", "same", **CRITICAL), installing("two", "good")],
    "renamed": [installing("github:a/old", "bad", **CRITICAL, **renamed("a/new")), installing("github:a/new", "good")],
    "renamed and deleted": [
        installing("github:a/old", "bad", **CRITICAL, **renamed("A/New.git", "deleted")),
        installing("github:a/new", "good"),
    ],
    "merged": [
        installing("github:a/old", "good", **renamed("a/new", "merged")),
        installing("github:a/new", "bad", **CRITICAL),
    ],
    "renamed twice": [
        installing("github:a/first", "bad", **CRITICAL, **renamed("a/second")),
        installing("github:a/second", "between", **renamed("a/third")),
        installing("github:a/third", "good"),
    ],
    "renamed to one unlisted name": [
        installing("github:a/one", "bad", **CRITICAL, **renamed("a/new")),
        installing("github:a/two", "good", **renamed("a/new")),
    ],
    "renamed with its package": [
        installing("old", "bad", alias="@a/old", **CRITICAL, **renamed("a/new")),
        installing("new", "good", alias="@a/new"),
    ],
    "twin of a former name": [
        installing("github:a/old", "old", **renamed("a/new")),
        installing("github:A/old#v1", "good"),
        installing("github:a/new", "bad", **CRITICAL),
    ],
    "package and repository": [
        installing("@x/pack", "bad", alias="@a/tool", **CRITICAL),
        installing("github:A/tool", "good"),
    ],
    "repository and package": [installing("github:a/tool", "bad", **CRITICAL), entry("good", alias="@a/tool")],
    "package and folder": [installing("github:a/all#path:p/x", "bad", **CRITICAL), entry("@a/x", alias="@a/all")],
    "package of a former name": [
        installing("github:a/old", "bad", **CRITICAL, **renamed("a/new")),
        installing("github:a/new", "good"),
        entry("new", alias="@a/new"),
    ],
    "merged into a folder": [
        installing("github:a/old", "bad", **CRITICAL, **renamed("a/all/tree/main/p/old", "merged")),
        installing("github:a/all#path:p/old", "good"),
    ],
    "no target": [entry("bad", install=None, alias="@a/b", **CRITICAL), installing("github:a/b", "good")],
    "pending twin": [installing("tool", "bad", **CRITICAL), entry("tool", security={"status": "pending"})],
    "high twin": [
        installing("tool", "bad", **CRITICAL),
        entry("tool", security={"status": "audited", "riskLevel": "high"}),
    ],
}


@pytest.mark.parametrize("kind", SAME_CODE)
def test_the_worst_verdict_holds_for_all(kind):
    for plugins in in_every_order(*SAME_CODE[kind]):
        assert {plugin.security for plugin in plugins} == {("audited", "critical")}
        assert len({plugin.id for plugin in plugins}) == len(plugins)


def test_other_code_keeps_its_own_verdict():
    others = ["github:a/b#path:y", "github:a/b", "github:c/b", "b", "@a/b"]
    entries = [installing(target, f"other-{place}") for place, target in enumerate(others)]
    plugins = parse_feed(feed_bytes(installing("github:a/b#path:x", "bad", **CRITICAL), *entries), "feed").plugins
    assert [plugin.id for plugin in plugins if plugin.security.risk_level != "low"] == ["bad"]


def test_only_a_danger_passes_between_a_package_and_its_repository_and_not_to_its_neighbours():
    untested = installing("github:a/tool", "source", verification={"level": 3}, security={"status": "pending"})
    for plugins in in_every_order(untested, entry("tool", alias="@a/tool")):
        assert {plugin.id for plugin in plugins if plugin.verification.level == 5 and plugin.security.is_low_risk} == {
            "tool"
        }
    bad, folder = entry("x", alias="@a/all", **CRITICAL), installing("github:a/all#path:y", "folder")
    for plugins in in_every_order(bad, entry("y", alias="@a/all"), folder, installing("github:a/all", "root")):
        assert [plugin.id for plugin in plugins if plugin.security.is_dangerous] == ["x"]


def test_a_repeated_id_does_not_make_other_code_this_plugin():
    for (plugin,) in in_every_order(installing("one", "same"), installing("two", "same")):
        assert len(plugin.identities) == 1
    for (plugin,) in in_every_order(*SAME_CODE["repeated id, other target"]):
        assert len(plugin.identities) == 2


def test_a_deleted_repository_is_deleted_in_any_spelling_but_a_forks_deletion_is_its_own():
    gone = {"repoHealth": {"status": "deleted"}}
    for plugins in in_every_order(installing("github:A/b", "gone", **gone), installing("github:a/b#v1", "twin")):
        assert {plugin.health for plugin in plugins} == {"deleted"}
    for plugins in in_every_order(installing("github:a/b", "gone", **gone), installing("github:a/b#path:x", "part")):
        assert {plugin.health for plugin in plugins} == {"deleted"}
    fork, original = installing("tool", "fork", alias="@c/tool", **gone), entry("tool", alias="@a/tool")
    assert [plugin.health for plugin in parse_feed(feed_bytes(fork, original), "feed").plugins] == ["deleted", ""]


def test_a_chain_of_renames_leaves_the_last_with_every_name():
    for (plugin,) in in_every_order(*SAME_CODE["renamed twice"]):
        assert (plugin.id, plugin.health) == ("good", "")
        assert set(plugin.identities) == {"github:a/first", "github:a/second", "github:a/third"}
        assert {"bad", "between"} <= set(plugin.former_names)


def test_every_spelling_finds_the_verdict(advisor_of):
    advisor = advisor_of(
        installing("github:a/old#v1", "bad", "Takes a screenshot", **CRITICAL, **renamed("a/unlisted")),
        installing("tool@1.0.0", "pinned", "Takes a screenshot", **CRITICAL),
    )
    assert ids(advisor.search("screenshot")) == []
    for spelling in ("github:A/old", "github:a/unlisted#v2", "https://github.com/a/unlisted", "npm:tool", "Tool@next"):
        assert [plugin.security.risk_level for plugin in advisor.find(spelling)] == ["critical"], spelling
