"""The record of a finished index: where its data came from, and how to tell that it is still whole."""

import json
import os
import sys
import time
import zlib
from pathlib import Path
from typing import NamedTuple

from indexer.schema import FORMAT
from lexicon.files import curated_checksum

STARTER = "built-in starter list"


class Origin(NamedTuple):
    source: str  # where the feed came from
    index_url: str  # the setting at that time; a --source lasts only until it changes
    etag: str = ""
    checked_at: float = 0.0  # when the source last confirmed this feed


class Manifest(NamedTuple):
    origin: Origin
    folder: str
    recipe: str
    feed_digest: str
    feed_date: str
    indexed: int
    skipped: int
    files: dict[str, list[int]]  # size, modification time and checksum

    @classmethod
    def read(cls, file: Path) -> "Manifest | None":
        try:
            values = json.loads(file.read_bytes())
            return cls(**values | {"origin": Origin(*values["origin"])})
        except (FileNotFoundError, ValueError, TypeError, KeyError):
            return None

    @property
    def is_starter(self) -> bool:
        return self.origin.source == STARTER

    @property
    def age_seconds(self) -> float:
        return abs(time.time() - self.origin.checked_at)  # a clock set back must not keep it fresh for ever

    def to_json(self) -> bytes:
        return json.dumps(self._asdict()).encode()

    def is_whole(self, cache_folder: Path) -> bool:
        """Only a file that was touched since the build is read in full."""
        folder = os.path.join(cache_folder, self.folder, "")
        try:
            for name, (size, modified, checksum) in self.files.items():
                now = os.stat(folder + name)
                if now.st_size != size or (now.st_mtime_ns != modified and _checksum(folder + name) != checksum):
                    return False
        except OSError:
            return False
        return True


def describe_files(folder: Path) -> dict[str, list[int]]:
    sizes = {file: file.stat() for file in folder.iterdir()}
    return {file.name: [now.st_size, now.st_mtime_ns, _checksum(file)] for file, now in sizes.items() if now.st_size}


def recipe(user_lexicon: str) -> str:
    """Everything but the feed that decides what an index holds."""
    lexicons = zlib.crc32(user_lexicon.encode(), curated_checksum())
    return f"format {FORMAT}, {sys.implementation.cache_tag}, lexicon {lexicons:08x}"


def _checksum(file: str | Path) -> int:
    return zlib.crc32(Path(file).read_bytes())
