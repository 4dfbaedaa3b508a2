"""The Whoosh analyzer: stemmed English, jieba words and CJK bigrams."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from whoosh.analysis import Filter, Token, Tokenizer

from lexicon.phrasebook import Phrasebook
from lexicon.text import WORD, fold, is_cjk, is_versioned, parts, stem
lazy from indexer.analysis.segmenter import segmenter_for  # a search loads this module, but not jieba or numpy


def make_analyzer(phrasebook: Phrasebook | None = None) -> Any:
    return FoldingTokenizer() | EnglishFilter(phrasebook) | JiebaFilter(phrasebook) | BigramFilter()


class FoldingTokenizer(Tokenizer):
    """Splits `kebab-case`, keeps `C++`, `C#` and `.NET`, and leaves each CJK run whole.

    A build, which analyses each distinct word once, gives it a list of words in place of a text.
    """

    def __call__(self, value: str | Sequence[str], **options: Any) -> Iterator[Token]:
        token = Token(**options)
        token.words = words = re.findall(WORD, fold(value)) if isinstance(value, str) else value
        for token.pos, token.text in enumerate(words):
            token.kind = "run" if is_cjk(token.text) else "english"
            yield token


class EnglishFilter(Filter):
    """Stems each word, and adds the parts of `qwen3`, and of `camelCase` unless the lexicon knows it as one word."""

    def __init__(self, phrasebook: Phrasebook | None) -> None:
        self.phrasebook = phrasebook

    def __call__(self, tokens: Iterator[Token]) -> Iterator[Token]:
        for token in tokens:
            if token.kind != "english":
                yield token
                continue
            word = token.text
            for text in [word, *(parts(word) if is_versioned(word) else unknown_parts(word, self.phrasebook))]:
                token.text = stem(text)
                yield token


class JiebaFilter(Filter):
    """Adds the words of each CJK run, in order, before the run itself."""

    def __init__(self, phrasebook: Phrasebook | None) -> None:
        self.phrasebook = phrasebook

    def __call__(self, tokens: Iterator[Token]) -> Iterator[Token]:
        cut = None
        for token in tokens:
            if token.kind == "run":
                cut = cut or self._segmenter(token.words)
                run, token.kind = token.text, "word"
                for token.text in cut(run):
                    yield token
                token.text, token.kind = run, "run"
            yield token

    def _segmenter(self, words: Sequence[str]) -> Callable[[str], Iterator[str]]:
        return segmenter_for(filter(is_cjk, words), self.phrasebook)


class BigramFilter(Filter):
    """Replaces each CJK run with its characters and bigrams, which find what jieba cut differently."""

    def __call__(self, tokens: Iterator[Token]) -> Iterator[Token]:
        for token in tokens:
            if token.kind != "run":
                yield token
                continue
            run, token.kind = token.text, "gram"
            for token.text in [*run, *bigrams(run)]:
                yield token


def bigrams(run: str) -> list[str]:
    return [run[start : start + 2] for start in range(len(run) - 1)]


def unknown_parts(word: str, phrasebook: Phrasebook | None) -> list[str]:
    """`SessionExport` has parts; `GitHub` has none."""
    found = parts(word)
    return [] if found and phrasebook and f"{stem(word)} " in phrasebook else found
