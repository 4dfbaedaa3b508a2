"""Telling several needs in one request from one need that takes an "and" to say."""

from itertools import combinations
from math import dist

from indexer.storage.index import Index
from lexicon.relations import DEPENDENT, JOINERS
from lexicon.requests import without_request
from lexicon.text import is_cjk
from lexicon.vectors import LENGTH, term_vectors
from ranking.query.model import Sentence
from ranking.query.needs import NeedReader
from ranking.query.segments import segment
from ranking.query.telling import telling
from ranking.query.vector import bag_of, vector_of
from ranking.query.words import Words
from ranking.weights import Weights

_MOST_PARTS = 5
_LONGEST_TERM = 3  # in words


def parts_of(text: str, is_whole: bool, index: Index, weights: Weights) -> tuple[str, ...]:
    """The words of each need, or nothing if there is only one. Unless the text `is_whole`, its commas are cuts."""
    words = Words(text, index)
    texts = _split(words) or (_listed(words) if is_whole else [])
    if not 1 < len(texts) <= _MOST_PARTS or DEPENDENT.within(words.tokens):
        return ()
    reader = NeedReader.of(index, weights)
    sentences = {each: reader.sentence(without_request(each)) for each in texts}
    needs = {each: sentence for each, sentence in sentences.items() if _is_a_need(sentence, index)}
    if len(needs) < 2 or any(len(telling(each, index)) > _LONGEST_TERM for each in needs.values()):
        return ()
    vectors = [vector_of(bag_of([each], index.phrasebook, weights), term_vectors()) for each in needs.values()]
    cosines = [1 - dist(*pair) ** 2 / (2 * LENGTH**2) for pair in combinations(filter(None, vectors), 2)]
    is_terse = all(sum(need.main for need in each) < _LONGEST_TERM for each in needs.values())
    closest = weights.distinct_terms if is_terse else weights.distinct_clauses
    return tuple(needs) if min(cosines, default=0.0) < closest else ()


def _split(words: Words) -> list[str]:
    """At each joiner, and at the commas of a list that ends in one."""
    tokens, edges = words.tokens, list[tuple[int, int]]()
    for place in JOINERS.starts(tokens):
        length = JOINERS.at(tokens, place)
        if place >= (edges[-1][1] if edges else 1) and not _is_within_term(words, place, length):
            edges.append((place, place + length))
    if not edges:
        return []
    edges += [(place, place + 1) for place in range(edges[-1][0]) if tokens[place] == ","]
    bounds = [0, *(edge for pair in sorted(edges) for edge in pair), len(tokens)]
    texts = (words.typed(start, end).strip(" ,") for start, end in zip(bounds[::2], bounds[1::2], strict=True))
    return list(filter(None, texts))


def _listed(words: Words) -> list[str]:
    """With commas alone, only terms make a list: "git panel, token stats". Anything more is a sentence."""
    texts = list(filter(None, map(str.strip, words.text.split(","))))
    for text in texts:
        spans = segment(without_request(text).replace("一个", "").strip("的 ,"), words.index).best
        if len(spans) > _LONGEST_TERM or any(span.meaning.filler for span in spans):
            return []
    return texts


def _is_within_term(words: Words, place: int, length: int) -> bool:
    """As in "drag and drop", 参与 and 跟踪."""
    if words.tokens[place] in "|;":
        return False
    phrases = words.starts_phrase(place - 1, place) if words.tokens[place].isalpha() else []
    if words.is_chinese(place):
        phrases += words.starts_phrase(place, place + length)
    return any(not words.index.phrasebook.meaning(phrase).filler for phrase in phrases)


def _is_a_need(sentence: Sentence, index: Index) -> bool:
    """It names a thing, and does not only hint at one."""
    return any(
        index.phrasebook.meaning(need.key).concepts
        or len(need.places) > (2 if is_cjk(need.key) else 1)
        or (len(need.key) > 1 and index.postings(need.key.strip()).strong)
        for need in telling(sentence, index)
    )
