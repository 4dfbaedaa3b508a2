"""Damage to the cache, and changes of source, as an Advisor meets them."""

import json
import os
import shutil
import stat

import pytest

from advisor import Advisor, AdvisorError, background
from indexer.cache import atomic
from indexer.cache.atomic import write_atomically
from tests.support import entry, feed_bytes, ids, serve

SHOT = entry("shot", "Takes a screenshot")
FORMAT_1 = (
    b'{"format": 1, "origin": {"source": "http://127.0.0.1:1/feed.json", "index_url": "http://127.0.0.1:1/feed.json", '
    b'"etag": "W/\\"7\\"", "checked_at": 1793836800.5}, "entries": 1, '
    b'"sha256": "980ab45bb2753b5d26c26a14458998c0aec82632fe99aabdd825f42e56cf0048"}\n'
    b'{"generatedAt": "2026-11-05", "plugins": [{"id": "kept"}]}'
)
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX's modes, or to change a mapped file")


@pytest.fixture(autouse=True)
def no_detached_refresh(monkeypatch):
    monkeypatch.setattr(background, "start_refresh", lambda *_: None)


@pytest.fixture
def offline(advisor_of, feed_file):
    """A closed Advisor with an index of SHOT, whose source is gone."""
    advisor = advisor_of(SHOT)
    feed_file.unlink()
    return advisor


def found():
    with Advisor.open() as advisor:
        return ids(advisor.search("screenshot"))


def is_starter():
    with Advisor.open() as advisor:
        return advisor.manifest().is_starter


def overwrite(file):
    before = file.stat()
    file.write_bytes(b"\xff" * before.st_size)
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns + 10**10))  # some clocks tick slowly


