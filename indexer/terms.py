"""The terms under which a text is indexed: the analyzer's, and the lexicon's concepts."""

from collections import Counter
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from indexer.analysis import make_analyzer, unknown_parts
from indexer.schema import concept_term
from lexicon.phrasebook import Phrasebook
from lexicon.text import BREAK, is_cjk, key_piece, words_and_breaks


class Terms(NamedTuple):
    counts: Counter[str]
    length: int  # in words, without filler


class _Chunk(NamedTuple):
    """A word or a CJK run, analysed."""

    terms: tuple[str, ...]
    pieces: tuple[str, ...]  # its words, as a key spells them
    length: int


class TermExtractor:
    """Remembers each distinct word, because a registry repeats itself."""

    def __init__(self, phrasebook: Phrasebook) -> None:
        self.chinese_words: set[str] = set()
        self.english_words: set[str] = set()
        self._phrasebook = phrasebook
        self._analyzer = make_analyzer(phrasebook)
        self._chunk = lru_cache(maxsize=200_000)(self._analyse_chunk)

    def extract(self, text: str) -> Terms:
        terms: list[str] = []
        pieces: list[str] = []
        length = 0
        for chunk in map(self._chunk, words_and_breaks(text)):
            terms += chunk.terms
            pieces += chunk.pieces
            length += chunk.length
        return Terms(Counter(terms + self._concepts(pieces)), length)

    def _analyse_chunk(self, word: str) -> _Chunk:
        if key_piece(word) == BREAK:
            return _Chunk((), (BREAK,), 0)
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
        return _Chunk(
            terms, tuple(pieces), sum(not self._phrasebook.meaning(piece).filler for piece in pieces)
        )

    def _concepts(self, pieces: list[str]) -> list[str]:
        """Each phrase must start or end with a word, or 开发 would be found in 打开发布."""
        key, found = "".join(pieces), []
        edges = set(accumulate(map(len, pieces), initial=0))
        phrases_at, meaning = self._phrasebook.phrases_at, self._phrasebook.meaning
        offset = 0
        for piece in pieces:
            for start in (offset,) if piece[-1] == " " else range(offset, offset + len(piece)):
                here: set[str] = set()
                for phrase in phrases_at(key, start):
                    ends_a_word = start + len(phrase) in edges
                    if (start == offset and ends_a_word) or (
                        len(phrase) > 1 and (start == offset or ends_a_word)
                    ):
                        here.update(meaning(phrase).concepts)
                found += map(concept_term, sorted(here))
            offset += len(piece)
        return found
