"""Each distinct word or CJK run, analysed once, because a registry repeats itself."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from indexer.analysis.analyzer import make_analyzer, unknown_parts
from indexer.analysis.arrays import Lister, Lists, Numbers, numbering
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
    terms, spellings, pieces = Lister(term_numbers), Lister(spelling_numbers), Lister(piece_numbers)
    is_break = np.zeros(len(words), bool)
    for place, tokens in groupby(make_analyzer(phrasebook)(words), attrgetter("pos")):
        if is_cjk(word := words[place]):
            texts = [(token.text, token.kind == "word") for token in tokens]
            cut = [text for text, is_word in texts if is_word]
            # A short jieba word is already there as a character or a bigram.
            terms.add([text for text, is_word in texts if not is_word or len(text) > 2])
            spellings.add([text for text in cut if len(text) > 1])
            pieces.add(cut)
        else:
            within = unknown_parts(word, phrasebook)
            is_break[place] = ends_clause = key_piece(word) == BREAK
            terms.add([] if ends_clause else [token.text for token in tokens])
            spellings.add([each.lower() for each in [word, *within] if each.isalpha()])
            pieces.add(filter(None, map(key_piece, within or [word])))
    is_telling = np.array([piece != BREAK and not phrasebook.meaning(piece).filler for piece in piece_numbers], bool)
    return Vocabulary(terms.lists(), spellings.lists(), pieces.lists(), is_break, list(piece_numbers), is_telling)
