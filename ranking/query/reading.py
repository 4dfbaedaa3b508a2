"""From a request's text to a `Query`."""

from indexer.storage.index import Index
from lexicon.cues import kinds_signed_in
from lexicon.requests import without_request
from lexicon.text import key_piece, words_and_breaks
from lexicon.vectors import term_vectors
from ranking.query.model import Query
from ranking.query.names import named_within, respelt
from ranking.query.needs import NeedReader
from ranking.query.vector import bag_of, vector_of
from ranking.weights import Weights
lazy from ranking.query.kinds import read_kinds  # most requests are of none, and never load their word lists


def read_query(
    text: str, keywords: tuple[str, ...], index: Index, weights: Weights, exclude: tuple[str, ...] = ()
) -> Query:
    named = index.named(text)
    kinds = set() if named else _kinds_in(text, index, weights)
    if kinds or exclude:
        return read_kinds(text, keywords, exclude, kinds, index, weights)
    return read_plainly(text, keywords, index, weights, named)


def read_plainly(text: str, keywords: tuple[str, ...], index: Index, weights: Weights, named: list[int]) -> Query:
    """Every word is taken as wanted."""
    reader, wanted = NeedReader.of(index, weights), without_request(text)
    named = named or named_within(text, index)
    if not named and (named := respelt(wanted, index, weights)) and " " not in wanted.strip(" ,"):
        wanted = index.plugin(named[0]).bare_name  # in its words, which find others like it
    sentences = (reader.sentence(wanted), *(reader.sentence(without_request(each)) for each in keywords))
    needs = reader.fuse(sentences)
    is_empty = not (needs or named) and (not text or any(map(str.isalpha, text)))
    vector = vector_of(bag_of(sentences, index.phrasebook, weights), term_vectors())
    return Query(text, keywords, sentences, needs, tuple(named), is_empty, vector)


def _kinds_in(text: str, index: Index, weights: Weights) -> set[str]:
    kinds = kinds_signed_in(text)
    if "weak relation" in kinds:
        kinds.remove("weak relation")
        if "-" in text or any(_may_be_name(word, index, weights) for word in words_and_breaks(text)):
            kinds.add("relation")
    return kinds


def _may_be_name(word: str, index: Index, weights: Weights) -> bool:
    if len(word) < 4 or not word.isascii():
        return False
    if not word[1:].islower() or key_piece(word) not in index.phrasebook:
        return True
    return any(index.stars[each] >= weights.famous_stars for each in index.joined_names.candidates(word.lower()))


def corrected(query: Query, texts: list[str], corrections: dict[str, str], index: Index, weights: Weights) -> Query:
    """Read again, from the text and the keywords as they were meant."""
    again = read_query(texts[0], tuple(texts[1:]), index, weights, query.exclude)
    return again._replace(corrections=(*query.corrections, *corrections.items()))
