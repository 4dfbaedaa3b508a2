"""Where a feed comes from: a URL or a local path."""

import os
import re
lazy from urllib.request import url2pathname

from lexicon.printable import CREDENTIALS, without_path_tokens

DEFAULT_INDEX_URL = "https://www.dsh.so/plugins-index.json"
DEFAULT_CATALOGS = ("https://cdn.dsh.so/market/index.json",)


def is_url(source: str) -> bool:
    return source.find("://") > 1  # C://feed.json is a path


def locate(source: str, base: os.PathLike[str]) -> str:
    """A URL as it is, or an absolute path, so that it means the same from any folder."""
    source = source.strip().strip('"')  # cmd's `set` and Explorer's "Copy as path" leave quotes on
    if source.lower().startswith("file://"):
        source = url2pathname(re.sub("(?i)^file:(//(localhost)?(?=/|[a-z]:))?", "", source))
    return source if is_url(source) else os.path.abspath(os.path.join(base, os.path.expanduser(source)))


def public_name(source: str) -> str:
    """The source without the password or token that a mirror's URL may hold."""
    if not is_url(source):  # a URL typed without its scheme is taken for a path
        return re.sub(r":[^/\\:@]+(?=@)|\?\w+=.*", "", source)
    scheme, _, rest = source.partition("://")
    return f"{scheme}://{without_path_tokens(re.split('[?#]', re.sub(CREDENTIALS, '', rest))[0])}"
