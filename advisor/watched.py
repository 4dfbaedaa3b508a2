"""A value that is read from a file, and again whenever the file changes."""

import os
from collections.abc import Callable
from pathlib import Path


class Watched[T]:
    def __init__(self, file: Path, read: Callable[[], T]) -> None:
        self._file, self._read = str(file), read
        self._known: tuple[object, T] | None = None

    def __call__(self) -> T:
        """Costs one stat. While the file can't be read, every call fails: an old value never stands in."""
        now, known = stamp(self._file), self._known
        if not known or known[0] != now:
            known = self._known = now, self._read()
        return known[1]


def stamp(file: str) -> object:
    try:
        status = os.stat(file)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
