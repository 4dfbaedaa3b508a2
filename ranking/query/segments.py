"""Cutting a query into words and phrases, by the lexicon and the index's own words. jieba is too slow to load."""

from itertools import accumulate
from typing import NamedTuple

from indexer.analysis.analyzer import unknown_parts
from indexer.storage.index import Index
from lexicon.phrasebook import LONGEST_KEY, Meaning
from lexicon.text import is_cjk, is_versioned, key_piece, stem, words_and_breaks


class Span(NamedTuple):
    start: int  # in atoms: English words, CJK characters and breaks
    end: int
    key: str
    meaning: Meaning


class Segmentation(NamedTuple):
    spans: list[Span]  # every word and phrase found, overlapping ones too
    best: list[Span]  # the likeliest reading, which covers each atom once


def segment(text: str, index: Index) -> Segmentation:
    atoms = _atoms(text, index)
    key = "".join(atoms)
    atom_at = {offset: place for place, offset in enumerate(accumulate(map(len, atoms), initial=0))}
    phrasebook, spans = index.phrasebook, []
    for (offset, start), atom in zip(atom_at.items(), atoms, strict=False):
        found = {atom, *phrasebook.phrases_at(key, offset)}
        if atom[-1] != " ":
            found.update(index.chinese_words.prefixes(key[offset : offset + LONGEST_KEY]))
        spans += [Span(start, atom_at[offset + len(each)], each, phrasebook.meaning(each)) for each in sorted(found)]
    return Segmentation(spans, _best_reading(spans, len(atoms)))


def _atoms(text: str, index: Index) -> list[str]:
    atoms: list[str] = []
    for word in words_and_breaks(text):
        if is_cjk(word):
            atoms += word
        elif (parts := unknown_parts(word, index.phrasebook)) and (
            is_versioned(word) or not index.has_term(stem(word))
        ):
            atoms += map(key_piece, parts)
        else:
            atoms.append(key_piece(word))
    return list(filter(None, atoms))


def _best_reading(spans: list[Span], length: int) -> list[Span]:
    """The fewest pieces, with a preference for the lexicon's own terms and for long ones."""
    costs: dict[int, tuple[float, Span]] = {}
    for span in spans:
        cost = (costs[span.start][0] if span.start else 0) + _cost(span)
        if span.end not in costs or cost < costs[span.end][0]:
            costs[span.end] = cost, span
    reading = []
    while length:
        reading.append(costs[length][1])
        length = reading[-1].start
    return reading[::-1]


def _cost(span: Span) -> float:
    meaning, length = span.meaning, span.end - span.start
    if meaning.concepts:
        cost = 0.7
    elif meaning.filler or meaning.vague or meaning.hints:
        cost = 0.78
    else:
        cost = 1.0 if length <= 2 else 1.95  # so that a long word of jieba's can't hide a term of the lexicon
    return cost - 0.01 * length**2
