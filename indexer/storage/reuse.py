"""Each index keeps what its texts were analysed to, so that the next build analyses only the texts that are new."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

import numpy as np

from indexer.analysis.arrays import Numbers
from indexer.analysis.embedding import embed
from indexer.analysis.matrix import Spellings, TermMatrix, Texts, analyse, merge
from indexer.analysis.weights import TextWeights
from indexer.storage.vectors import PluginVectors
from lexicon.phrasebook import Phrasebook
from lexicon.text import fold
from lexicon.vectors import DIMENSIONS, term_vectors

_FILE = "analysis.npz"
_DIGEST_SIZE = 16


class Analysis(NamedTuple):
    digests: Numbers  # of each document's texts
    matrix: TermMatrix
    vectors: Numbers

    @classmethod
    def read(cls, folder: Path) -> Analysis:
        with np.load(folder / _FILE) as file:
            digests, terms, starts, documents, codes, lengths, words, *uses = file.values()
        spellings = Spellings(_split(words), *uses)
        matrix = TermMatrix(_split(terms), starts, documents, codes, lengths.tobytes(), spellings)
        vectors = np.frombuffer(PluginVectors(folder).rows(len(digests)), np.uint8).reshape(-1, DIMENSIONS)
        return cls(digests, matrix, vectors)

    def write(self, folder: Path) -> None:
        """All but the vectors, which the index holds anyway."""
        terms, starts, documents, codes, lengths, spellings = self.matrix
        matrix: list[Numbers] = [_joined(terms), starts, documents, codes, np.frombuffer(lengths, np.uint8)]
        np.savez(folder / _FILE, self.digests, *matrix, _joined(spellings.words), *spellings[1:])


def analysis_of(
    documents: Sequence[Texts],
    phrasebook: Phrasebook,
    weights: TextWeights,
    progress: Callable[[int], None],
    previous: Path | None,
) -> Analysis:
    """The result is the same with or without a `previous` index."""
    digests = np.frombuffer(b"".join(map(_digest, documents)), f"V{_DIGEST_SIZE}")
    if not previous:
        matrix = analyse(documents, phrasebook, weights, progress)
        return Analysis(digests, matrix, embed(matrix, term_vectors()))
    old = Analysis.read(previous)
    moves = _moves(old.digests, digests)
    new = np.delete(np.arange(len(documents)), moves[moves >= 0])
    known = len(documents) - len(new)
    added = analyse(
        [documents[each] for each in new.tolist()], phrasebook, weights, lambda done: progress(known + done)
    )
    vectors = np.empty((len(documents), DIMENSIONS), np.uint8)
    vectors[moves[moves >= 0]], vectors[new] = old.vectors[moves >= 0], embed(added, term_vectors())
    parts = [(old.matrix, moves), (added, new)]
    del old, added
    return Analysis(digests, merge(len(documents), parts), vectors)


def _digest(texts: Texts) -> bytes:
    """Of the folded texts, because a newer OpenCC may fold the same ones differently."""
    return blake2b(fold("\0".join(texts)).encode(), digest_size=_DIGEST_SIZE).digest()


def _moves(old: Numbers, new: Numbers) -> Numbers:
    """For each old document a new one with the same texts, or -1. No new one is taken twice."""
    free = defaultdict[bytes, list[int]](list)
    for document, digest in enumerate(new.tolist()):
        free[digest].append(document)
    return np.array([same.pop() if (same := free.get(digest)) else -1 for digest in old.tolist()], np.int64)


def _joined(words: list[str]) -> Numbers:
    return np.frombuffer("\n".join([*words, ""]).encode(), np.uint8)


def _split(data: Numbers) -> list[str]:
    return data.tobytes().decode().split("\n")[:-1]
