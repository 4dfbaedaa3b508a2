import marshal

import pytest

from indexer.registry.catalogue import parse_catalogue
from indexer.registry.feed import parse_feed
from indexer.registry.join import join
from indexer.registry.plugin import Plugin
from tests.support import catalogue_bytes, catalogued, entry, feed_bytes, installing, release

COMMIT = "0123456789abcdef" * 2 + "01234567"


def from_git(url, **source):
    return release("1.0.0", type="git", url=url, commit=COMMIT, **source)


def parse(*entries):
    return parse_catalogue(catalogue_bytes(*entries), "catalogue").plugins


def joined(entries, *in_catalogue):
    return join(parse_feed(feed_bytes(*entries), "feed").plugins, parse(*in_catalogue))


@pytest.mark.parametrize(
    ("listed", "latest", "preferred"),
    [
        (["1.9.0", "2.0.0-rc.1", "1.10.0", "newest"], None, ["1.10.0", "1.9.0"]),
        (["1.0.0-rc.2", "1.0.0-rc.10"], None, ["1.0.0-rc.10", "1.0.0-rc.2"]),
        (["1.0.0", "2.0.0", "3.0.0-rc.1"], "3.0.0-rc.1", ["3.0.0-rc.1", "2.0.0", "1.0.0"]),
    ],
)
def test_releases_come_in_the_order_that_dsh_prefers(listed, latest, preferred):
    (plugin,) = parse(catalogued("tool", *map(release, listed)) | {"dist-tags": {"latest": latest}})
    assert [each.version for each in plugin.releases] == preferred
    assert Plugin.from_row(marshal.loads(marshal.dumps(plugin.to_row()))).releases[0].version == preferred[0]


@pytest.mark.parametrize(
    ("version", "target"),
    [
        (release("1.0.0"), "tool"),
        (release("1.0.0", registry="https://packages.example/"), None),
        (from_git("git+https://github.com/Ann/Tool.git", path="."), "github:Ann/Tool"),
        (from_git("https://github.com/ann/all", path="./packages/tool"), "github:ann/all#path:packages/tool"),
        (from_git("https://github.com/ann/all", path="a; rm"), None),
        (from_git("https://git.example/ann/tool"), None),
    ],
)
def test_a_source_becomes_a_target_only_if_one_can_name_it(version, target):
    assert [plugin.install_target for plugin in parse(catalogued("tool", version))] == [target]


def test_no_value_in_any_field_costs_another_entry():
    odd_values = [None, True, -1, 10**400, "", "\x1b[2J", "x" * 100_000, [[None]], {"en": [], "dsh": {}, "url": 3}]
    for value in odd_values:
        fields = ("name", "title", "description", "homepage", "repository", "metadata", "versions", "dist-tags")
        entries = [catalogued(f"a{place}") | {field: value} for place, field in enumerate(fields)]
        fields = ("version", "publishTimestamp", "engines", "source")
        entries += [catalogued(f"b{place}", release("1.0.0") | {field: value}) for place, field in enumerate(fields)]
        plugins = parse(value, *entries, catalogued("kept"))
        assert plugins[-1].id == "kept"
        assert all(plugin.description.isprintable() and plugin.releases[0].published < 2**32 for plugin in plugins)


def test_the_join_is_by_identity_and_never_by_name():
    feed = [installing("github:Ann/Shot#v1.0.0", "shot"), installing("term@2.0.0", "terminal")]
    own = catalogued("@ann/shot", from_git("https://github.com/ann/shot"))
    namesake = catalogued("shot", release("9.0.0"), repository={"url": "https://github.com/ann/shot"})
    shot, terminal, other = joined(feed, namesake, own, catalogued("term", release("2.0.0")))
    assert (shot.package, shot.releases[0].commit, shot.install_target) == (
        "@ann/shot",
        COMMIT,
        "github:Ann/Shot#v1.0.0",
    )
    assert (terminal.releases[0].version, terminal.install_target) == ("2.0.0", "term@2.0.0")
    assert (other.id, other.unchecked) == ("npm:shot", True)


@pytest.mark.parametrize(
    ("target", "versions"),
    [
        ("tool@latest", ["2.0.0", "1.1.0", "1.0.0"]),
        ("tool@^1.0.0", ["1.1.0", "1.0.0"]),
        ("tool@1.0.0", ["1.0.0"]),
        ("tool@3.0.0", []),
        ("tool@next", []),
        ("github:a/b", ["1.0.0"]),
        (f"github:a/b#{COMMIT[:7]}", ["1.0.0"]),
        ("github:a/b#stable", []),
    ],
)
def test_a_plugin_has_only_the_releases_that_its_target_would_install(target, versions):
    from_npm = catalogued("tool", *map(release, ["1.0.0", "1.1.0", "2.0.0"]))
    plugin, _ = joined([installing(target, "pinned")], from_npm, catalogued("b", from_git("github:a/b")))
    assert [each.version for each in plugin.releases] == versions


def test_a_catalogue_never_raises_trust():
    claims = {"security": {"status": "audited", "riskLevel": "low"}, "verification": {"level": 5}}
    health = {"status": "renamed", "renamedTo": "https://github.com/a/new"}
    bad = installing("github:a/old", "bad", security={"status": "audited", "riskLevel": "critical"}, repoHealth=health)
    known, unknown = joined([bad], catalogued("x", from_git("github:a/new"), **claims), catalogued("y", **claims))
    assert (known.security.risk_level, known.package) == ("critical", "x")
    assert (unknown.security.status, unknown.verification.level) == ("unknown", 0)


@pytest.mark.parametrize(
    ("in_feed", "english", "chinese"),
    [("", "From the catalogue", "来自目录"), ("Own", "Own", "来自目录"), ("自己的", "From the catalogue", "自己的")],
)
def test_a_catalogue_fills_an_empty_description_and_gives_the_other_language(in_feed, english, chinese):
    (plugin,) = joined(
        [entry("tool", in_feed)], catalogued("tool", description={"en": "From the catalogue", "zh-CN": "来自目录"})
    )
    assert (plugin.description, plugin.description_is_catalogued) == (in_feed or english, not in_feed)
    assert (plugin.description_in("en"), plugin.description_in("zh")) == (english, chinese)


def test_a_catalogue_written_by_hand_reads_like_a_clean_one():
    assert parse(catalogued("tool", release("1.0.0", None, 1_790_000_000_000, type="NPM "))) == parse(
        catalogued("tool")
    )
