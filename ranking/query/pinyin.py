"""Reading pinyin as Chinese, where no English word or plugin name could be meant."""

import math
import re
from functools import lru_cache
from itertools import accumulate, groupby, pairwise

from indexer.storage.index import Index
from lexicon.phrasebook import concept_term
from lexicon.pinyin import SYLLABLES, UNENGLISH
from lexicon.text import key_piece, stem
from ranking.weights import Weights

_WORD = re.compile(r"(?<![A-Za-z0-9@/_'-])[A-Za-z][A-Za-z1-5]*(?![A-Za-z0-9@/_'-])")
_LONGEST_RUN = 120  # letters
_SHORTEST_ENGLISH = 3


def in_chinese(text: str, index: Index, weights: Weights) -> tuple[str, dict[str, str]]:
    """A folded text as it was meant, and each stretch of pinyin with what it spells."""
    found = list(_WORD.finditer(text))
    is_english = any(_is_english_grammar(word[0].lower(), index) for word in found)
    readings, pieces, place = {}, [], 0
    for run in _runs(text, found, index, weights):
        # A word at either end may be English after all: "git mian ban pin".
        for part in (run, run[1:], run[:-1]):
            letters = [_letters(word[0]) for word in part]
            is_name = len(part) < len(found) and any(word[0][0].isupper() for word in part)
            if part and not is_name and (meant := _read(letters, is_english, index, weights)):
                readings[text[part[0].start() : part[-1].end()]] = meant
                pieces += [text[place : part[0].start()], meant]
                place = part[-1].end()
                break
    return "".join([*pieces, text[place:]]), readings


def _runs(text: str, words: list[re.Match[str]], index: Index, weights: Weights) -> list[list[re.Match[str]]]:
    runs: list[list[re.Match[str]]] = []
    for is_possible, group in groupby(words, lambda word: _may_be_pinyin(word[0], index, weights)):
        for number, word in enumerate(group if is_possible else ()):
            if not number or text[runs[-1][-1].end() : word.start()].strip():
                runs.append([])
            runs[-1].append(word)
    return runs


def _may_be_pinyin(word: str, index: Index, weights: Weights) -> bool:
    letters = _letters(word)
    if letters in SYLLABLES:
        return not word.isupper()
    if concepts := index.phrasebook.meaning(key_piece(letters)).concepts:  # weixin is 微信 in English too
        spelt = (each for length, each in index.pinyin.at_start_of(letters) if length == len(letters))
        return any(index.phrasebook.meaning(each).concepts == concepts for each in spelt)
    if _is_known(letters, index, weights) or index.named(word):
        return False
    return any(_is_syllables(rest) for _, rest, _ in _around_english(letters, index))


def _read(words: list[str], is_english: bool, index: Index, weights: Weights) -> str:
    if all(key_piece(word) in index.phrasebook or not key_piece(word) for word in words):
        is_unenglish = len(words) > 1 and not is_english and re.search(UNENGLISH, " ".join(words))
        if not is_unenglish:
            return ""
    letters = "".join(words)
    is_plain = not re.search(UNENGLISH, letters)
    for before, middle, after in _around_english(letters, index) if len(letters) <= _LONGEST_RUN else ():
        edges = {edge - len(before) for edge in accumulate(map(len, words))}
        pieces = _best_words(middle, edges, index)
        meanings = [index.phrasebook.meaning(piece) for piece in pieces if len(piece) > 1]
        size = sum(map(len, pieces))
        if is_plain and size <= 3 and len(words) == 1:
            # It looks like English, as `dance` and `sushi` do, so only a lone term of the lexicon will do.
            is_sure = len(pieces) == 1 and not (is_english or letters.endswith("e") or before or after)
            is_sure = is_sure and any(meaning.concepts for meaning in meanings)
        else:
            is_term = any(meaning.concepts or meaning.hints for meaning in meanings)
            strays = sum(len(piece) == 1 and not index.phrasebook.meaning(piece).filler for piece in pieces)
            is_sure = (is_term or (not is_plain and not is_english and size > 3)) and 3 * strays <= size
            is_sure = is_sure or (len(pieces) == 1 and size > 1 and not is_plain and meanings[0].filler)
        if is_sure:
            return " ".join(filter(None, [before, "".join(pieces), after]))
    return ""


def _best_words(letters: str, edges: set[int], index: Index) -> list[str]:
    """The likeliest words that spell all of it. `edges` are where spaces were typed."""
    best: dict[int, tuple[float, list[str]]] = {0: (0.0, [])}
    for start in range(len(letters)):
        if start in best:
            for length, word in index.pinyin.at_start_of(letters[start:]):
                end = start + length
                cuts = [start, *sorted(edge for edge in edges if start < edge < end), end]
                if all(_is_syllables(letters[left:right]) for left, right in pairwise(cuts)):
                    cost = best[start][0] + _cost(word, index)
                    if len(cuts) - 1 <= len(word) and (end not in best or cost < best[end][0]):
                        best[end] = cost, [*best[start][1], word]
    return best.get(len(letters), (0.0, []))[1]


def _cost(word: str, index: Index) -> float:
    """Lower for the lexicon's words, and for those that this registry uses more."""
    concepts, hints, filler, vague = index.phrasebook.meaning(word)
    uses = len(index.postings(word).codes) or (
        0.3 * len(index.postings(concept_term(concepts[0])).codes) if concepts else 0
    )
    standing = 3.0 if filler else 2.0 if concepts else 1.5 if hints or vague else 0.0
    return 14 - standing - math.log1p(uses) * (0.5 if len(word) == 1 else 1)


def _around_english(letters: str, index: Index) -> list[tuple[str, str, str]]:
    """As it stands, and with an English term cut from either end: gitmianban."""
    cuts = range(_SHORTEST_ENGLISH, min(len(letters) - 3, 12))
    return [
        ("", letters, ""),
        *((letters[:cut], letters[cut:], "") for cut in cuts if _is_term(letters[:cut], index)),
        *(("", letters[:-cut], letters[-cut:]) for cut in cuts if _is_term(letters[-cut:], index)),
    ]


@lru_cache(maxsize=2000)
def _is_syllables(letters: str) -> bool:
    ends = {0}
    for end in range(1, len(letters) + 1):
        if any(start in ends and letters[start:end] in SYLLABLES for start in range(max(0, end - 6), end)):
            ends.add(end)
    return len(letters) in ends


def _letters(word: str) -> str:
    return re.sub("[1-5]", "", word.lower())  # tones


def _is_term(word: str, index: Index) -> bool:
    return bool(index.phrasebook.meaning(key_piece(word)).concepts)


def _is_known(word: str, index: Index, weights: Weights) -> bool:
    """A few plugins have pinyin for a name, which doesn't make it English."""
    uses = len(index.postings(stem(word)).codes)
    return key_piece(word) in index.phrasebook or uses > (weights.rare_word if re.search(UNENGLISH, word) else 0)


def _is_english_grammar(word: str, index: Index) -> bool:
    piece = key_piece(word)
    return (
        word not in SYLLABLES
        and word not in ("dsh", "plugin")
        and (not piece or index.phrasebook.meaning(piece).filler)
    )
