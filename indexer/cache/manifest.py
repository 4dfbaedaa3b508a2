"""The record of a finished index: where its data came from, and how to tell that it is still whole."""

import json
import os
import sys
import time
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from indexer.registry.plugin import Plugin
from indexer.storage.schema import FORMAT
from lexicon.files import curated_checksum
from lexicon.message import Message

STARTER = "built-in starter list"


class Origin(NamedTuple):
    source: str  # where the feed came from
    index_url: str  # the setting at that time; a --source lasts only until it changes
    etag: str = ""
    checked_at: float = 0.0  # when the source last confirmed this feed

    @property
    def is_sound(self) -> bool:
        return _has_types(self, str, str, str, float) and 0 <= self.checked_at < 1e12


class CatalogueRecord(NamedTuple):
    source: str
    digest: str = ""  # of the copy that the index holds, if any
    failure_en: str = ""  # of the last try to fetch it
    failure_zh: str = ""

    @property
    def failure(self) -> Message | None:
        return Message(self.failure_en, self.failure_zh) if self.failure_en else None


class Manifest(NamedTuple):
    origin: Origin
    folder: str
    recipe: str
    feed_digest: str
    feed_date: str
    indexed: int  # from the feed
    skipped: int
    only_catalogued: int
    tally: dict[str, int]  # see losses.py
    catalogues: list[CatalogueRecord]
    files: dict[str, list[int]]  # size, modification time and checksum

    @classmethod
    def read(cls, file: Path) -> Manifest | None:
        """None if it is missing or damaged."""
        try:
            values = json.loads(file.read_bytes())
            catalogues = [CatalogueRecord(*record) for record in values["catalogues"]]
            manifest = cls(**values | {"origin": Origin(*values["origin"]), "catalogues": catalogues})
            return manifest if manifest._is_sound() else None
        except FileNotFoundError, NotADirectoryError, ValueError, TypeError, KeyError, RecursionError:
            return None

    @property
    def is_starter(self) -> bool:
        return self.origin.source == STARTER

    @property
    def age_seconds(self) -> float:
        return abs(time.time() - self.origin.checked_at)  # a clock set back must not keep it fresh for ever

    def is_expired(self, ttl_ms: int) -> bool:
        return self.is_starter or self.age_seconds * 1000 >= ttl_ms

    def holds(self, feed_digest: str, catalogues: list[CatalogueRecord]) -> bool:
        digests = [[record.digest for record in records] for records in (self.catalogues, catalogues)]
        return self.feed_digest == feed_digest and digests[0] == digests[1]

    def to_json(self) -> bytes:
        return json.dumps(self._asdict()).encode()

    def is_whole(self, cache_folder: Path, thorough: bool = False) -> bool:
        """Unless `thorough`, only a file that was touched since it was last checked is read in full."""
        folder = os.path.join(cache_folder, self.folder, "")
        try:
            for name, record in self.files.items():
                size, modified, checksum = record
                now = os.stat(folder + name)
                if now.st_size != size:
                    return False
                if thorough or now.st_mtime_ns != modified:
                    if _checksum(folder + name) != checksum:
                        return False
                    record[1] = now.st_mtime_ns  # or a server would read a copied cache in full at every search
        except OSError, ValueError:
            return False
        return True

    def _is_sound(self) -> bool:
        return (
            _has_types(self, Origin, str, str, str, str, int, int, int, dict, list, dict)
            and all(isinstance(count, int) for count in self.tally.values())
            and all(_has_types(record, str, str, str, str) for record in self.catalogues)
            and self.origin.is_sound
            and self.folder == os.path.basename(self.folder)
            and bool(self.files)
            and all(_has_types(record, int, int, int) for record in self.files.values())
        )


def describe_files(folder: Path) -> dict[str, list[int]]:
    sizes = {file: file.stat() for file in folder.iterdir()}
    return {file.name: [now.st_size, now.st_mtime_ns, _checksum(file)] for file, now in sizes.items() if now.st_size}


def recipe(user_lexicon: str) -> str:
    """Everything but the feed that decides what an index holds."""
    return f"{edition()}, user's lexicon {zlib.crc32(user_lexicon.encode()):08x}"


def edition() -> str:
    """The part of the recipe that comes with this program and this Python."""
    ours = zlib.crc32(" ".join(Plugin._fields).encode(), curated_checksum())
    return f"format {FORMAT}, {sys.implementation.cache_tag}, fields and lexicon {ours:08x}"


def _has_types(values: Iterable[object], *types: type) -> bool:
    """JSON doesn't tell a whole float from an int."""
    return all(
        isinstance(value, int | float if kind is float else kind) for value, kind in zip(values, types, strict=True)
    )


def _checksum(file: str | Path) -> int:
    return zlib.crc32(Path(file).read_bytes())
