"""The last good feed: a line of JSON that says where it came from, then its bytes as they came.

One file, so that no crash can pair a feed with another's source.
"""

import hashlib
import json
from pathlib import Path
from typing import NamedTuple

from indexer.cache.atomic import PRIVATE, write_atomically
from indexer.cache.manifest import Origin

_FORMAT = 1


class SavedFeed(NamedTuple):
    origin: Origin
    entries: int
    digest: str
    body: bytes

    @classmethod
    def read(cls, file: Path) -> "SavedFeed | None":
        """None if it is missing or damaged."""
        try:
            with file.open("rb") as saved:
                header, body = json.loads(saved.readline()), saved.read()
            feed = cls(Origin(**header["origin"]), header["entries"], header["sha256"], body)
            is_sound = header["format"] == _FORMAT and feed.origin.is_sound and isinstance(feed.entries, int)
        except (FileNotFoundError, ValueError, TypeError, KeyError, RecursionError):
            return None
        return feed if is_sound and feed.digest == digest_of(body) else None

    def write(self, file: Path) -> None:
        header = {
            "format": _FORMAT,
            "origin": self.origin._asdict(),
            "entries": self.entries,
            "sha256": self.digest,
        }
        write_atomically(file, json.dumps(header).encode(), b"\n", self.body, mode=PRIVATE)


def digest_of(body: bytes) -> str:
    return hashlib.sha256(body).hexdigest()
