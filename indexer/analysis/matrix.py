"""Many texts analysed at once, as a sparse matrix of documents by terms."""

from array import array
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from indexer.analysis.arrays import BLOCK, Numbers, numbering, spans, starts_of
from indexer.analysis.frequencies import FREQUENCIES, FieldWeights
from indexer.analysis.terms import Entries, TermExtractor
from indexer.analysis.terms import Texts as Texts
from indexer.analysis.weights import TextWeights
from lexicon.phrasebook import Phrasebook

_CODE_BITS = 18  # six for each field


class Spellings(NamedTuple):
    """The English and Chinese words as the texts spell them, in order, and the documents that use each."""

    words: list[str]
    starts: NDArray[np.int64]
    documents: NDArray[np.uint32]


class TermMatrix(NamedTuple):
    """Entries are in order of term, then of document."""

    terms: list[str]
    starts: NDArray[np.int64]  # of each term's entries, and the end of the last
    documents: NDArray[np.uint32]
    codes: NDArray[np.uint32]  # see frequencies.py
    lengths: bytes  # of each description, in different words, or STUFFED
    spellings: Spellings


def analyse(
    documents: Sequence[Texts], phrasebook: Phrasebook, weights: TextWeights, progress: Callable[[int], None]
) -> TermMatrix:
    terms, spellings = _Sorter(len(documents)), _Sorter(len(documents))
    lengths = np.zeros(len(documents), np.uint8)
    progress(0)
    extractor = TermExtractor(documents, phrasebook, weights, terms.numbers, spellings.numbers)
    for span in extractor.blocks(BLOCK):
        block = extractor.extract(span)
        for sorter, entries in ((terms, block.terms), (spellings, block.spellings)):
            sorter.add(entries._replace(documents=entries.documents + span.start))
        lengths[span.start : span.stop] = block.lengths
        progress(span.stop)
    del extractor
    return TermMatrix(*terms.sorted(), lengths.tobytes(), Spellings(*spellings.sorted()[:3]))


def merge(count: int, parts: list[tuple[TermMatrix, Numbers]]) -> TermMatrix:
    """One matrix of `count` documents. Each part comes with its documents' new numbers, or -1 for those to drop.

    Empties `parts`, to free their memory before it sorts.
    """
    terms, spellings, lengths = _Sorter(count), _Sorter(count), np.zeros(count, np.uint8)
    while parts:
        matrix, places = parts.pop()
        terms.add_renumbered(places, *matrix[:4])
        spellings.add_renumbered(places, *matrix.spellings, np.zeros_like(matrix.spellings.documents))
        lengths[places[places >= 0]] = np.frombuffer(matrix.lengths, np.uint8)[places >= 0]
        del matrix
    return TermMatrix(*terms.sorted(), lengths.tobytes(), Spellings(*spellings.sorted()[:3]))


class _Sorter:
    """Packs each entry into one number: those take least memory, and sort in place and fastest."""

    def __init__(self, documents: int) -> None:
        self.numbers = numbering()
        self._row_shift = documents.bit_length() + _CODE_BITS
        self._keys = array("q")

    def add(self, entries: Entries) -> None:
        rows, documents, codes = (each.astype(np.int64, copy=False) for each in entries)
        packed = codes & 0x3F | (codes & 0x3F00) >> 2 | (codes & 0x3F0000) >> 4
        self._keys.frombytes((rows << self._row_shift | documents << _CODE_BITS | packed).tobytes())

    def add_renumbered(
        self, places: Numbers, names: list[str], starts: Numbers, documents: Numbers, codes: Numbers
    ) -> None:
        rows = np.repeat(np.array([self.numbers[name] for name in names], np.int32), np.diff(starts))
        for span in spans(len(rows)):
            moved = places[documents[span]]
            kept = moved >= 0
            self.add(Entries(rows[span][kept], moved[kept], codes[span][kept]))

    def sorted(self) -> tuple[list[str], Numbers, Numbers, Numbers]:
        """The names that have entries, where those start, their documents and their codes."""
        names, shift = sorted(self.numbers), self._row_shift
        ranks, below = np.argsort([self.numbers[name] for name in names]).astype(np.int64), (1 << shift) - 1
        keys, self._keys = np.asarray(self._keys), array("q")
        for span in spans(len(keys)):
            keys[span] = ranks[keys[span] >> shift] << shift | keys[span] & below
        keys.sort()
        sizes = np.diff(np.searchsorted(keys, np.arange(len(names) + 1, dtype=np.int64) << shift))
        documents, codes = np.empty(len(keys), np.uint32), np.empty(len(keys), np.uint32)
        for span in spans(len(keys)):
            block = keys[span]
            documents[span] = (block & below) >> _CODE_BITS
            codes[span] = block & 0x3F | block << 2 & 0x3F00 | block << 4 & 0x3F0000
        return [names[row] for row in np.flatnonzero(sizes).tolist()], starts_of(sizes[sizes > 0]), documents, codes


def field_codes(codes: NDArray[np.uint32]) -> list[NDArray[np.uint8]]:
    return [(codes >> shift).astype(np.uint8) for shift in (0, 8, 16)]


def frequencies(codes: NDArray[np.uint32], weights: FieldWeights) -> NDArray[np.float32]:
    """`frequencies.frequency` of each."""
    table = np.array(FREQUENCIES, np.float32)
    total = np.zeros(codes.shape, np.float32)
    for span in spans(len(codes)):
        for weight, each in zip(weights, field_codes(codes[span]), strict=True):
            total[span] += (weight * table).take(each)
    return total
