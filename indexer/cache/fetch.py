"""Getting the bytes of a feed or a catalogue from a URL or a local path."""

from pathlib import Path

from indexer.cache.body import PIECE, Download, check_size, collect
from indexer.cache.source import is_url, public_name
from indexer.registry.document import FeedError
from lexicon.message import Progress, cause_of
lazy from indexer.cache.download import download  # with httpx, which a file doesn't need


def fetch(source: str, etag: str, timeout_ms: int, progress: Progress) -> Download | None:
    """None if it still has this ETag."""
    if is_url(source):
        return download(source, etag, timeout_ms, progress)
    name = public_name(source)
    try:
        check_size(Path(source).stat().st_size, name)
        with open(source, "rb") as file:
            return Download(collect(iter(lambda: file.read(PIECE), b""), name, lambda _: None))
    except (OSError, ValueError) as error:  # a name that the system can't spell is a ValueError
        cause = cause_of(error)
        raise FeedError(
            f"Can't read {name}: {cause.en}. Check the path.", f"无法读取 {name}：{cause.zh}。请检查路径。"
        ) from None
