"""Each distinct word or CJK run, analysed once, because a registry repeats itself."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from indexer.analysis.analyzer import make_analyzer, unknown_parts
from indexer.analysis.arrays import Lists, Numbers, numbering
from lexicon.phrasebook import Phrasebook
from lexicon.text import BREAK, is_cjk, key_piece


class Vocabulary(NamedTuple):
    # By the word's number:
    terms: Lists
    spellings: Lists  # the English and Chinese words in it, as a query may spell them
    pieces: Lists  # the same, as a key spells them
    is_break: Numbers
    # By the piece's number:
    piece_texts: list[str]
    is_telling: Numbers  # neither filler nor a break


def read_words(
    words: Sequence[str], phrasebook: Phrasebook, term_numbers: dict[str, int], spelling_numbers: dict[str, int]
) -> Vocabulary:
    piece_numbers = numbering()
    terms: list[list[int]] = [[] for _ in words]
    spellings: list[list[int]] = [[] for _ in words]
    pieces: list[list[int]] = [[] for _ in words]
    is_break = [key_piece(word) == BREAK for word in words]
    for token in make_analyzer(phrasebook)(words):
        place, text = token.pos, token.text
        if token.kind == "word":
            pieces[place].append(piece_numbers[text])
            if len(text) > 1:
                spellings[place].append(spelling_numbers[text])
            if len(text) <= 2:
                continue  # it comes again, as a character or a bigram
        if not is_break[place]:
            terms[place].append(term_numbers[text])
    for place, word in enumerate(words):
        if not is_cjk(word):
            within = unknown_parts(word, phrasebook)
            pieces[place] = [piece_numbers[piece] for piece in map(key_piece, within or [word]) if piece]
            spellings[place] = [spelling_numbers[each.lower()] for each in [word, *within] if each.isalpha()]
    is_telling = [piece != BREAK and not phrasebook.meaning(piece).filler for piece in piece_numbers]
    return Vocabulary(
        Lists.of(terms),
        Lists.of(spellings),
        Lists.of(pieces),
        np.array(is_break, bool),
        list(piece_numbers),
        np.array(is_telling, bool),
    )
