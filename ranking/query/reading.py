"""From a request's text to a `Query`."""

import re

from indexer.registry.names import unpinned
from indexer.storage.index import Index
from lexicon.requests import without_request
from lexicon.vectors import term_vectors
from ranking.query.model import Query
from ranking.query.needs import NeedReader
from ranking.query.vector import bag_of, vector_of
from ranking.weights import Weights

_NAME_IN_SENTENCE = r"(?a)(?<![\w@/.-])(?:dsh-|@[\w.-]+/|github:|https://)[\w@/.:#&-]*\w"
_CHARACTERS_AROUND_NAME = 20


def read_query(text: str, keywords: tuple[str, ...], index: Index, weights: Weights) -> Query:
    reader = NeedReader.of(index, weights)
    sentences = tuple(reader.sentence(without_request(each)) for each in (text, *keywords))
    needs = reader.fuse(sentences)
    named = tuple(_named_in(text, index))
    is_empty = not (needs or named) and (not text or any(map(str.isalpha, text)))
    vector = vector_of(bag_of(sentences, index.phrasebook, weights), term_vectors())
    return Query(text, keywords, sentences, needs, named, is_empty, vector)


def _named_in(text: str, index: Index) -> list[int]:
    """Also "x-y" for dsh-x-y, and "install dsh-x". In a longer sentence, a name is more likely an example."""
    if (documents := index.named(text)) or not any(mark in text for mark in "-/@"):
        return documents
    if documents := index.named(unpinned(text)):
        return documents
    names = [name for name in re.findall(_NAME_IN_SENTENCE, text) if len(text) - len(name) <= _CHARACTERS_AROUND_NAME]
    return [document for name in names or [f"dsh-{text}"] for document in index.named(name)]
