"""The terms under which texts are indexed, the analyzer's and the lexicon's concepts, and how much each counts."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from indexer.analysis.arrays import LOW, Lister, Numbers, changes, distinct, numbering, paired, starts_of
from indexer.analysis.concepts import ConceptFinder
from indexer.analysis.frequencies import CODE_OF_ONE, FIELDS, HINTED, STEPS_PER_DOUBLING, STUFFED
from indexer.analysis.vocabulary import read_words
from indexer.analysis.weights import TextWeights
from lexicon.phrasebook import Phrasebook
from lexicon.text import BREAK, words_and_breaks

Texts = tuple[str, str, str]  # a document's fields

_NAMED, _KEPT = 1, 2  # what a mention says of its term, beside how much it counts


class Entries(NamedTuple):
    """Of a sparse matrix, in any order."""

    rows: Numbers
    documents: Numbers
    codes: Numbers


class Block(NamedTuple):
    """Its documents are numbered from 0."""

    terms: Entries
    spellings: Entries
    lengths: Numbers  # of each description, in different words, or STUFFED


class TermExtractor:
    """Python sees each distinct word once. All that depends on its place in a text is done in arrays."""

    def __init__(
        self,
        documents: Sequence[Texts],
        phrasebook: Phrasebook,
        weights: TextWeights,
        term_numbers: dict[str, int],
        spelling_numbers: dict[str, int],
    ) -> None:
        texts = Lister(numbers := numbering())
        for text in chain.from_iterable(documents):
            texts.add([*words_and_breaks(text), BREAK])
        self._texts = texts.lists()
        self._weights = weights
        self._vocabulary = read_words(list(numbers), phrasebook, term_numbers, spelling_numbers)
        self._concepts = ConceptFinder(phrasebook, self._vocabulary.piece_texts, weights, term_numbers)

    def blocks(self, words: int) -> list[range]:
        """The documents, in stretches of about this many words."""
        starts = self._texts.starts[:: len(FIELDS)]
        edges = [*np.flatnonzero(changes(starts[:-1] // words)).tolist(), len(starts) - 1]
        return list(map(range, edges, edges[1:], strict=False))

    def extract(self, documents: range) -> Block:
        vocabulary = self._vocabulary
        words, text_of_word = self._texts.take(np.arange(documents.start * len(FIELDS), documents.stop * len(FIELDS)))
        pieces, word_of_piece = vocabulary.pieces.take(words)
        breaks = vocabulary.is_break[words]
        clause_of_word, text_of_clause = starts_of(breaks)[:-1], text_of_word[breaks]
        clause_of_piece, is_telling = clause_of_word[word_of_piece], vocabulary.is_telling[pieces]
        clause_lengths = np.bincount(clause_of_piece, is_telling)
        worths = self._worths(text_of_clause, clause_lengths, np.bincount(clause_of_piece) > 1)
        text_lengths = np.bincount(text_of_clause, clause_lengths).astype(int)
        scales = self._scales(text_lengths)[text_of_clause]

        terms, places = vocabulary.terms.take(words)
        marks = _marks(text_of_clause, worths * scales, _NAMED | _KEPT)[clause_of_word[places]]
        places, concepts, sureness = self._concepts.find(pieces)
        clauses = clause_of_piece[places]
        values = worths[clauses] * sureness * scales[clauses]
        flags = np.where(sureness == 1, _NAMED | _KEPT, _KEPT * (values >= self._weights.faintest_hint))
        marks = np.concatenate([marks, _marks(text_of_clause[clauses], values, flags)])

        spellings, places = vocabulary.spellings.take(words)
        spelt = distinct(paired(spellings, text_of_word[places] // len(FIELDS)))
        different, counts = np.unique(paired(text_of_word[word_of_piece], pieces)[is_telling], return_counts=True)
        has_long_name = text_lengths[:: len(FIELDS)] > self._weights.longest_name
        return Block(
            _unstuffed(_entries(paired(np.concatenate([terms, concepts]), marks)), has_long_name),
            Entries(spelt >> 32, spelt & LOW, np.zeros_like(spelt)),
            self._detail(different >> 32, counts, text_lengths),
        )

    def _detail(self, texts: Numbers, counts: Numbers, lengths: Numbers) -> Numbers:
        """Each description's different words, or STUFFED. `counts` has how often each of the `texts` has each word."""
        weights, (documents, fields) = self._weights, np.divmod(texts, len(FIELDS))
        harps = (counts >= weights.harping_count) & (counts >= weights.harping_share * lengths[texts])
        different = np.bincount(documents[fields == 2], minlength=len(lengths) // len(FIELDS)).clip(max=STUFFED - 1)
        different[documents[(fields == 2) & harps]] = STUFFED
        different[np.bincount(documents, (counts - 1) * (fields == 0), len(different)) > 1] = STUFFED
        different[lengths[:: len(FIELDS)] > weights.longest_honest_name] = STUFFED
        detail: Numbers = different
        return detail

    def _worths(self, texts: Numbers, lengths: Numbers, has_words: Numbers) -> Numbers:
        """Of each clause, by how much of its text came before it."""
        weights, firsts = self._weights, np.flatnonzero(changes(texts))[texts]
        words, clauses = (before[:-1] - before[firsts] for before in (starts_of(lengths), starts_of(has_words)))
        worths: Numbers = (1 + words / weights.words_per_step + clauses / weights.clauses_per_step) ** -weights.fading
        return worths

    def _scales(self, lengths: Numbers) -> Numbers:
        """Of each text, by its field and its length."""
        table = [[self._scale(field, length) for field in range(len(FIELDS))] for length in range(lengths.max() + 1)]
        scales: Numbers = np.array(table)[lengths, np.arange(len(lengths)) % len(FIELDS)]
        return scales

    def _scale(self, field: int, length: int) -> float:
        weights = self._weights
        usual, slack, power = weights[:3][field]
        scale: float = ((usual + slack) / (max(length, 1) + slack)) ** power
        if field == 0 and length > weights.longest_name:
            scale *= (weights.longest_name / length) ** weights.stuffing_power
        return scale


def _marks(texts: Numbers, values: Numbers, flags: Numbers | int) -> Numbers:
    """From the highest bits down: the text, 6 bits for the value's step, and 2 for flags."""
    steps = np.clip(np.rint(np.log2(values.astype(np.float32)) * STEPS_PER_DOUBLING) + CODE_OF_ONE, 1, HINTED - 1)
    marks: Numbers = texts << 8 | steps.astype(np.int64) << 2 | flags
    return marks


def _unstuffed(entries: Entries, has_long_name: Numbers) -> Entries:
    """A name that is a list of search terms adds nothing to those that the description has too."""
    codes = entries.codes
    return entries._replace(codes=np.where(has_long_name[entries.documents] & (codes >> 16 > 0), codes & ~0xFF, codes))


def _entries(mentions: Numbers) -> Entries:
    """From terms above their marks. A term counts where it counts most in a text, so repeating it buys nothing."""
    mentions.sort()
    firsts = np.flatnonzero(changes(mentions >> 8))
    flags = np.bitwise_or.reduceat(mentions.astype(np.uint8), firsts)
    kept = (flags & _KEPT) > 0
    strongest, flags = mentions[np.append(firsts, len(mentions))[1:][kept] - 1], flags[kept]
    terms, (documents, fields) = strongest >> 32, np.divmod(strongest.astype(np.uint32) >> 8, len(FIELDS))
    codes = ((strongest & 0xFF) >> 2 | np.where(flags & _NAMED, 0, HINTED)) << 8 * fields
    firsts = np.flatnonzero(changes(terms) | changes(documents))
    return Entries(terms[firsts], documents[firsts], np.add.reduceat(codes, firsts))
