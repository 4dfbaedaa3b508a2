"""The terms under which a text is indexed: the analyzer's, and the lexicon's concepts."""

from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from indexer.analysis.analyzer import common_chinese_words, make_analyzer, unknown_parts
from indexer.analysis.weights import TextWeights
from lexicon.phrasebook import Phrasebook, concept_term
from lexicon.text import BREAK, is_cjk, key_piece, words_and_breaks


class Terms(NamedTuple):
    words: dict[str, float]  # term frequencies
    concepts: dict[str, float]
    named: set[str]  # the concepts that are more than hinted at
    length: int  # in words, without filler
    different_words: int


class _Chunk(NamedTuple):
    """A word or a CJK run, analysed."""

    terms: tuple[str, ...]
    pieces: tuple[str, ...]  # its words, as a key spells them
    length: int


_BREAK = _Chunk((), (), 0)


class TermExtractor:
    """Remembers the words that it has analysed, because a registry repeats itself."""

    def __init__(self, phrasebook: Phrasebook, weights: TextWeights) -> None:
        self._weights = weights
        self.chinese_words = set(common_chinese_words())
        self.english_words: set[str] = set()
        self._phrasebook = phrasebook
        self._analyzer = make_analyzer(phrasebook)
        self._chunk = lru_cache(maxsize=200_000)(self._analyse_chunk)
        self._concepts = lru_cache(maxsize=20_000)(self._find_concepts)
        self._senses = cache(self._find_senses)

    def extract(self, text: str) -> Terms:
        """A term counts where it counts most, so repeating it buys nothing."""
        words: dict[str, float] = {}
        concepts: dict[str, float] = {}
        named: set[str] = set()
        pieces: list[str] = []
        seen: set[str] = set()
        length, clauses, worth, weights = 0, 0, 1.0, self._weights
        for chunk in (*map(self._chunk, words_and_breaks(text)), _BREAK):
            if chunk is not _BREAK:
                for term in chunk.terms:
                    words.setdefault(term, worth)
                pieces += chunk.pieces
                length += chunk.length
            elif pieces:
                for term, sureness in self._concepts(tuple(pieces)):
                    concepts[term] = max(concepts.get(term, 0.0), worth * sureness)
                    if sureness == 1:
                        named.add(term)
                clauses += 1
                seen.update(pieces)
                pieces, worth = (
                    [],
                    (1 + length / weights.words_per_step + clauses / weights.clauses_per_step) ** -weights.fading,
                )
        return Terms(words, concepts, named, length, sum(not self._phrasebook.meaning(piece).filler for piece in seen))

    def _analyse_chunk(self, word: str) -> _Chunk:
        if key_piece(word) == BREAK:
            return _BREAK
        tokens = [(token.text, token.kind) for token in self._analyzer(word)]
        if is_cjk(word):
            pieces = [text for text, kind in tokens if kind == "word"]
            self.chinese_words.update(piece for piece in pieces if len(piece) > 1)
        else:
            words = unknown_parts(word, self._phrasebook) or [word]
            pieces = list(filter(None, map(key_piece, words)))
            self.english_words.update(each.lower() for each in [word, *words] if each.isalpha())
        # A short jieba word is already there as a character or a bigram.
        terms = tuple(text for text, kind in tokens if kind != "word" or len(text) > 2)
        return _Chunk(terms, tuple(pieces), sum(not self._phrasebook.meaning(piece).filler for piece in pieces))

    def _find_concepts(self, pieces: tuple[str, ...]) -> tuple[tuple[str, float], ...]:
        """A phrase must start or end with a word, or 开发 would be found in 打开发布. One character must do both."""
        key, found = "".join(pieces), dict[str, float]()
        edges = list(accumulate(map(len, pieces), initial=0))
        phrases_at, senses = self._phrasebook.phrases_at, self._senses
        for offset, piece in zip(edges, pieces, strict=False):
            for start in (offset,) if piece[-1] == " " else range(offset, offset + len(piece)):
                for phrase in phrases_at(key, start):
                    starts, ends = start == offset, start + len(phrase) in edges
                    if (starts and ends) if len(phrase) == 1 else (starts or ends):
                        for term, sureness in senses(phrase):
                            if sureness > found.get(term, 0.0):
                                found[term] = sureness
        return tuple(found.items())

    def _find_senses(self, phrase: str) -> list[tuple[str, float]]:
        concepts, hints, filler, _ = self._phrasebook.meaning(phrase)
        senses = [(name, 1.0) for name in concepts] + [
            (name, self._weights.narrower_term if concepts else self._weights.everyday_word) for name in hints
        ]
        return [] if filler else [(concept_term(name), sureness) for name, sureness in senses]
