"""jieba, taught the lexicon's terms, and only those of its 350,000 words that the text at hand can hold."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from importlib.resources import files

import jieba
import numpy as np

from indexer.analysis.arrays import Numbers, distinct
from lexicon.phrasebook import Phrasebook

_TAUGHT_FREQUENCY = 50  # in jieba's counts: enough to beat a split into single characters
_LONGEST_TAUGHT = 4
_COMMON_FREQUENCY = 100
_LONGEST_WORD = 16  # in jieba's dictionary


def segmenter_for(runs: Iterable[str], phrasebook: Phrasebook | None) -> Callable[[str], Iterator[str]]:
    """Cuts these runs just as jieba does with its whole dictionary, which takes it half a second to load."""
    pairs = _pairs_in(" ".join(runs))
    tokenizer = jieba.Tokenizer()
    tokenizer.initialized = True
    words, counts = _dictionary()
    taught = np.array(_taught(phrasebook) if phrasebook else [], words.dtype)
    words, counts = np.append(words, taught), np.append(counts, np.full(len(taught), _TAUGHT_FREQUENCY))
    possible = _made_of(words, pairs)
    for word, count in zip(words[possible].tolist(), counts[possible].tolist(), strict=True):
        tokenizer.add_word(word, count)
    tokenizer.total = int(counts.sum())
    return partial(tokenizer.cut, HMM=False)


def common_chinese_words() -> list[str]:
    """Lets a query be cut into words that this registry happens not to use."""
    words, counts = _dictionary()
    return [word for word in words[counts >= _COMMON_FREQUENCY].tolist() if len(word) == 2]


def _taught(phrasebook: Phrasebook) -> list[str]:
    short = {key for key in phrasebook.phrases() if " " not in key and len(key) <= _LONGEST_TAUGHT}
    words, _ = _dictionary()
    new = short.difference(words[_made_of(words, _pairs_in(" ".join(short)))].tolist())
    return [key for key in new if phrasebook.meaning(key).concepts]


def _pairs_in(text: str) -> Numbers:
    characters = np.frombuffer(text.encode("utf-32-le"), "<u4")
    return distinct(_pairs(characters[:-1], characters[1:]))


def _pairs(firsts: Numbers, seconds: Numbers) -> Numbers:
    """Pairs beyond the Basic Multilingual Plane may collide, which only teaches jieba a word too many."""
    return np.asarray(firsts << 16 ^ seconds)


def _made_of(words: Numbers, pairs: Numbers) -> Numbers:
    """The places of the words that start with two of these pairs of characters, or are too short to tell."""
    characters, places = words.view(np.uint32).reshape(len(words), -1), np.arange(len(words))
    for start in (0, 1):
        firsts, seconds = characters[places, start], characters[places, start + 1]
        places = places[(seconds == 0) | np.isin(_pairs(firsts, seconds), pairs)]
    return places


@cache
def _dictionary() -> tuple[Numbers, Numbers]:
    """Read directly, so that jieba neither logs nor writes a cache."""
    columns = [("word", f"U{_LONGEST_WORD}"), ("count", "i4")]
    table = np.loadtxt(str(files(jieba) / "dict.txt"), columns, None, " ", usecols=(0, 1), encoding="utf-8")
    return table["word"].copy(), table["count"].copy()
