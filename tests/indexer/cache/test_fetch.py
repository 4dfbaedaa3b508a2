import gzip
import socket
import time
import tracemalloc
from contextlib import suppress

import pytest

from indexer.cache import body, download
from indexer.cache import fetch as fetching
from indexer.cache.source import locate, public_name
from indexer.registry.document import FeedError
from tests.support import serve

BODY = b'{"plugins": []}' * 100


def fetch(source, etag="", timeout_ms=10_000):
    return fetching.fetch(source, etag, timeout_ms, lambda _: None)


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    """Fails the test before any other host is even looked up."""
    look_up = socket.getaddrinfo

    def guarded(host, *arguments, **options):
        if host not in ("127.0.0.1", "localhost"):
            pytest.fail(f"tried to reach {host}")
        return look_up(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)
    monkeypatch.setattr(download, "RETRY_PAUSES", (0, 0))


def test_follows_redirects_and_inflates_gzip():
    large = BODY * 3000

    def respond(request):
        if request.path != "/feed":
            return request.reply(302, Location={"/": "/moved", "/moved": "/feed"}[request.path])
        assert "gzip" in request.headers["Accept-Encoding"]
        return request.reply(200, gzip.compress(large), Content_Encoding="gzip", ETag='W/"1"')

    with serve(respond) as url:
        assert fetch(url) == (large, 'W/"1"')


def test_an_etag_spares_the_download():
    def respond(request):
        request.reply(304) if request.headers["If-None-Match"] == 'W/"1"' else request.reply(200, BODY)

    with serve(respond) as url:
        assert fetch(url, 'W/"1"') is None
        assert fetch(url, 'W/"0"').body == BODY


def test_passing_failures_are_retried():
    answers = [lambda request: request.reply(503), lambda request: None, lambda request: request.reply(200, BODY)]
    with serve(lambda request: answers.pop(0)(request)) as url:
        assert fetch(url).body == BODY


@pytest.mark.parametrize(("status", "tries"), [(500, 3), (403, 1), (404, 1), (429, 1), (304, 1), (302, 1)])
def test_only_server_errors_are_retried(status, tries):
    seen = []
    with (
        serve(lambda request: (seen.append(1), request.reply(status))) as url,
        pytest.raises(FeedError, match=f"HTTP {status}"),
    ):
        fetch(url)
    assert len(seen) == tries


@pytest.mark.parametrize(
    "address",
    ["http://feed.invalid/", "HTTP://localhost.invalid/", "http://127.0.0.1@feed.invalid/", "ftp://localhost/"],
)
def test_plain_http_is_refused_off_loopback(address):
    with pytest.raises(FeedError, match="loopback only"):
        fetch(address)
    with (
        serve(lambda request: request.reply(301, Location=address)) as url,
        pytest.raises(FeedError, match="loopback only"),
    ):
        fetch(url)


def test_https_goes_through_the_environments_proxy_and_loopback_http_does_not(monkeypatch):
    asked = []
    with (
        serve(lambda request: (asked.append(request.path), request.reply(403))) as proxy,
        serve(lambda request: request.reply(200, BODY)) as url,
    ):
        for variable in ("HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY"):
            monkeypatch.setenv(variable, proxy)
        assert fetch(url).body == BODY
        with pytest.raises(FeedError, match=r"proxy refused.*403"):
            fetch(url.replace("http:", "https:"))
    assert asked == [url.removeprefix("http://")]


@pytest.mark.parametrize(
    ("variable", "value"), [("ALL_PROXY", "socks4://me:SECRET@127.0.0.1:1"), ("SSL_CERT_FILE", "missing.pem")]
)
def test_an_unusable_variable_is_named(monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    with serve(lambda request: request.reply(200, BODY)) as url, pytest.raises(FeedError, match=variable) as caught:
        fetch(url.replace("http:", "https:"))
    assert "SECRET" not in str(caught.value)


def dripping(head, piece, count):
    def respond(request):
        with suppress(OSError):
            request.wfile.write(b"HTTP/1.0 200 OK\r\n" + head)
            for _ in range(count):
                request.wfile.write(piece)
                time.sleep(0.05)

    return serve(respond)


def test_a_download_that_keeps_moving_outlasts_the_timeout(monkeypatch):
    monkeypatch.setattr(download, "GRACE_SECONDS", 0)
    with dripping(b"\r\n", BODY, 30) as url:
        assert fetch(url, timeout_ms=1000).body == BODY * 30


@pytest.mark.parametrize(
    "head", [b"\r\n", b"Content-Encoding: gzip\r\n\r\n\x1f\x8b\x08\x08\0\0\0\0\0\0"], ids=["plain", "gzip-name"]
)
def test_a_drip_is_given_up(monkeypatch, head):
    monkeypatch.setattr(download, "GRACE_SECONDS", 0)
    with dripping(head, b" ", 200) as url, pytest.raises(FeedError, match="too slow"):
        fetch(url, timeout_ms=1000)


@pytest.mark.parametrize(("status", "layers"), [(200, 1), (200, 2), (302, 1)])
def test_a_gzip_bomb_costs_bounded_memory(monkeypatch, status, layers):
    monkeypatch.setattr(body, "MAX_FEED_BYTES", 2_000_000)
    bomb = bytes(50_000_000)
    for _ in range(layers):
        bomb = gzip.compress(bomb)
    headers = {"Content_Encoding": ", ".join(["gzip"] * layers), "Location": "/"}

    def respond(request):
        with suppress(OSError):
            request.reply(status, bomb, **headers)

    with serve(respond) as url:
        tracemalloc.start()
        try:
            if layers == 2:
                assert len(fetch(url).body) < 100_000  # still zipped, so it is no feed
            else:
                with pytest.raises(FeedError, match="limit of 2 MB" if status == 200 else "loop"):
                    fetch(url)
            assert tracemalloc.get_traced_memory()[1] < 20_000_000
        finally:
            tracemalloc.stop()


def test_local_files(tmp_path, monkeypatch):
    file = tmp_path / "插件 列表.json"
    file.write_bytes(BODY)
    for spelling in (file.name, str(file), f'"{file}" ', file.as_uri(), file.as_uri().replace("//", "//localhost", 1)):
        assert fetch(locate(spelling, tmp_path)).body == BODY
    for unreadable in (tmp_path / "missing.json", tmp_path, "nul\0"):
        with pytest.raises(FeedError, match="Can't read"):
            fetch(str(unreadable))
    monkeypatch.setattr(body, "MAX_FEED_BYTES", 100)
    with pytest.raises(FeedError, match="over the limit"):
        fetch(str(file))


@pytest.mark.parametrize(
    "shape",
    [
        "http://{}/feed?token=SECRET",
        "http://{}/feed#SECRET",
        "http://SECRET@{}/feed",
        "http://me:SECRET@{}/feed",
        "http://me:SECRET@x@{}/feed",
        "http://me:SECRET/x@{}/feed",
        "http://me:SECRET?x@{}/feed",
    ],
)
def test_a_token_stays_out_of_messages(shape):
    with serve(lambda request: request.reply(401)) as url, pytest.raises(FeedError) as caught:
        fetch(shape.format(url.removeprefix("http://")))
    assert f"{url}/feed " in str(caught.value)
    assert "SECRET" not in str(caught.value)


@pytest.mark.parametrize("host", ["mirror.example", "mirror.example:8443", "[::1]:8443"])
def test_an_at_sign_in_a_path_is_no_password(host):
    assert public_name(f"https://{host}/gh/o/r@main/feed.json") == f"https://{host}/gh/o/r@main/feed.json"
