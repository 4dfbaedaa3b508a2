"""An expired index answers at once, and one detached process refreshes it."""

import json
import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import filelock
import pytest

from tests.support import entry, feed_bytes, ids, run, serve


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def wait_for_refresh(store, has_ended):
    """So that none outlives its test."""
    wait_until(has_ended)
    with filelock.FileLock(store.folder / "build.lock"):
        pass


def expire(store):
    manifest = store.manifest()
    store.manifest_file.write_bytes(
        manifest._replace(origin=manifest.origin._replace(checked_at=time.time() - 2.5 * 86400)).to_json()
    )


def search():
    done = run("search", "screenshot", "--json")
    assert done.returncode == 0, done.stderr
    return [hit["id"] for hit in json.loads(done.stdout)["hits"]], done.stderr


@pytest.fixture
def registry(monkeypatch):
    """Lists one plugin, called `name`, and answers only while `open` is set."""
    state = SimpleNamespace(status=200, name="old", requests=[], open=threading.Event())
    state.open.set()

    def respond(request):
        state.requests.append(request.path)
        state.open.wait()
        request.reply(state.status, feed_bytes(entry(state.name, "Takes a screenshot")))

    with serve(respond) as url:
        monkeypatch.setenv("PLUGIN_ADVISOR_INDEX_URL", url)
        monkeypatch.setenv("PLUGIN_ADVISOR_TIMEOUT_MS", "120000")
        yield state
        state.open.set()


def test_searches_answer_while_one_refresh_waits_for_the_registry(registry, advisor_of):
    advisor = advisor_of()
    assert ids(advisor.search("screenshot")) == ["old"]
    expire(advisor.store)
    registry.open.clear()
    registry.name = "new"
    with ThreadPoolExecutor() as pool:
        for hits, notice in pool.map(lambda _: search(), range(4)):
            assert hits == ["old"]
            assert "2 days old, and is being refreshed" in notice
    registry.open.set()
    wait_for_refresh(advisor.store, lambda: not advisor.store.attempt_file.exists())
    assert search() == (["new"], "")
    assert ids(advisor.search("screenshot")) == ["new"]
    assert len(registry.requests) == 2


def test_a_failed_refresh_is_reported_and_retried_only_after_a_pause(registry, advisor_of):
    advisor = advisor_of()
    store = advisor.store
    advisor.rebuild()
    expire(store)
    registry.status = 429
    search()
    wait_for_refresh(store, store.last_failure)
    failed_at = store.attempt_file.stat().st_mtime_ns
    hits, notice = search()
    assert hits == ["old"]
    assert "2 days old" in notice
    assert "HTTP 429" in notice
    assert (len(registry.requests), store.attempt_file.stat().st_mtime_ns) == (2, failed_at)
    registry.status = 200
    os.utime(store.attempt_file, (0, 0))
    search()
    wait_for_refresh(store, lambda: not store.attempt_file.exists())
    assert search() == (["old"], "")


def test_only_one_of_many_claims_the_refresh(advisor_of):
    store = advisor_of().store
    store.make_private()
    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(lambda _: store.claim_refresh(), range(50))) == 1


def test_the_starter_list_answers_until_the_first_fetch(registry, advisor_of):
    registry.status = 403
    advisor = advisor_of()
    for query in ("OCR", "终端", "memory", "cost", "通知"):
        result = advisor.search(query)
        assert result.hits
        assert all(hit.plugin.unchecked and not hit.plugin.verification.level for hit in result.hits)
        assert "starter list" in result.notices[0].en
        assert "HTTP 403" in result.notices[0].en
    assert len(registry.requests) == 1
    registry.status = 200
    os.utime(advisor.store.attempt_file, (0, 0))
    assert "unchecked" in search()[1]
    wait_for_refresh(advisor.store, lambda: not advisor.store.attempt_file.exists())
    result = advisor.search()
    assert (ids(result), result.notices) == (["old"], [])


def test_a_refresh_that_cannot_start_is_not_promised(registry, advisor_of, monkeypatch):
    def read_only(*_, **__):
        raise OSError(30, "Read-only file system")

    advisor = advisor_of()
    advisor.rebuild()
    expire(advisor.store)
    monkeypatch.setattr("pathlib.Path.touch", read_only)  # modes don't stop root, or Windows
    result = advisor.search("screenshot")
    assert ids(result) == ["old"]
    assert "Read-only file system" in result.notices[0].en
