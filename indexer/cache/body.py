"""A source's bytes, and the limit on them."""

from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple

from indexer.registry.document import FeedError
from lexicon.message import Message, Progress

MAX_FEED_BYTES = 200_000_000  # after decompression
PIECE = 1 << 20


class Download(NamedTuple):
    body: bytes
    etag: str = ""


def collect(pieces: Iterator[bytes], name: str, progress: Progress) -> bytes:
    body = BytesIO()  # hands over its buffer without a copy
    for piece in pieces:
        body.write(piece)
        check_size(size := body.tell(), name)
        progress(Message(f"Downloading: {size / 1e6:.1f} MB", f"正在下载：{size / 1e6:.1f} MB"))
    return body.getvalue()


def check_size(size: int, name: str) -> None:
    if size > MAX_FEED_BYTES:
        limit = MAX_FEED_BYTES // 10**6
        raise FeedError(
            f"{name} is over the limit of {limit} MB. Check the source.",
            f"{name} 超过 {limit} MB 的上限。请检查数据源。",
        )
