"""Getting the feed's bytes from a URL or a local path."""

import ipaddress
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import httpx

from indexer.cache.source import is_url, public_name
from indexer.registry.feed import FeedError

MAX_FEED_BYTES = 200_000_000  # after decompression
MAX_REDIRECTS = 10
RETRY_PAUSES = (0.2, 0.8)
# A download has this long, and another second for each kilobyte that arrives. One that only drips runs out.
GRACE_SECONDS = 120
MIN_BYTES_PER_SECOND = 1000
_PIECE = 1 << 20


class Download(NamedTuple):
    body: bytes
    etag: str = ""


class _PassingError(FeedError):
    """A failure that another try may not meet."""


def fetch(source: str, etag: str, timeout_ms: int, progress: Callable[[str], None]) -> Download | None:
    """The feed, or None if it still has this ETag."""
    if not is_url(source):
        return Download(_read_file(source))
    for pause in RETRY_PAUSES:
        try:
            return _download(source, etag, timeout_ms, progress)
        except _PassingError:
            time.sleep(pause)
    return _download(source, etag, timeout_ms, progress)


def _read_file(source: str) -> bytes:
    try:
        _check_size(Path(source).stat().st_size, source)
        with open(source, "rb") as file:
            return _collect(iter(lambda: file.read(_PIECE), b""), source, lambda _: None)
    except (OSError, ValueError) as error:  # a name that the system can't spell is a ValueError
        raise FeedError(f"Can't read {source}: {getattr(error, 'strerror', error)}. Check the path.") from error


def _download(source: str, etag: str, timeout_ms: int, progress: Callable[[str], None]) -> Download | None:
    name = public_name(source)
    try:
        with _client(timeout_ms) as client, closing(_get(client, source, etag)) as response:
            if response.status_code == 304 and etag:
                return None
            _check_status(response, name)
            pieces = _paced(response.iter_raw(), name, max(GRACE_SECONDS, timeout_ms / 1000))
            if "gzip" in response.headers.get("Content-Encoding", "").lower():
                pieces = _unzipped(pieces)
            new_etag = response.headers.get("ETag", "")
            return Download(_collect(pieces, name, progress), new_etag if new_etag.isascii() else "")
    except httpx.TimeoutException as error:
        raise FeedError(f"{name} timed out: silent for {timeout_ms} ms. Try again, or raise timeout_ms.") from error
    except httpx.ProxyError as error:
        raise FeedError(f"The proxy refused {name} ({error}). Check HTTPS_PROXY.") from error
    except (httpx.ReadError, httpx.WriteError, httpx.RemoteProtocolError, zlib.error) as error:
        raise _PassingError(f"The download from {name} was cut short or damaged ({error}). Try again.") from error
    except httpx.HTTPError as error:
        cause = str(error).lower()
        # A reset during the TLS handshake comes as a failure to connect. Windows words it by number.
        failure = _PassingError if any(sign in cause for sign in ("reset", "10054", "eof")) else FeedError
        remedy = "Name its authority's file in SSL_CERT_FILE" if "certificate" in cause else "Check your network"
        raise failure(f"Can't reach {name} ({error}). {remedy}, or set index_url.") from error
    except (httpx.InvalidURL, ValueError) as error:  # their words could quote a password
        raise FeedError(f"{name} is not a valid address, or redirects to an invalid one. Check it.") from error


def _client(timeout_ms: int) -> httpx.Client:
    try:
        return httpx.Client(
            headers={"Accept-Encoding": "gzip", "User-Agent": "dsh-plugin-advisor"},
            timeout=timeout_ms / 1000,
            mounts={"http://": httpx.HTTPTransport()},  # a proxy would carry loopback's plain HTTP over the network
        )
    except (httpx.InvalidURL, ValueError) as error:
        raise FeedError(
            "HTTPS_PROXY, HTTP_PROXY, ALL_PROXY or NO_PROXY holds an address that can't be used. "
            "Write a proxy as http://host:port or socks5://host:port."
        ) from error
    except OSError as error:
        raise FeedError(f"Can't load the TLS certificates ({error}). Check SSL_CERT_FILE.") from error


def _get(client: httpx.Client, source: str, etag: str) -> httpx.Response:
    """Redirects are followed here, because httpx would read each one's body, of any size."""
    request = client.build_request("GET", source, headers={"If-None-Match": etag} if etag else {})
    for _ in range(MAX_REDIRECTS + 1):
        _refuse_plain_http(request)
        response = client.send(request, stream=True)
        if not response.next_request:
            return response
        response.close()
        request = response.next_request
    raise FeedError(f"{public_name(source)} redirects in a loop. Check the address and your proxy.")


def _refuse_plain_http(request: httpx.Request) -> None:
    if request.url.scheme != "https" and not (request.url.scheme == "http" and _is_loopback(request.url.host)):
        raise FeedError(
            f"Refused {public_name(str(request.url))}: the feed decides what gets installed, "
            "so plain HTTP is allowed on loopback only. Use an https address."
        )


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _check_status(response: httpx.Response, name: str) -> None:
    status = response.status_code
    answer = f"{name} answered HTTP {status} {httpx.codes.get_reason_phrase(status)}."
    if status >= 500:
        raise _PassingError(f"{answer} Try again later.")
    if status == 429:
        raise FeedError(f"{answer} Wait a while before trying again.")
    if status != 200:
        raise FeedError(f"{answer} Check the address and your proxy.")


def _paced(pieces: Iterator[bytes], name: str, grace_seconds: float) -> Iterator[bytes]:
    deadline, received = time.monotonic() + grace_seconds, 0
    for piece in pieces:
        _check_size(received := received + len(piece), name)
        if time.monotonic() > deadline + received / MIN_BYTES_PER_SECOND:
            raise FeedError(f"{name} is too slow: under {MIN_BYTES_PER_SECOND:,} bytes a second. Try again later.")
        yield piece


def _unzipped(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """A little at a time. httpx inflates whatever it has read at once, which can be gigabytes."""
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 16)
    for piece in pieces:
        while not inflater.eof and (inflated := inflater.decompress(piece, _PIECE)):
            yield inflated
            piece = inflater.unconsumed_tail


def _collect(pieces: Iterator[bytes], name: str, progress: Callable[[str], None]) -> bytes:
    body = bytearray()
    for piece in pieces:
        body += piece
        _check_size(len(body), name)
        progress(f"Downloading: {len(body) / 1e6:.1f} MB")
    return bytes(body)


def _check_size(size: int, name: str) -> None:
    if size > MAX_FEED_BYTES:
        raise FeedError(f"{name} is over the limit of {MAX_FEED_BYTES // 10**6} MB. Check the source.")
