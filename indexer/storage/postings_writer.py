"""Writing the files that postings.py reads."""

from pathlib import Path
from typing import BinaryIO

import marisa_trie
import numpy as np

from indexer.analysis.arrays import Numbers, starts_of
from indexer.analysis.frequencies import HINTED, USUAL_FIELD_WEIGHTS
from indexer.analysis.matrix import TermMatrix, field_codes, frequencies
from indexer.analysis.weights import TextWeights
from indexer.storage.postings import POSTINGS_FILE, ROW, SHORT, TERMS_FILE, bitmap_of
from indexer.storage.schema import TIER_FLOORS


def write_postings(matrix: TermMatrix, weights: TextWeights, folder: Path) -> None:
    trie = marisa_trie.Trie(matrix.terms, num_tries=1)
    (folder / TERMS_FILE).write_bytes(trie.tobytes())
    named = _counts(matrix, np.any([(each > 0) & (each < HINTED) for each in field_codes(matrix.codes)], axis=0))
    commonness = named + weights.hint_commonness * (np.diff(matrix.starts) - named)
    usual = frequencies(matrix.codes, USUAL_FIELD_WEIGHTS)
    with (folder / POSTINGS_FILE).open("wb") as file:
        file.write(bytes(ROW.size * (len(trie) + 1)))  # one spare, as an empty file can't be mapped
        extents = [_write_plain(matrix.codes, matrix.starts, file)]
        extents += [_write_lists(matrix, usual > floor, file) for floor in (0, *TIER_FLOORS)]
        rows = np.column_stack([commonness.view(np.int64), *extents])
        file.seek(0)
        file.write(rows[np.argsort([trie[term] for term in matrix.terms])].data)


def _write_lists(matrix: TermMatrix, chosen: Numbers, file: BinaryIO) -> Numbers:
    """Returns where each term's list of the chosen entries starts and ends."""
    documents, sizes = matrix.documents[chosen], _counts(matrix, chosen)
    is_short, starts = np.diff(matrix.starts) <= SHORT, starts_of(sizes)
    extents = _write_plain(documents[np.repeat(is_short, sizes)], starts_of(sizes * is_short), file)
    long = np.flatnonzero(~is_short)
    spans = map(slice, starts[long].tolist(), starts[long + 1].tolist(), strict=True)
    bitmaps = [bitmap_of(documents[span].tobytes()).serialize() for span in spans]
    data = np.frombuffer(b"".join(bitmaps), np.uint8)
    extents[long] = _write_plain(data, starts_of(np.fromiter(map(len, bitmaps), int)), file)
    return extents


def _write_plain(values: Numbers, starts: Numbers, file: BinaryIO) -> Numbers:
    edges = file.tell() + starts * values.itemsize
    file.write(values.data)
    return np.column_stack([edges[:-1], edges[1:]])


def _counts(matrix: TermMatrix, chosen: Numbers) -> Numbers:
    counts: Numbers = np.add.reduceat(chosen, matrix.starts[:-1], dtype=np.int32)
    return counts
