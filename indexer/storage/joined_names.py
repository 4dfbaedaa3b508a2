"""Names without their hyphens and stock words, so that `bettersidebar` finds dsh-better-sidebar."""

import zlib
from array import array
from bisect import bisect_left
from collections.abc import Sequence
from pathlib import Path

from indexer.registry.plugin import Plugin
from indexer.storage.postings import map_file

_FILE = "joined-names.bin"
_END = 2**64 - 1  # an empty file can't be mapped


def joined(name: str) -> str:
    letters = name.lower().replace("-", "").replace(" ", "").replace("_", "").replace(".", "")
    return letters.replace("dsh", "").replace("plugin", "")


class JoinedNames:
    """Sorted numbers, each a name's checksum and then its document."""

    def __init__(self, folder: Path) -> None:
        self._entries = memoryview(map_file(folder / _FILE)).cast("Q")

    def candidates(self, letters: str) -> list[int]:
        """Checksums can collide, so compare their names."""
        entries, first = self._entries, _checksum(letters)
        start = end = bisect_left(entries, first)
        while entries[end] != _END and entries[end] - first < 2**32:
            end += 1
        return [entry - first for entry in entries[start:end]]


def write_joined_names(plugins: Sequence[Plugin], folder: Path) -> None:
    entries = sorted(_checksum(joined(plugin.bare_name)) | document for document, plugin in enumerate(plugins))
    (folder / _FILE).write_bytes(array("Q", [*entries, _END]))


def _checksum(letters: str) -> int:
    return zlib.crc32(letters.encode(errors="replace")) << 32
