import json

import pytest

from indexer.registry import document, values
from indexer.registry.document import FeedError
from indexer.registry.feed import parse_feed
from tests.support import entry, feed_bytes

CHINESE = "把截图里的文字识别出来，再翻译成英文"
CLEAN = feed_bytes(entry("shot", CHINESE, stars=1234), entry("term", "A terminal"))


def parse(body):
    return parse_feed(body, "feed.json")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_feed_saved_on_windows_reads_like_a_clean_one(encoding):
    text = json.dumps(json.loads(CLEAN), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert parse(text.encode(encoding)) == parse(CLEAN)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        pytest.param(b"", "is empty", id="empty"),
        pytest.param(CLEAN[:-20], "cut short", id="cut"),
        pytest.param(CLEAN.decode().encode("gbk"), "not UTF-8", id="gbk"),
        pytest.param(f"\n<html>{CHINESE}</html>".encode("gbk"), "web page", id="gbk-login-page"),
        pytest.param(b"[]", "no `plugins`", id="list"),
        pytest.param(b'{"plugins": {}}', "no `plugins`", id="table"),
        pytest.param(b'{"plugins": [null, 3, {}]}', "no usable plugins", id="junk"),
        pytest.param(b"[" * 1_000_000, "nested too deeply", id="deep"),
    ],
)
def test_an_unusable_feed_is_named_with_its_cause(body, cause):
    with pytest.raises(FeedError, match=f"^feed.json .*{cause}"):
        parse(body)


def test_too_many_entries_are_refused(monkeypatch):
    monkeypatch.setattr(document, "MAX_ENTRIES", 1)
    with pytest.raises(FeedError, match="limit of 1 entries"):
        parse(CLEAN)


def test_an_unusable_entry_costs_only_itself():
    parsed = parse(feed_bytes(None, "text", [], {"stars": 3}, entry("kept", "first"), entry("kept", "second")))
    assert [(plugin.id, plugin.description) for plugin in parsed.plugins] == [("kept", "first")]
    assert parsed.skipped == 5


@pytest.mark.parametrize("field", [*entry("x"), "alias", "kind", "source", "repoHealth"])
def test_no_value_in_any_field_costs_another_entry(field):
    odd_values = [None, True, -1, 10**400, float("nan"), "", "\0", "x" * 100_000, [[None]], {"status": [], "level": {}}]
    for value in odd_values:
        odd, kept = parse(feed_bytes(entry("odd") | {field: value}, entry("kept"))).plugins
        assert kept.id == "kept"
        assert 0 <= odd.stars <= values.MAX_STARS
        assert len(odd.description) <= values.MAX_DESCRIPTION
        assert len(odd.name) <= values.MAX_NAME


@pytest.mark.parametrize(
    ("written", "mended"),
    [
        (rb"half \ud83d emoji", "half emoji"),
        (b"stray \xff byte", "stray \ufffd byte"),
        (b"raw\tcontrol\ncharacters\0", "raw control characters"),
        (rb"\u001b[31mred\u001b[0m \u001b]0;title\u0007\u202etext", "red text"),
        ("\ufffd".encode() * 20, "\ufffd" * 20),
    ],
)
def test_a_bad_character_is_mended(written, mended):
    (plugin,) = parse(feed_bytes(entry("one", "HERE")).replace(b"HERE", written)).plugins
    assert plugin.description == mended


def test_values_from_a_spreadsheet():
    typed = entry("a", float("nan"), id=7, stars="1,234", topics="ui, tools", verification={"level": "5"})
    (plugin,) = parse(feed_bytes(typed)).plugins
    assert (plugin.id, plugin.description, plugin.stars, plugin.topics) == ("7", "", 1234, ("ui", "tools"))
    assert plugin.verification.level == 5


def test_repositories_renamed_to_each_other_leave_one():
    def renamed(old, new):
        health = {"status": "renamed", "renamedTo": f"https://github.com/o/{new}"}
        return entry(old, install=f"dsh plugin --profile web add github:o/{old}", repoHealth=health)

    plugins = parse(feed_bytes(renamed("a", "b"), renamed("b", "a"), renamed("c", "c"))).plugins
    assert [plugin.id for plugin in plugins] == ["b", "c"]
    assert "o/a" in plugins[0].former_names


def test_a_format_key_does_not_make_the_feed_a_catalogue():
    assert parse(CLEAN.replace(b"{", b'{"format": 2, ', 1)) == parse(CLEAN)