DAMAGE = {
    "truncated": lambda file: os.truncate(file, file.stat().st_size // 2),
    "emptied": lambda file: os.truncate(file, 0),
    "deleted": os.remove,
    "overwritten": overwrite,
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("stays_open", [False, pytest.param(True, marks=posix_only)])
def test_each_damaged_index_file_is_rebuilt_offline(offline, damage, stays_open):
    for place in range(len(offline.manifest().files)):
        manifest = offline.manifest()
        if not stays_open:
            offline.close()
        DAMAGE[damage](offline.store.folder / manifest.folder / sorted(manifest.files)[place])
        assert ids(offline.search("screenshot")) == ["shot"]
        assert offline.manifest().folder != manifest.folder
    assert len(list(offline.store.folder.glob("index-*"))) == 1


@pytest.mark.filterwarnings("ignore::ResourceWarning")  # Whoosh leaves a file that it rejects to the collector
@pytest.mark.parametrize("mended_by", ["search", "rebuild"])
def test_damage_that_keeps_size_and_date(advisor_of, mended_by):
    advisor = advisor_of(SHOT)
    (file,) = advisor.store.folder.glob("index-*/*.toc")
    before = file.stat()
    file.write_bytes(bytes(before.st_size))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert mended_by == "search" or advisor.rebuild().built
    assert found() == ["shot"]


def test_a_copied_cache_needs_no_rebuild(offline, home, tmp_path):
    shutil.copytree(home, tmp_path / "副本", copy_function=shutil.copy)
    with Advisor.open(tmp_path / "副本") as copy:
        assert copy.manifest().folder == offline.manifest().folder


def test_a_damaged_manifest_is_rebuilt_offline(offline):
    file = offline.store.manifest_file
    good = json.loads(file.read_bytes())
    source = good["origin"][:2]
    changes = [
        *({key: None} for key in good),
        *({"files": files} for files in ([], {}, {"a": 1}, {"a": [1]}, {"\0": [1, 2, 3]})),
        *({"origin": [*source, "", when]} for when in ("today", float("inf"), float("nan"))),
        {"origin": [7, source[1]]},
        {"recipe": "format 0, cpython-39, lexicon 0"},
    ]
    texts = ["", "{", "[]", "null", "{}", "[" * 100_000, *(json.dumps(good | change) for change in changes)]
    for text in texts:
        file.write_text(text)
        assert found() == ["shot"], text[:300]
        assert type(offline.store.manifest().indexed) is int


def test_a_damaged_saved_feed_is_fetched_again(advisor_of):
    store = advisor_of(SHOT).store
    good = store.feed_file.read_bytes()
    wrong_types = good.replace(b'"entries": 1', b'"entries": []'), good.replace(b'"checked_at": ', b'"checked_at": -')
    for damaged in (b"", good[:-5], b"[]\n", b"\xff\n", b"[" * 100_000, *wrong_types):
        store.feed_file.write_bytes(damaged)
        store.manifest_file.unlink()
        assert found() == ["shot"]
        assert store.feed_file.read_bytes() != damaged


def test_a_saved_feed_of_format_1_opens(home, monkeypatch):
    monkeypatch.setenv("PLUGIN_ADVISOR_INDEX_URL", "http://127.0.0.1:1/feed.json")
    monkeypatch.setattr("indexer.cache.copies.fetch", lambda *_: pytest.fail("fetched"))
    (home / "cache").mkdir(mode=0o700)
    (home / "cache" / "saved-feed").write_bytes(FORMAT_1)
    with Advisor.open() as advisor:
        assert [plugin.id for plugin in advisor.find("kept")] == ["kept"]
        assert advisor.manifest().origin[2:] == ('W/"7"', 1793836800.5)


def test_a_damaged_record_of_failure_costs_no_answer(advisor_of):
    advisor = advisor_of(SHOT, config="cache_ttl_ms = 0")
    advisor.store.attempt_file.write_bytes(b"\xff\x1b[2J\n\0" * 5000)
    result = advisor.search("screenshot")
    assert ids(result) == ["shot"]
    assert result.notices[0].en.isprintable()


@pytest.mark.parametrize("saved_feed_is_lost", [False, True])
def test_a_feed_under_half_its_size_needs_force(advisor_of, feed_file, saved_feed_is_lost):
    advisor = advisor_of(SHOT, entry("b"), entry("c"))
    if saved_feed_is_lost:
        advisor.store.feed_file.unlink()
    feed_file.write_bytes(feed_bytes(entry("b")))
    with pytest.raises(AdvisorError, match=r"under half of the previous 3.*--force"):
        advisor.rebuild()
    assert found() == ["shot"]
    assert advisor.rebuild(force=True).manifest.indexed == 1


@pytest.fixture
def mirror(tmp_path):
    file = tmp_path / "mirror.json"
    file.write_bytes(feed_bytes(entry("mirrored", "Takes a screenshot")))
    return file


def test_a_source_lasts_until_the_next_rebuild(advisor_of, mirror):
    advisor = advisor_of(SHOT, entry("b"), entry("c"), config="cache_ttl_ms = 0")
    advisor.rebuild(str(mirror))  # smaller, but from another source
    advisor.refresh()
    advisor.store.manifest_file.unlink()
    assert found() == ["mirrored"]
    advisor.rebuild()
    assert found() == ["shot"]


def test_a_source_belongs_to_the_index_url_that_was_in_force(advisor_of, mirror, monkeypatch, tmp_path):
    advisor_of(SHOT).rebuild(str(mirror))
    with monkeypatch.context() as changed:
        changed.setenv("PLUGIN_ADVISOR_INDEX_URL", str(tmp_path / "missing.json"))
        assert is_starter()
    assert found() == ["mirrored"]


def test_a_source_that_becomes_index_url_works_offline(advisor_of, mirror, monkeypatch):
    advisor_of().rebuild(str(mirror))
    mirror.unlink()
    monkeypatch.setenv("PLUGIN_ADVISOR_INDEX_URL", str(mirror))
    assert found() == ["mirrored"]


def test_index_url_changed_and_changed_back(offline, monkeypatch, tmp_path):
    with monkeypatch.context() as changed:
        changed.setenv("PLUGIN_ADVISOR_INDEX_URL", str(tmp_path / "missing.json"))
        assert is_starter()
    assert found() == ["shot"]
    assert not offline.store.last_failure()


def test_a_late_refresh_leaves_a_new_index_urls_index_alone(advisor_of, mirror, monkeypatch):
    old = advisor_of(SHOT, config="cache_ttl_ms = 0")
    monkeypatch.setenv("PLUGIN_ADVISOR_INDEX_URL", str(mirror))
    assert found() == ["mirrored"]
    mirror.unlink()
    old.refresh()
    assert found() == ["mirrored"]


def test_an_unchanged_feed_is_neither_downloaded_nor_built(advisor_of):
    asked = []

    def respond(request):
        asked.append(request.headers["If-None-Match"])
        request.reply(304) if asked[-1] else request.reply(200, feed_bytes(SHOT), ETag='W/"1"')

    with serve(respond) as url:
        advisor = advisor_of()
        assert [advisor.rebuild(url, force).built for force in (False, False, True)] == [True, False, True]
    assert asked == [None, 'W/"1"', None]


def test_a_damaged_starter_index_does_not_wait_for_the_network(advisor_of, monkeypatch):
    asked = []
    with serve(lambda request: (asked.append(1), request.reply(403))) as url:
        monkeypatch.setenv("PLUGIN_ADVISOR_INDEX_URL", url)
        assert is_starter()
        shutil.rmtree(*advisor_of().store.folder.glob("index-*"))
        assert is_starter()
    assert len(asked) == 1


@posix_only
def test_an_index_that_others_could_write_is_never_unpickled(offline):
    store, before = offline.store, offline.store.manifest()
    store.folder.chmod(0o777)
    assert found() == ["shot"]
    assert store.manifest().folder != before.folder
    for path in (store.folder, store.folder / store.manifest().folder, store.manifest_file, store.feed_file):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0


@pytest.mark.parametrize("refusals", [2, 100])
def test_replacing_waits_for_a_reader_as_windows_needs(tmp_path, monkeypatch, refusals):
    replace, left = os.replace, iter(range(1, refusals + 1))

    def busy(*paths):
        if next(left, None):
            raise PermissionError(13, "Access is denied")
        replace(*paths)

    monkeypatch.setattr(os, "replace", busy)
    monkeypatch.setattr(atomic, "_RETRY_PAUSES", (0, 0, 0))
    file = tmp_path / "file"
    file.write_bytes(b"old")
    if refusals == 2:
        write_atomically(file, b"new")
    else:
        with pytest.raises(PermissionError):
            write_atomically(file, b"new")
    assert file.read_bytes() == (b"new" if refusals == 2 else b"old")
    assert not list(tmp_path.glob("*.partial"))


@pytest.mark.parametrize("index_is_lost", [False, True])
@pytest.mark.parametrize(
    "loss", [{"security": None}, {"security": {"status": "audited"}}, {"verification": "5"}, {"install": None}], ids=str
)
def test_a_feed_that_lost_a_field_of_the_gates_needs_force(advisor_of, feed_file, loss, index_is_lost):
    advisor = advisor_of(SHOT)
    if index_is_lost:
        advisor.store.manifest_file.unlink()
    feed_file.write_bytes(feed_bytes(SHOT | loss))
    with pytest.raises(AdvisorError, match=rf"0 plugins with `{next(iter(loss))}`.*--force"):
        advisor.rebuild()
    assert found() == ["shot"]
    advisor.rebuild(force=True)
    assert found() == []


@pytest.mark.parametrize("verdict", [{"status": "pending"}, {"status": "audited", "riskLevel": "critical"}], ids=str)
def test_worse_verdicts_are_no_loss(advisor_of, verdict):
    advisor_of(SHOT)
    advisor_of(SHOT | {"security": verdict})
    assert found() == []
