"""The last good copy of a feed or a catalogue: a line of JSON with its origin, then its bytes as they came.

One file, so that no crash can pair a feed with another's source.
"""

import hashlib
import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from indexer.cache.atomic import PRIVATE, write_atomically
from indexer.cache.manifest import Origin

_FORMAT = 1
_MAX_HEADER = 1_000_000


class SavedFeed(NamedTuple):
    file: Path
    origin: Origin
    entries: int
    digest: str

    @classmethod
    def newest(cls, files: Iterable[Path], is_wanted: Callable[[Origin], bool]) -> SavedFeed | None:
        """Among those that are whole."""
        wanted = [saved for saved in map(cls._read_header, files) if saved and is_wanted(saved.origin)]
        wanted.sort(key=lambda saved: -saved.origin.checked_at)
        return next((saved for saved in wanted if saved._is_whole()), None)

    def body(self) -> bytes:
        with self.file.open("rb", buffering=0) as file:  # a buffer would cost a second copy
            file.readline(_MAX_HEADER)
            return file.read()

    def write(self, body: bytes) -> None:
        header = {"format": _FORMAT, "origin": self.origin._asdict(), "entries": self.entries, "sha256": self.digest}
        write_atomically(self.file, json.dumps(header).encode(), b"\n", body, mode=PRIVATE)

    @classmethod
    def _read_header(cls, file: Path) -> SavedFeed | None:
        try:
            with file.open("rb") as opened:
                header = json.loads(opened.readline(_MAX_HEADER))
            saved = cls(file, Origin(**header["origin"]), header["entries"], header["sha256"])
            is_sound = header["format"] == _FORMAT and saved.origin.is_sound and isinstance(saved.entries, int)
        except OSError, ValueError, TypeError, KeyError, RecursionError:
            return None
        return saved if is_sound else None

    def _is_whole(self) -> bool:
        try:
            with self.file.open("rb") as file:
                file.readline(_MAX_HEADER)
                return hashlib.file_digest(file, "sha256").hexdigest() == self.digest
        except OSError:
            return False


def digest_of(body: bytes) -> str:
    return hashlib.sha256(body).hexdigest()
