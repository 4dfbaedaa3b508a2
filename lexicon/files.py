"""Where the curated files are, and a cheap way to notice that they changed."""

import zlib
from functools import cache
from pathlib import Path

CONCEPT_FOLDER = Path(__file__).with_name("concepts")
FILLER_FILE = Path(__file__).with_name("filler.txt")
VAGUE_FILE = Path(__file__).with_name("vague.txt")
VECTORS_FILE = Path(__file__).with_name("vectors.bin")


@cache
def curated_checksum() -> int:
    with VECTORS_FILE.open("rb") as vectors:
        checksum = zlib.crc32(vectors.read(32))  # their digest
    for file in [*sorted(CONCEPT_FOLDER.glob("*.tsv")), FILLER_FILE, VAGUE_FILE]:
        checksum = zlib.crc32(file.read_bytes(), checksum)
    return checksum
