"""The one spelling in which queries, descriptions and lexicon terms are compared."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

from whoosh.lang import porter2

HAN = "\u3400-\u9fff"
CJK = f"{HAN}\u3040-\u30fa\u30fc\uac00-\ud7a3"  # with kana and hangul, which also join words without spaces
BREAK = "|"  # in a key, where punctuation keeps a phrase from going on

_LETTER = rf"[^\W_{CJK}]"
WORD = re.compile(
    rf"[{CJK}]+|(?<!{_LETTER})(?:[Cc]\+\+|[CcFf]#|\.[Nn][Ee][Tt](?!{_LETTER}))|\.NET(?!{_LETTER})"
    rf"|{_LETTER}+(?:'(?:s|t|d|m|ll|re|ve)(?!{_LETTER}))?"
)
_WORD_OR_BREAK = re.compile(rf"{WORD.pattern}|[,;:!?()|。、·—]|\.\s")
_PART = re.compile(r"[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+")
_FRAGMENT = re.compile(rf"([^ |{CJK}]+ )|(?=([{CJK}]{{2}}))")
_HAS_CJK = re.compile(f"[{CJK}]").match
_LONGEST_WORD = 60

# Left out of phrases, so that "read aloud" is found in "read it aloud".
_SKIPPED = frozenset(
    """
    a an any her his i it its me my of our some the their these this those your
    """.split()
)

# The stemmer would merge each of these with an unrelated word: animal with animation, theme with them.
_UNSTEMMED = frozenset(
    """
    accessibility accounting acne activity adaptive affection allowance angling animal anime ansys
    apartment appearance applicant assistive author basically bitly booking busy calibre canvas celebrity
    communication community composable composer computer consulting container controller conversion
    critic customer customs dating derivative detective developer digit disability earning elevator
    embedding engineer executive expensive experiment explorer extensible fabric feeding filing fitness
    general governance grammarly guid harness humanize humanized humanizer identical important initiative
    installer integral integrity intern international interval lighting locale localization localize
    localized locator marketing matting mechanical meeting mercurial minimal modality modeling monet
    narrative nature news nightly notion objective observability operator organ organic orientation
    pandas parking past performance person personal personality petting physics plotly preference
    premiere presentation production productive productivity profiler profiling programmable programming
    progressive projection provider publication quite rating reasoning recommendation remotion
    requirement responsive romanization sampling setting several severance sharpe solarized solidity
    sorting spacing specific stargazer terminate terminated termination theme tokenizer tracing training
    transcript transition typing university unreadable visual visually windows
    """.split()
)


class _Folds(dict[int, str]):
    """A `str.translate` table. One character at a time, so part of a text folds as it does within the whole."""

    def __missing__(self, code: int) -> str:
        folded = unicodedata.normalize("NFKD", chr(code))
        folded = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f\u200b-\u200d\u00ad\ufeff]", "", folded))
        # The commonest 3,755 characters are simplified already, which spares most queries loading OpenCC.
        if "\u3400" <= folded <= "\u9fff" and not b"\xb0" <= folded.encode("gb2312", "ignore") < b"\xd8":
            folded = _simplifier().convert(folded)
        self[code] = folded
        return folded


_FOLDS = _Folds({ord("’"): "'"})


@cache
def _simplifier() -> Any:
    import opencc

    return opencc.OpenCC("t2s")


def fold(text: str) -> str:
    """Without accents, full-width forms or Traditional characters. Case stays, to split camelCase."""
    return text if text.isascii() else text.translate(_FOLDS)


def is_cjk(word: str) -> bool:
    return bool(_HAS_CJK(word))


def words_and_breaks(text: str) -> list[str]:
    """Words, runs of CJK characters, and the punctuation between clauses."""
    return _WORD_OR_BREAK.findall(fold(text))


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    word = word.lower()[:_LONGEST_WORD].removesuffix("'s").replace("'", "")
    for whole in (word, word.removesuffix("s")):
        if whole in _UNSTEMMED:
            return whole.upper()  # no stem has capitals
    return str(porter2.stem(word)) if word.isascii() and word.isalpha() else word


def parts(word: str) -> list[str]:
    """The words within `camelCase` or `qwen3`; nothing for a plain word."""
    found = _PART.findall(word) if word.isascii() and word.isalnum() else []
    return [] if found == [word] else [part for part in found if len(part) > 1]


@lru_cache(maxsize=200_000)
def key_piece(word: str) -> str:
    """A word's share of a key. Stems end in a space, so that a prefix of a key never ends within one."""
    if is_cjk(word):
        return word
    if not WORD.match(word):
        return BREAK
    return "" if word.lower() in _SKIPPED else f"{stem(word)} "


def key_of(phrase: str) -> str:
    return "".join(map(key_piece, words_and_breaks(phrase))).replace(BREAK, "")


def fragments(key: str) -> list[str]:
    """The English words and CJK bigrams in a key."""
    return [word or bigram for word, bigram in _FRAGMENT.findall(key)]
