"""Downloading a feed or a catalogue, within limits of size and time."""

import ipaddress
import logging
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager

import httpx
from socksio import SOCKSError

from indexer.cache.body import PIECE, Download, check_size, collect
from indexer.cache.proxies import ProxyChooser
from indexer.cache.source import public_name
from indexer.registry.document import FeedError
from lexicon.message import Message, Progress

MAX_REDIRECTS = 10
RETRY_PAUSES = (0.2, 0.8)
# A download has this long, and another second for each kilobyte that arrives. One that only drips runs out.
GRACE_SECONDS = 120
MIN_BYTES_PER_SECOND = 1000
_HEADERS = {"Accept-Encoding": "gzip", "User-Agent": "dsh-plugin-advisor"}


class _PassingError(FeedError):
    """A failure that another try may not meet."""


def download(source: str, etag: str, timeout_ms: int, progress: Progress) -> Download | None:
    """None if it still has this ETag."""
    with _discreet_log():
        for pause in RETRY_PAUSES:
            try:
                return _try_once(source, etag, timeout_ms, progress)
            except _PassingError:
                time.sleep(pause)
        return _try_once(source, etag, timeout_ms, progress)


def _try_once(source: str, etag: str, timeout_ms: int, progress: Progress) -> Download | None:
    name = public_name(source)
    try:
        with (
            httpx.Client(headers=_HEADERS, timeout=timeout_ms / 1000, transport=ProxyChooser()) as client,
            closing(_get(client, source, etag)) as response,
        ):
            if response.status_code == 304 and etag:
                return None
            _check_status(response, name)
            pieces = _paced(response.iter_raw(), name, max(GRACE_SECONDS, timeout_ms / 1000))
            if "gzip" in response.headers.get("Content-Encoding", "").lower():
                pieces = _unzipped(pieces)
            new_etag = response.headers.get("ETag", "")
            return Download(collect(pieces, name, progress), new_etag if new_etag.isascii() else "")
    except (httpx.HTTPError, SOCKSError, zlib.error) as error:
        raise _explained(error, name, timeout_ms) from None
    except httpx.InvalidURL, ValueError:  # their words could quote a password
        raise FeedError(
            f"{name} is not a valid address, or redirects to an invalid one. Check it.",
            f"{name} 不是有效的地址，或重定向到了无效的地址。请检查。",
        ) from None


def _explained(error: Exception, name: str, timeout_ms: int) -> FeedError:
    if isinstance(error, httpx.TimeoutException):
        return FeedError(
            f"{name} timed out: silent for {timeout_ms} ms. Try again, or raise timeout_ms.",
            f"{name} 超时：{timeout_ms} 毫秒没有响应。请重试，或调大 timeout_ms。",
        )
    if isinstance(error, httpx.ProxyError | SOCKSError):
        return FeedError(
            f"The proxy refused {name} ({error}). Check HTTPS_PROXY and ALL_PROXY.",
            f"代理拒绝了 {name}（{error}）。请检查 HTTPS_PROXY 和 ALL_PROXY。",
        )
    if isinstance(error, httpx.ReadError | httpx.WriteError | httpx.RemoteProtocolError | zlib.error):
        return _PassingError(
            f"The download from {name} was cut short or damaged ({error}). Try again.",
            f"从 {name} 的下载中断或已损坏（{error}）。请重试。",
        )
    cause = str(error).lower()
    # A reset during the TLS handshake comes as a failure to connect. Windows words it by number.
    failure = _PassingError if any(sign in cause for sign in ("reset", "10054", "eof")) else FeedError
    remedy = (
        Message("Name its authority's file in SSL_CERT_FILE", "请在 SSL_CERT_FILE 中指定其证书颁发机构的文件")
        if "certificate" in cause
        else Message("Check your network", "请检查网络")
    )
    return failure(
        f"Can't reach {name} ({error}). {remedy.en}, or use a mirror.",
        f"无法访问 {name}（{error}）。{remedy.zh}，或改用镜像。",
    )


@contextmanager
def _discreet_log() -> Iterator[None]:
    """httpx logs each address in full, for a program that has turned logging on."""

    def hide_secrets(record: logging.LogRecord) -> bool:
        if isinstance(record.args, tuple):
            record.args = tuple(public_name(str(each)) if isinstance(each, httpx.URL) else each for each in record.args)
        return True

    logger = logging.getLogger("httpx")
    logger.addFilter(hide_secrets)
    try:
        yield
    finally:
        logger.removeFilter(hide_secrets)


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
    name = public_name(source)
    raise FeedError(
        f"{name} redirects in a loop. Check the address and your proxy.", f"{name} 循环重定向。请检查地址和代理。"
    )


def _refuse_plain_http(request: httpx.Request) -> None:
    if request.url.scheme != "https" and not (request.url.scheme == "http" and _is_loopback(request.url.host)):
        name = public_name(str(request.url))
        raise FeedError(
            f"Refused {name}: the feed decides what gets installed, "
            "so plain HTTP is allowed on loopback only. Use an https address.",
            f"已拒绝 {name}：数据源决定安装什么，因此只有本机地址可以使用明文 HTTP。请改用 https 地址。",
        )


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _check_status(response: httpx.Response, name: str) -> None:
    status = response.status_code
    answer = f"HTTP {status} {httpx.codes.get_reason_phrase(status)}"
    en, zh = f"{name} answered {answer}.", f"{name} 返回 {answer}。"
    if status >= 500:
        raise _PassingError(f"{en} Try again later.", f"{zh}请稍后再试。")
    if status == 429:
        raise FeedError(f"{en} Wait a while before trying again.", f"{zh}请过一会儿再试。")
    if status != 200:
        raise FeedError(f"{en} Check the address and your proxy.", f"{zh}请检查地址和代理。")


def _paced(pieces: Iterator[bytes], name: str, grace_seconds: float) -> Iterator[bytes]:
    deadline, received = time.monotonic() + grace_seconds, 0
    for piece in pieces:
        check_size(received := received + len(piece), name)
        if time.monotonic() > deadline + received / MIN_BYTES_PER_SECOND:
            raise FeedError(
                f"{name} is too slow: under {MIN_BYTES_PER_SECOND:,} bytes a second. Try again later.",
                f"{name} 速度过慢：每秒不足 {MIN_BYTES_PER_SECOND} 字节。请稍后再试。",
            )
        yield piece


def _unzipped(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """A little at a time. httpx inflates whatever it has read at once, which can be gigabytes."""
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 16)
    for piece in pieces:
        while not inflater.eof and (inflated := inflater.decompress(piece, PIECE)):
            yield inflated
            piece = inflater.unconsumed_tail
