"""Which way a request goes: directly, or through the environment's proxy."""

import ipaddress
import re
from contextlib import suppress
from urllib.request import getproxies, proxy_bypass

import httpx

from indexer.registry.document import FeedError


class ProxyChooser(httpx.BaseTransport):
    """httpx's own reading of the environment fails on any proxy that it can't use, even one that isn't needed."""

    def __init__(self) -> None:
        self._transports: dict[str | None, httpx.HTTPTransport] = {}

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        proxy = _proxy_for(request.url)
        if proxy not in self._transports:
            self._transports[proxy] = _transport(proxy)
        return self._transports[proxy].handle_request(request)

    def close(self) -> None:
        for transport in self._transports.values():
            transport.close()


def _proxy_for(url: httpx.URL) -> str | None:
    proxies = getproxies()
    proxy = (proxies.get("https") or proxies.get("all") or "").strip()
    # Plain HTTP is for loopback, and a proxy would carry it over the network.
    if not proxy or url.scheme == "http" or _is_exempt(url, proxies.get("no", "")):
        return None
    # Desktop tools write socks:// for SOCKS 5.
    return re.sub("(?i)^socks://", "socks5://", proxy) if "://" in proxy else f"http://{proxy}"


def _is_exempt(url: httpx.URL, no_proxy: str) -> bool:
    """The standard library knows names and the system's own list. NO_PROXY may also hold `*.name` and networks."""
    for pattern in no_proxy.lower().replace(",", " ").split():
        if pattern.startswith("*") and url.host.endswith(pattern[1:]):
            return True
        with suppress(ValueError):
            if ipaddress.ip_address(url.host) in ipaddress.ip_network(pattern.strip("[]"), strict=False):
                return True
    return bool(proxy_bypass(f"{url.host}:{url.port or 443}"))


def _transport(proxy: str | None) -> httpx.HTTPTransport:
    try:
        return httpx.HTTPTransport(proxy=proxy)
    except httpx.InvalidURL, ValueError:  # their words could quote a password
        raise FeedError(
            "HTTPS_PROXY or ALL_PROXY holds an address that can't be used. "
            "Write a proxy as http://host:port or socks5://host:port.",
            "HTTPS_PROXY 或 ALL_PROXY 中的地址无法使用。请写成 http://主机:端口 或 socks5://主机:端口。",
        ) from None
    except OSError as error:
        raise FeedError(
            f"Can't load the TLS certificates ({error}). Check SSL_CERT_FILE.",
            f"无法加载 TLS 证书（{error}）。请检查 SSL_CERT_FILE。",
        ) from error
