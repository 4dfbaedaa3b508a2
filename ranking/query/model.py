"""A request, as it was read."""

from typing import NamedTuple

from pyroaring import BitMap


class Need(NamedTuple):
    """A word or phrase together with its alternatives. It counts once."""

    name: str  # the same for synonyms
    key: str  # its words
    terms: tuple[tuple[str, float], ...]  # index terms, each with what a match is worth
    top: float  # the most that any of them is worth
    weight: float
    places: range  # in its sentence's atoms
    main: bool  # a piece of the likeliest reading, not a part of one

    @property
    def ceiling(self) -> float:
        return self.weight * self.top


Sentence = tuple[Need, ...]  # the query itself, or one of its `keywords`


class Exclusion(NamedTuple):
    words: str  # as typed
    documents: BitMap  # that mention it, or that are the plugin it names and its copies
    terms: frozenset[str] = frozenset()  # its keys and concepts; none if it names a plugin


class Query(NamedTuple):
    text: str
    keywords: tuple[str, ...]
    sentences: tuple[Sentence, ...]
    needs: tuple[Need, ...]  # of all sentences, each once
    named: tuple[int, ...]  # the documents whose name, link or install command it is
    is_empty: bool  # nothing was typed, or only filler such as "find me a plugin"
    vector: tuple[float, ...] = ()  # empty if the model knows none of its words
    corrections: tuple[tuple[str, str], ...] = ()
    exclude: tuple[str, ...] = ()  # given outright, beside the text
    exclusions: tuple[Exclusion, ...] = ()  # those, and what the text refuses
    constraints: tuple[str, ...] = ()  # names in lexicon.constraints.CONDITIONS
    essentials: tuple[Need, ...] = ()  # with constraints: the main needs, but for the words that set those
    replaced: tuple[str, ...] = ()  # the plugins to find alternatives to, by name
    compared: tuple[str, ...] = ()  # the names of the `named`, if they are weighed against each other
    parts: tuple[str, ...] = ()  # the words of each need, if there are several

    @property
    def mass(self) -> float:
        """The most that its words could earn."""
        return sum([need.ceiling for need in self.needs])
