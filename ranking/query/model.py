"""A request, as it was read."""

from typing import NamedTuple


class Need(NamedTuple):
    """A word or phrase together with its alternatives. It counts once."""

    name: str  # the same for synonyms
    key: str  # its words
    terms: tuple[tuple[str, float], ...]  # index terms, each with what a match is worth
    weight: float
    places: range  # in its sentence's atoms
    main: bool  # a piece of the likeliest reading, not a part of one

    @property
    def ceiling(self) -> float:
        return self.weight * max([worth for _, worth in self.terms] or [0.0])


Sentence = tuple[Need, ...]  # the query itself, or one of its `keywords`


class Query(NamedTuple):
    text: str
    keywords: tuple[str, ...]
    sentences: tuple[Sentence, ...]
    needs: tuple[Need, ...]  # of all sentences, each once
    named: tuple[int, ...]  # the documents whose name, link or install command it is
    is_empty: bool  # nothing was typed, or only filler such as "find me a plugin"
    vector: tuple[float, ...] = ()  # empty if the model knows none of its words
    corrections: tuple[tuple[str, str], ...] = ()

    @property
    def mass(self) -> float:
        """The most that its words could earn."""
        return sum([need.ceiling for need in self.needs])
