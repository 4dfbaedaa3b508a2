"""jieba, taught the lexicon's terms, and only those of its 350,000 words that the text at hand can hold."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from importlib.resources import files

import jieba
import numpy as np

from indexer.analysis.arrays import Numbers
from lexicon.phrasebook import Phrasebook

_TAUGHT_FREQUENCY = 50  # in jieba's counts: enough to beat a split into single characters
_LONGEST_TAUGHT = 4
_COMMON_FREQUENCY = 100
_LONGEST_WORD = 16  # in jieba's dictionary
_SLOTS = 2**21  # more than there are characters


def segmenter_for(runs: Iterable[str], phrasebook: Phrasebook | None) -> Callable[[str], Iterator[str]]:
    """Cuts these runs just as jieba does with its whole dictionary, which takes it half a second to load."""
    tokenizer = jieba.Tokenizer()
    tokenizer.initialized = True
    taught = dict.fromkeys(_new_terms(phrasebook) if phrasebook else (), _TAUGHT_FREQUENCY)
    for word, count in (_words_within(runs) | taught).items():
        tokenizer.add_word(word, count)
    tokenizer.total = int(_dictionary()["count"].sum()) + sum(taught.values())
    return partial(tokenizer.cut, HMM=False)


def common_chinese_words() -> list[str]:
    """Lets a query be cut into words that this registry happens not to use."""
    table = _dictionary()
    return [word for word in table["word"][table["count"] >= _COMMON_FREQUENCY].tolist() if len(word) == 2]


def _new_terms(phrasebook: Phrasebook) -> list[str]:
    short = [key for key in phrasebook.phrases() if " " not in key and len(key) <= _LONGEST_TAUGHT]
    known = _words_within(short)
    return [key for key in short if key not in known and phrasebook.meaning(key).concepts]


def _words_within(texts: Iterable[str]) -> dict[str, int]:
    """The count of each word that is in these texts, and of a few that only start like one."""
    text = np.frombuffer(" ".join(texts).encode("utf-32-le"), "<u4")
    seen = np.zeros(_SLOTS, bool)
    seen[0] = seen[text] = seen[_slots(text[:-1], text[1:])] = True
    table = _dictionary()
    characters, places = table["word"][:, None].view(np.uint32), np.arange(len(table))
    for start in range(3):
        places = places[seen[_slots(characters[places, start], characters[places, start + 1])]]
    return dict(table[places].tolist())


def _slots(firsts: Numbers, seconds: Numbers) -> Numbers:
    """A hash of each pair of characters. A word is padded with zeros, so its last character is its own slot."""
    return np.asarray((firsts + seconds * 40_503) % _SLOTS)


@cache
def _dictionary() -> Numbers:
    """Read directly, so that jieba neither logs nor writes a cache."""
    columns = [("word", f"U{_LONGEST_WORD}"), ("count", "i4")]
    return np.loadtxt(str(files(jieba) / "dict.txt"), columns, None, " ", usecols=(0, 1), encoding="utf-8")
