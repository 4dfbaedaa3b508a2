"""Several sources, or several versions of this program, in one home."""

import os

import filelock
import pytest

from advisor import Advisor
from advisor.paths import Paths
from advisor.settings import Settings
from tests.support import entry, feed_bytes, ids


@pytest.fixture
def offline(home, tmp_path):
    """Opens an Advisor on the source of this name, which can be fetched only the first time."""
    seen = set()

    def open_on(name):
        feed = tmp_path / f"{name}.json"
        advisor = Advisor(Settings(index_url=str(feed)), Paths.find(home))
        if name not in seen:
            seen.add(name)
            feed.write_bytes(feed_bytes(entry(name, "Takes a screenshot")))
            advisor.rebuild()
            feed.unlink()
        return advisor

    return open_on


@pytest.fixture
def as_edition(monkeypatch):
    from advisor import facade

    def switch(number):
        monkeypatch.setattr("indexer.cache.manifest.FORMAT", 1000 + number)
        facade._store_for.cache_clear()

    yield switch
    facade._store_for.cache_clear()


def test_two_sources_keep_their_own_index_and_feed(offline):
    with offline("one") as one, offline("two") as two:
        folders = one.manifest().folder, two.manifest().folder
        assert [ids(each.search("screenshot")) for each in (one, two, one)] == [["one"], ["two"], ["one"]]
        assert (one.manifest().folder, two.manifest().folder) == folders


def test_two_editions_share_the_feed_and_keep_their_own_index(offline, as_edition):
    folders = []
    for number in (1, 2, 1, 2):
        as_edition(number)
        with offline("one") as advisor:
            assert ids(advisor.search("screenshot")) == ["one"]
            folders.append(advisor.manifest().folder)
    assert folders[:2] == folders[2:]


def test_upgrades_push_out_their_own_caches_before_another_sources(offline, as_edition, home, monkeypatch):
    monkeypatch.setattr("indexer.cache.tidying.MAX_CACHES", 3)
    os.utime(offline("other").store.folder, (0, 0))
    for number in range(5):
        as_edition(number)
        with offline("one") as advisor:
            assert ids(advisor.search("screenshot")) == ["one"]
    assert len(list((home / "cache").iterdir())) == 3
    with offline("other") as other:
        assert ids(other.search("screenshot")) == ["other"]


def test_the_oldest_source_goes_unless_it_is_being_built(offline, monkeypatch):
    monkeypatch.setattr("indexer.cache.tidying.MAX_CACHES", 2)
    oldest, older = offline("a").store, offline("b").store
    with filelock.FileLock(oldest.lock_file):
        os.utime(oldest.folder, (0, 0))
        offline("c")
        assert oldest.feed_file.exists()
    os.utime(oldest.folder, (0, 0))
    os.utime(older.folder, (1, 1))
    offline("d")
    assert (oldest.folder.exists(), older.folder.exists(), len(list(oldest.root.iterdir()))) == (False, False, 2)
