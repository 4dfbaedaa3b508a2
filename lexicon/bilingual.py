"""Parting a text that says the same in Chinese and in English."""

import re
from functools import lru_cache
from itertools import pairwise

from lexicon.message import Language
from lexicon.text import is_chinese

JOINTS = " |｜/·—–-,，;；:："
_WORDS_FOR_A_SENTENCE = 4
_SENTENCE_END = re.compile(r"[。！？] ?|[.!?] (?![a-z])| [|/·—–-] | ?(?:｜|\|\|) ?")


@lru_cache(maxsize=64)  # an agent gets each hit as text and as data
def half_in(text: str, language: Language) -> str:
    """The reader's half, or all of a text that has no two halves."""
    if text.isascii():
        return text
    sentences = split_after(text, _SENTENCE_END)
    places = [place for place, each in enumerate(sentences) if _is_in_chinese(each)]
    if not places:
        return text
    before, chinese, after = sentences[: places[0]], sentences[places[0] : places[-1] + 1], sentences[places[-1] + 1 :]
    english = max(before, after, key=lambda half: sum(map(_words, half)))
    wanted, other = map("".join, (chinese, english) if language == "zh" else (english, chinese))
    # A list of names, a link or a slogan is no description, and no language ends within brackets.
    is_bilingual = any(_words(each) >= _WORDS_FOR_A_SENTENCE for each in english)
    is_whole = sum(map(wanted.count, "(（")) == sum(map(wanted.count, ")）"))
    return wanted.strip(JOINTS) if is_bilingual and is_whole and 3 * _words(wanted) >= _words(other) else text


def split_after(text: str, ending: re.Pattern[str]) -> list[str]:
    cuts = [0, *(match.end() for match in ending.finditer(text)), len(text)]
    return [text[start:end] for start, end in pairwise(cuts) if start < end]


def _is_in_chinese(text: str) -> bool:
    """Not an English sentence that quotes a Chinese name."""
    return 0 < sum(map(is_chinese, text)) >= _words(text) / 2


def _words(text: str) -> float:
    """A Chinese word has about two characters."""
    return sum(map(is_chinese, text)) / 2 + sum(word.isascii() and word[0].isalpha() for word in text.split())
