"""Where a feed comes from: a URL or a local path."""

import os
from urllib.parse import urlsplit
from urllib.request import url2pathname


def is_url(source: str) -> bool:
    return "://" in source


def locate(source: str, base: os.PathLike[str]) -> str:
    """A URL as it is, or an absolute path, so that it means the same from any folder."""
    if source.startswith("file://"):
        source = url2pathname(urlsplit(source).path)
    return source if is_url(source) else os.path.abspath(os.path.join(base, os.path.expanduser(source)))


def public_name(source: str) -> str:
    """The source without the password or token that a mirror's URL may hold."""
    if not is_url(source):
        return source
    scheme, _, rest = source.partition("?")[0].partition("://")
    host, slash, path = rest.partition("/")
    return f"{scheme}://{host.rpartition('@')[2]}{slash}{path}"
