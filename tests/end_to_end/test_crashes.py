"""A crash costs no index, and leaves no lock and no pile of folders."""

import os
import signal
import subprocess
import sys
import threading

import pytest

from tests.support import COMMAND, entry, feed_bytes, ids, run, serve

OLD, NEW = entry("old", "Takes a screenshot"), entry("new", "Takes a screenshot")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX's signals or resource limits")

# The real command, struck down just before the first call of this name on such a file.
STRIKE = """
import os, signal, sys
number, event, file = int(sys.argv.pop(1)), sys.argv.pop(1), sys.argv.pop(1)
struck = []
def strike(name, arguments):
    if name == event and file in str(arguments[0]) and not struck:
        struck.append(True)
        os.kill(os.getpid(), number)
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(strike)
import runpy
runpy.run_module("advisor", run_name="__main__")
"""
MOMENTS = [
    ("open", "postings.bin", "old"),
    ("os.rename", "saved-feed", "old"),
    ("os.rename", "current.json", "old"),
    ("shutil.rmtree", "index-", "new"),
]


def rebuild_struck(number, event, file):
    command = [sys.executable, "-c", STRIKE, str(int(number)), event, file, "rebuild-index"]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)


def assert_tidy(store):
    assert {path.name for path in store.folder.iterdir()} - {"build.lock"} == {
        "current.json",
        "saved-feed",
        store.manifest().folder,
    }


@pytest.fixture
def advisor(advisor_of, feed_file):
    """Open on OLD, as a running server is, while the source has moved on to NEW."""
    advisor = advisor_of(OLD)
    assert ids(advisor.search("screenshot")) == ["old"]
    feed_file.write_bytes(feed_bytes(NEW))
    return advisor


@pytest.mark.parametrize(("event", "file", "answer"), MOMENTS)
def test_a_killed_rebuild(advisor, event, file, answer):
    if event == "shutil.rmtree":
        file = advisor.manifest().folder
    assert rebuild_struck(signal.SIGTERM, event, file).returncode not in (0, 1, 2)
    assert ids(advisor.search("screenshot")) == [answer]
    advisor.close()
    advisor.rebuild()
    assert ids(advisor.search("screenshot")) == ["new"]
    assert_tidy(advisor.store)


@posix_only
@pytest.mark.parametrize(
    ("event", "file"),
    [("import", "click"), ("import", "msgspec"), ("open", "postings.bin"), ("os.rename", "current.json")],
)
def test_ctrl_c(advisor, event, file):
    done = rebuild_struck(signal.SIGINT, event, file)
    in_both = " 错误：已中断。" * (file == "click")  # so early, the language is not known
    assert (done.returncode, done.stderr) == (2, f"Error: Interrupted.{in_both}\n")
    assert ids(advisor.search("screenshot")) == ["old"]
    assert_tidy(advisor.store)


def run_on_a_full_disk(room, *arguments):
    limit = f"import resource, runpy; resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))"
    command = [sys.executable, "-B", "-c", f"{limit}; runpy.run_module('advisor', run_name='__main__')", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)


@posix_only
@pytest.mark.parametrize("room", [0, 2000, 100_000])
def test_a_full_disk(advisor, room):
    done = run_on_a_full_disk(room, "rebuild-index")
    (line,) = done.stderr.splitlines()
    assert done.returncode == 2
    assert "Free some space" in line
    assert ids(advisor.search("screenshot")) == ["old"]
    assert_tidy(advisor.store)


def test_builders_and_searchers_at_once(advisor):
    commands = [["rebuild-index", "--force"]] * 3 + [["search", "screenshot"]] * 2
    processes = [
        subprocess.Popen([*COMMAND, *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        for command in commands
    ]
    for _ in range(10):  # not until they end, as this loop can win the lock every time
        advisor.rebuild(force=True)
    while any(process.poll() is None for process in processes):
        assert ids(advisor.search("screenshot")) in (["old"], ["new"])
        advisor.close()
    assert [(process.communicate()[1], process.returncode) for process in processes] == [(b"", 0)] * 5
    advisor.close()
    advisor.rebuild()
    assert_tidy(advisor.store)


def test_a_rebuild_killed_in_its_download_holds_no_lock(advisor):
    asked = threading.Event()
    with (
        serve(lambda request: (asked.set(), request.rfile.read(1))) as url,
        subprocess.Popen([*COMMAND, "rebuild-index", "--source", url]) as process,
    ):
        assert asked.wait(120)
        assert run("search", "screenshot").returncode == 0
        process.kill()
    assert advisor.rebuild().built
