"""The network never costs the user a working index."""

import gzip
import socket
import struct

import pytest

from advisor import AdvisorError
from tests.support import entry, feed_bytes, ids, run, serve

FEED = feed_bytes(entry("shot", "Takes a screenshot"))


def reset(request):
    request.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    request.connection.close()


FAULTS = {
    "HTTP 403": lambda request: request.reply(403, b"Blocked"),
    "HTTP 429": lambda request: request.reply(429, Retry_After=3600),
    "HTTP 502": lambda request: request.reply(502),
    "web page": lambda request: request.reply(200, b"<!doctype html><title>Log in</title>"),
    "no `plugins`": lambda request: request.reply(200, b'{"error": "busy"}'),
    "no usable plugins": lambda request: request.reply(200, b'{"plugins": []}'),
    "cut short": lambda request: request.reply(200, FEED[:50], Content_Length=len(FEED)),
    "cut short or is not JSON": lambda request: request.reply(200, gzip.compress(FEED)[:-60], Content_Encoding="gzip"),
    "damaged": lambda request: request.reply(200, FEED, Content_Encoding="gzip"),
    "Try again": reset,
    "timed out": lambda request: request.rfile.read(1),
    "redirects in a loop": lambda request: request.reply(302, Location=request.path),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_fault_is_one_line_and_the_old_index_goes_on(advisor_of, monkeypatch, cause):
    monkeypatch.setattr("indexer.cache.download.RETRY_PAUSES", (0,))
    answers = [lambda request: request.reply(200, FEED)]
    with serve(lambda request: answers[-1](request)) as url:
        monkeypatch.setenv("PLUGIN_ADVISOR_INDEX_URL", f"{url}/feed?token=SECRET")
        advisor = advisor_of(config="cache_ttl_ms = 0\ntimeout_ms = 1500")
        advisor.rebuild()
        answers.append(FAULTS[cause])
        with pytest.raises(AdvisorError, match=cause) as caught:
            advisor.refresh()
    result = advisor.search("screenshot")
    (notice,) = result.notices
    assert ids(result) == ["shot"]
    assert notice.en.endswith(f"old, and the last refresh failed: {caught.value}")
    assert "SECRET" not in notice.en


def test_the_command_line_with_a_source_that_fails_later():
    answers = [lambda request: request.reply(200, gzip.compress(FEED), Content_Encoding="gzip")]
    with serve(lambda request: answers[-1](request)) as url:
        source = url.replace("//", "//me:SECRET@") + "/feed?token=SECRET"
        built = run("rebuild-index", "--source", source)
        answers.append(FAULTS["HTTP 403"])
        failed = run("rebuild-index", "--source", source)
    assert (built.returncode, built.stderr) == (0, "")
    assert "Indexed 1 " in built.stdout
    assert (failed.returncode, failed.stdout) == (2, "")
    assert failed.stderr == f"Error: {url}/feed answered HTTP 403 Forbidden. Check the address and your proxy.\n"
    assert "install shot" in run("search", "screenshot").stdout
    status = run("status").stdout
    assert f"{url}/feed\n" in status
    assert "SECRET" not in status
