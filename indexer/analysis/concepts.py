"""Finding the lexicon's concepts in many texts at once."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from indexer.analysis.arrays import Lists, Numbers, changes, distinct, numbering, paired, starts_of
from indexer.analysis.weights import TextWeights
from lexicon.phrasebook import LONGEST_KEY, Phrasebook, concept_term

_END = "\n"
_ATOM = re.compile(r"(?s)[!-\u06ff]+ |.")  # of a key: a stem with its space, or one character


class ConceptFinder:
    """The phrases as a trie of atoms, which every place in the texts walks down a level at a time."""

    def __init__(
        self, phrasebook: Phrasebook, pieces: Sequence[str], weights: TextWeights, term_numbers: dict[str, int]
    ) -> None:
        self._phrasebook, self._weights, self._term_numbers = phrasebook, weights, term_numbers
        self._senses = cache(self._find_senses)
        self._phrases = [phrase for phrase in phrasebook.phrases() if len(phrase) <= LONGEST_KEY]
        atom_numbers = numbering([_END])
        self._atoms = _atom_lists(pieces, atom_numbers)
        starts, atoms = _atom_lists(self._phrases, atom_numbers)
        # A level has its steps in order, each a node of the level above and an atom, and the phrase that each ends.
        self._levels: list[tuple[Numbers, Numbers]] = []
        phrases, nodes = np.arange(len(self._phrases)), np.zeros(len(self._phrases), np.int64)
        while len(phrases):
            places = starts[phrases] + len(self._levels)
            steps, nodes = np.unique(paired(nodes, atoms[places]), return_inverse=True)
            ends = places + 1 == starts[phrases + 1]
            ended = np.full(len(steps), -1)
            ended[nodes[ends]] = phrases[ends]
            self._levels.append((steps, ended))
            phrases, nodes = phrases[~ends], nodes[~ends]

    def find(self, pieces: Numbers) -> tuple[Numbers, Numbers, Numbers]:
        """Each mention's place among the pieces, its concept's term, and how sure it is. The last piece is a break."""
        places, phrases = self._find_phrases(pieces)
        found = distinct(phrases)
        senses = list(map(self._senses, found.tolist()))
        flat = np.array([sense for each in senses for sense in each]).reshape(-1, 2)
        lists = Lists(starts_of(np.array(list(map(len, senses)), int)), flat)
        mentions, owners = lists.take(np.searchsorted(found, phrases))
        return places[owners], mentions[:, 0].astype(np.int64), mentions[:, 1]

    def _find_phrases(self, pieces: Numbers) -> tuple[Numbers, Numbers]:
        """A phrase must start or end with a word, or 开发 would be found in 打开发布. One character must do both."""
        atoms, owners = self._atoms.take(pieces)
        is_edge = changes(owners)
        starts, nodes = np.arange(len(atoms)), np.zeros(len(atoms), np.int64)
        places, phrases = [starts[:0]], [starts[:0]]
        for depth, (steps, ended) in enumerate(self._levels):
            wanted = paired(nodes, atoms[starts + depth])
            nodes = np.searchsorted(steps[:-1], wanted)
            goes_on = np.flatnonzero(steps[nodes] == wanted)
            starts, nodes = starts[goes_on], nodes[goes_on]
            before, after = is_edge[starts], is_edge[starts + depth + 1]
            found = np.flatnonzero((ended[nodes] >= 0) & (before | after if depth else before & after))
            places.append(owners[starts[found]])
            phrases.append(ended[nodes[found]])
        return np.concatenate(places), np.concatenate(phrases)

    def _find_senses(self, phrase: int) -> list[tuple[int, float]]:
        concepts, hints, filler, _ = self._phrasebook.meaning(self._phrases[phrase])
        hinted = self._weights.narrower_term if concepts else self._weights.everyday_word
        senses = [(name, 1.0) for name in concepts] + [(name, hinted) for name in hints]
        return [] if filler else [(self._term_numbers[concept_term(name)], sureness) for name, sureness in senses]


def _atom_lists(keys: Sequence[str], numbers: dict[str, int]) -> Lists:
    atoms = np.array(list(map(numbers.__getitem__, _ATOM.findall(_END.join([*keys, ""])))), np.int64)
    ends = np.flatnonzero(atoms == numbers[_END])
    return Lists(np.append(0, ends - np.arange(len(ends))), np.delete(atoms, ends))
