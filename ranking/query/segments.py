"""Cutting a query into words and phrases, by the lexicon and the index's own words. jieba is too slow to load."""

from itertools import accumulate
from math import inf
from typing import NamedTuple

from indexer.analysis.analyzer import unknown_parts
from indexer.storage.index import Index
from lexicon.phrasebook import LONGEST_KEY, Meaning
from lexicon.text import is_cjk, is_versioned, key_piece, stem, words_and_breaks

_RESULTS = frozenset("出入进上下开回起过掉动住通见完成清")  # what follows a verb to say that it worked


class Span(NamedTuple):
    start: int  # in atoms: English words, CJK characters and breaks
    end: int
    key: str
    meaning: Meaning


class Segmentation(NamedTuple):
    spans: list[Span]  # every word and phrase found, overlapping ones too
    best: list[Span]  # the likeliest reading, which covers each atom once


def segment(text: str, index: Index) -> Segmentation:
    """The likeliest reading has the fewest pieces, with a preference for the lexicon's own terms and for long ones."""
    atoms = _atoms(text, index)
    key = "".join(atoms)
    atom_at = {offset: place for place, offset in enumerate(accumulate(map(len, atoms), initial=0))}
    phrases_at, meaning_of, words_at = (
        index.phrasebook.phrases_at,
        index.phrasebook.meaning,
        index.chinese_words.prefixes,
    )
    spans, costs, lasts = [], [0.0] + [inf] * len(atoms), dict[int, Span]()
    for (offset, start), atom in zip(atom_at.items(), atoms, strict=False):
        found = {atom, *phrases_at(key, offset)}
        if atom[-1] != " ":
            found.update(words_at(key[offset : offset + LONGEST_KEY]))
        for each in sorted(found):
            end, meaning = atom_at[offset + len(each)], meaning_of(each)
            spans.append(span := Span(start, end, each, meaning))
            if (cost := costs[start] + _cost(meaning, end - start)) < costs[end]:
                costs[end], lasts[end] = cost, span
    best, end = [], len(atoms)
    while end:
        best.append(lasts[end])
        end = lasts[end].start
    return Segmentation(spans, best[::-1])


def _atoms(text: str, index: Index) -> list[str]:
    atoms: list[str] = []
    for word in words_and_breaks(text):
        if is_cjk(word):
            atoms += _affirmed(word, index) if "不" in word else word
        elif (parts := unknown_parts(word, index.phrasebook)) and (
            is_versioned(word) or not index.has_term(stem(word))
        ):
            atoms += map(key_piece, parts)
        else:
            atoms.append(key_piece(word))
    return list(filter(None, atoms))


def _affirmed(run: str, index: Index) -> str:
    """导不出来 asks for 导出来. The lexicon knows some such complaints as they are."""
    return "".join(
        character
        for at, character in enumerate(run)
        if not (
            character == "不"
            and at
            and run[at + 1 : at + 2] in _RESULTS
            and run[at - 1 : at + 2] not in index.phrasebook
            and run[at - 1] + run[at + 1] in index.phrasebook
        )
    )


def _cost(meaning: Meaning, length: int) -> float:
    if meaning.concepts:
        cost = 0.7
    elif meaning.filler or meaning.vague or meaning.hints:
        cost = 0.78
    else:
        cost = 1.0 if length <= 2 else 1.95  # so that a long word of jieba's can't hide a term of the lexicon
    return cost - 0.01 * length**2
