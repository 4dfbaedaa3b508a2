"""Narrow encodings, Chinese paths, and streams that are closed or full."""

import json
import os
import subprocess

import pytest

from tests.support import COMMAND, entry, feed_bytes, run

DESCRIPTION = "截图转文字 🙂 café"


@pytest.fixture(autouse=True)
def index(advisor_of):
    advisor_of(entry("shot", DESCRIPTION))


@pytest.mark.parametrize(("encoding", "shown"), [("gbk", "截图转文字 ? café"), ("ascii", "????? ? caf?")])
def test_a_narrow_console(encoding, shown):
    options = {"env": {"PYTHONIOENCODING": encoding}, "encoding": encoding}
    card = run("search", "截图", **options)
    assert (card.returncode, card.stderr) == (0, "")
    assert shown in card.stdout
    assert "plugin-advisor install shot" in card.stdout
    assert json.loads(run("search", "截图", "--json", **options).stdout)["hits"][0]["description"] == DESCRIPTION


def test_chinese_paths_on_an_ascii_console(tmp_path):
    folder = tmp_path / "张三 的文件"
    folder.mkdir()
    (folder / "插件.json").write_bytes(feed_bytes(entry("shot", DESCRIPTION)))
    env = {
        "PLUGIN_ADVISOR_HOME": str(folder),
        "PLUGIN_ADVISOR_INDEX_URL": str(folder / "插件.json"),
        "PYTHONIOENCODING": "ascii",
    }
    for arguments in (["search", "截图"], ["status"]):
        done = run(*arguments, env=env)
        assert (done.returncode, done.stderr) == (0, "")


def run_with(arguments, **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return run(*arguments, capture_output=False, env={"PYTHONUNBUFFERED": ""}, **streams)


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.mark.parametrize("command", ["search", "config", "--help"])
def test_a_closed_pipe_is_no_error(closed_pipe, command):
    done = run_with([command], stdout=closed_pipe)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(("arguments", "status"), [(["search", "--limit", "0"], 2), (["show", "nothing"], 1), ([], 2)])
def test_a_closed_stderr_keeps_the_exit_status(closed_pipe, arguments, status):
    assert run_with(arguments, stderr=closed_pipe).returncode == status


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("command", ["search", "config"])
def test_output_to_a_full_disk_is_one_line(command):
    with open("/dev/full", "w") as full:
        done = run_with([command], stdout=full)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 2
    assert "No space left" in line


@pytest.mark.skipif(os.name != "posix", reason="needs sh to close a stream")
@pytest.mark.parametrize("closing", [">&-", "2>&-"])
def test_a_stream_that_was_never_open(closing):
    done = subprocess.run(["sh", "-c", f'"$@" {closing}', "sh", *COMMAND, "search", "--json"], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
