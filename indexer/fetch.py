"""Getting the feed's bytes from a URL or a local path."""

import ipaddress
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import httpx

from indexer.feed import FeedError
from indexer.source import is_url, public_name

MAX_FEED_BYTES = 400_000_000
MAX_REDIRECTS = 10
RETRY_PAUSES = (0.2, 0.8)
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
    except OSError as error:
        raise FeedError(f"Can't read {source}: {error.strerror}. Check the path.") from error


def _download(source: str, etag: str, timeout_ms: int, progress: Callable[[str], None]) -> Download | None:
    name = public_name(source)
    headers = {"Accept-Encoding": "gzip", "User-Agent": "dsh-plugin-advisor"}
    if etag:
        headers["If-None-Match"] = etag
    try:
        with (
            httpx.Client(
                follow_redirects=True,
                max_redirects=MAX_REDIRECTS,
                timeout=timeout_ms / 1000,
                event_hooks={"request": [_refuse_plain_http]},
                # A proxy would carry loopback's plain HTTP across the network.
                mounts={"http://": httpx.HTTPTransport()},
            ) as client,
            client.stream("GET", source, headers=headers) as response,
        ):
            if response.status_code == 304 and etag:
                return None
            _check_status(response, name)
            new_etag = response.headers.get("ETag", "")
            return Download(_collect(response.iter_bytes(), name, progress), new_etag if new_etag.isascii() else "")
    except httpx.TimeoutException as error:
        raise FeedError(f"{name} timed out: silent for {timeout_ms} ms. Try again, or raise timeout_ms.") from error
    except httpx.TooManyRedirects as error:
        raise FeedError(f"{name} redirects in a loop. Check the address and your proxy.") from error
    except httpx.ProxyError as error:
        raise FeedError(f"The proxy refused {name} ({error}). Check HTTPS_PROXY.") from error
    except (httpx.ReadError, httpx.WriteError, httpx.RemoteProtocolError, httpx.DecodingError) as error:
        raise _PassingError(f"The download from {name} was cut short ({error}). Try again.") from error
    except httpx.HTTPError as error:
        failure = _PassingError if "reset" in str(error).lower() else FeedError
        raise failure(f"Can't reach {name} ({error}). Check your network, or set index_url.") from error
    except (httpx.InvalidURL, ValueError, OSError) as error:
        raise FeedError(f"Can't fetch {name} ({error}). Check the address and your proxy settings.") from error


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
