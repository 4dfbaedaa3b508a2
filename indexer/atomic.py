"""Replacing a file so that readers, and a crash, see the old one or the new one."""

import os
from pathlib import Path

PARTIAL_SUFFIX = ".partial"


def write_atomically(file: Path, *pieces: bytes, mode: int = 0o666) -> None:
    partial = file.with_name(f"{file.name}.{os.getpid()}{PARTIAL_SUFFIX}")
    try:
        with open(partial, "wb", opener=lambda path, flags: os.open(path, flags, mode)) as output:
            output.writelines(pieces)
            output.flush()
            os.fsync(output.fileno())
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)
