"""The Whoosh analyzer: stemmed English, jieba words and CJK bigrams."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from whoosh.analysis import Filter, RegexTokenizer, Token

from lexicon.phrasebook import Phrasebook
from lexicon.text import WORD, fold, is_cjk, is_versioned, parts, stem

_TAUGHT_FREQUENCY = 50  # in jieba's counts: enough to beat a split into single characters
_COMMON_FREQUENCY = 100


def make_analyzer(phrasebook: Phrasebook | None = None) -> Any:
    return FoldingTokenizer() | EnglishFilter(phrasebook) | JiebaFilter(phrasebook) | BigramFilter()


class FoldingTokenizer(RegexTokenizer):
    """Splits `kebab-case`, keeps `C++`, `C#` and `.NET`, and leaves each CJK run whole."""

    def __init__(self) -> None:
        super().__init__(WORD)

    def __call__(self, value: str, **options: Any) -> Iterator[Token]:
        for token in super().__call__(fold(value), **options):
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
        for token in tokens:
            if token.kind == "run":
                run, token.kind = token.text, "word"
                for token.text in _jieba(self.phrasebook).cut(run, HMM=False):
                    yield token
                token.text, token.kind = run, "run"
            yield token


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


def common_chinese_words() -> list[str]:
    """Lets a query be cut into words that this registry happens not to use."""
    return [word for word, count in _jieba_dictionary()[0].items() if count >= _COMMON_FREQUENCY and len(word) == 2]


@lru_cache(maxsize=2)
def _jieba(phrasebook: Phrasebook | None) -> Any:
    import jieba

    tokenizer = jieba.Tokenizer()
    counts, tokenizer.total = _jieba_dictionary()
    tokenizer.FREQ, tokenizer.initialized = dict(counts), True
    if phrasebook:
        for key in phrasebook.phrases():
            if " " not in key and len(key) <= 4 and not counts.get(key) and phrasebook.meaning(key).concepts:
                tokenizer.add_word(key, _TAUGHT_FREQUENCY)
    return tokenizer


@cache
def _jieba_dictionary() -> Any:
    import jieba

    # Reading the dictionary is as fast as reading jieba's cache of it, and neither logs nor writes a file.
    return jieba.Tokenizer.gen_pfdict(jieba.Tokenizer().get_dict_file())
