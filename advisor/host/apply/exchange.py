"""Swapping two folders in one step, which Python's `os` does not offer."""

import ctypes
import os
import sys
import tempfile
from pathlib import Path

_SWAP = 2  # Linux's RENAME_EXCHANGE, and macOS's RENAME_SWAP
_FROM_WORKING_FOLDER = -100


def exchange(one: Path, other: Path) -> bool:
    """False, with nothing moved, where the system or the disk can't."""
    if sys.platform == "win32":
        return False
    libc, first, second = ctypes.CDLL(None), os.fsencode(one), os.fsencode(other)
    if hasattr(libc, "renameat2"):
        return bool(libc.renameat2(_FROM_WORKING_FOLDER, first, _FROM_WORKING_FOLDER, second, _SWAP) == 0)
    return hasattr(libc, "renamex_np") and bool(libc.renamex_np(first, second, _SWAP) == 0)


def can_exchange(folder: Path) -> bool:
    """On this folder's disk."""
    with tempfile.TemporaryDirectory(dir=folder) as one, tempfile.TemporaryDirectory(dir=folder) as other:
        return exchange(Path(one), Path(other))
