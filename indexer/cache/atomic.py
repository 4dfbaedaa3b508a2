"""Replacing a file so that readers, and a crash, see the old one or the new one."""

import os
import time
from pathlib import Path

PARTIAL_SUFFIX = ".partial"
PRIVATE = 0o600
_RETRY_PAUSES = (0.01, 0.05, 0.2, 0.5, 1.0)


def write_atomically(file: Path, *pieces: bytes, mode: int = 0o666) -> None:
    partial = file.with_name(f"{file.name}.{os.getpid()}{PARTIAL_SUFFIX}")
    try:
        with open(partial, "wb", opener=lambda path, flags: os.open(path, flags, mode)) as output:
            output.writelines(pieces)
            output.flush()
            os.fsync(output.fileno())
        _replace(partial, file)
    finally:
        partial.unlink(missing_ok=True)


def flush_to_disk(folder: Path) -> None:
    """After a power cut, an unflushed file can have the right size and date but hold zeros."""
    for file in folder.iterdir():
        with file.open("r+b") as opened:
            os.fsync(opened.fileno())


def _replace(partial: Path, file: Path) -> None:
    """Windows refuses for as long as a reader or a virus scanner has the file open."""
    for pause in _RETRY_PAUSES:
        try:
            return os.replace(partial, file)
        except PermissionError:
            time.sleep(pause)
    return os.replace(partial, file)
