"""Many texts analysed at once, as a sparse matrix of documents by terms."""

from array import array
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from indexer.analysis.frequencies import CODE_OF_ONE, FREQUENCIES, HINTED, STEPS_PER_DOUBLING, FieldWeights
from indexer.analysis.terms import TermExtractor
from indexer.analysis.weights import TextWeights
from lexicon.phrasebook import Phrasebook

Texts = tuple[str, str, str]  # a document's fields


class TermMatrix(NamedTuple):
    """Entries are in order of term, then of document."""

    terms: list[str]
    starts: NDArray[np.int64]  # of each term's entries, and the end of the last
    documents: NDArray[np.uint32]
    codes: NDArray[np.uint32]  # see frequencies.py
    lengths: bytes  # of each description, in different words, up to 255
    chinese_words: set[str]
    english_words: set[str]


def analyse(
    documents: Iterable[Texts], phrasebook: Phrasebook, weights: TextWeights, progress: Callable[[int], None]
) -> TermMatrix:
    extractor = TermExtractor(phrasebook, weights)
    extract = lru_cache(maxsize=1000)(extractor.extract)
    number_of: dict[str, int] = {}
    keys, values, tags, lengths = array("Q"), array("f"), array("B"), bytearray()
    for document, texts in enumerate(documents):
        if document % 500 == 0:
            progress(document)
        for field, (text, (usual, slack, power)) in enumerate(zip(texts, weights[:3], strict=True)):
            terms = extract(text)
            scale = ((usual + slack) / (max(terms.length, 1) + slack)) ** power
            if field == 0 and terms.length > weights.longest_name:
                scale *= (weights.longest_name / terms.length) ** weights.stuffing_power
            for term, value in (terms.words | terms.concepts).items():
                hinted = term in terms.concepts and term not in terms.named
                if not hinted or value * scale >= weights.faintest_hint:
                    keys.append(number_of.setdefault(term, len(number_of)) << 32 | document)
                    values.append(value * scale)
                    tags.append(2 * field + hinted)
        lengths.append(min(terms.different_words, 255))
    steps = np.clip(np.rint(np.log2(np.asarray(values)) * STEPS_PER_DOUBLING) + CODE_OF_ONE, 1, HINTED - 1)
    fields, hints = np.divmod(np.asarray(tags, np.uint32), 2)
    entries, places = np.unique(np.asarray(keys), return_inverse=True)
    codes = np.bincount(places, (steps.astype(np.uint32) + HINTED * hints) << 8 * fields).astype(np.uint32)
    starts = np.searchsorted(entries >> 32, np.arange(len(number_of) + 1))
    return TermMatrix(
        list(number_of),
        starts,
        entries.astype(np.uint32),
        codes,
        bytes(lengths),
        extractor.chinese_words,
        extractor.english_words,
    )


def field_codes(codes: NDArray[np.uint32]) -> list[NDArray[np.uint8]]:
    return [(codes >> shift).astype(np.uint8) for shift in (0, 8, 16)]


def frequencies(codes: NDArray[np.uint32], weights: FieldWeights) -> NDArray[np.float32]:
    """`frequencies.frequency` of each."""
    table = np.array(FREQUENCIES, np.float32)
    total = np.zeros(len(codes), np.float32)
    for weight, each in zip(weights, field_codes(codes), strict=True):
        total += (weight * table)[each]
    return total
