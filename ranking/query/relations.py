"""Requests about plugins that they name: a comparison, or a wish for alternatives."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from indexer.analysis.frequencies import USUAL_FIELD_WEIGHTS, frequency
from indexer.storage.index import Index
from lexicon import relations as cues
from lexicon.products import PRODUCTS
from lexicon.text import key_of, stem
from lexicon.vectors import term_vectors
from ranking.query.model import Need, Sentence
from ranking.query.names import in_order, namesakes, surely_named
from ranking.query.needs import NeedReader
from ranking.query.vector import bag_of, vector_of
from ranking.query.words import Words
from ranking.weights import Weights

_LONGEST_NAME = 4  # in tokens


class Mention(NamedTuple):
    start: int
    end: int
    documents: list[int]  # the likeliest first


def take_compared(words: Words, weights: Weights) -> list[int]:
    """One document for each plugin that is weighed against another. Their names stay in `words`."""
    tokens = words.tokens
    is_outright = any(not PRODUCTS.at(tokens, place) for place in cues.COMPARE.starts(tokens))
    if cues.REPLACE_LAST.within(tokens) or not (is_outright or cues.CHOOSE.within(tokens)):
        return []
    if not is_outright and (cues.REPLACE.within(tokens) or "like" in tokens):
        return []
    mentions = list(_mentions(words, weights))
    if len(mentions) < 2 and (is_outright or any("-" in tokens[mention.start] for mention in mentions)):
        mentions = sorted([*mentions, *_loose_mentions(words, mentions, weights)])
    documents = list(dict.fromkeys(mention.documents[0] for mention in mentions))
    if len(documents) < 2:
        return []
    names = {place for start, end, _ in mentions for place in range(start, end)}
    for place in set(range(len(tokens))) - names:
        words.take(place, place + max(each.at(tokens, place) for each in (cues.COMPARE, cues.CHOOSE)))
    return documents


def take_replaced(words: Words, weights: Weights) -> list[tuple[str, int]]:
    """Each thing to find alternatives to, as typed, with the plugin that shows what its job is."""
    tokens = words.tokens
    if not (cues.REPLACE.within(tokens) or cues.LIKE.within(tokens) or "-like" in tokens):
        return []
    mentions = list(_mentions(words, weights))
    if not any(_is_to_be_replaced(tokens, mention) for mention in mentions):
        mentions = list(_replaced_products(words))
    for start, end, _ in mentions:
        words.take(start - cues.LIKE.before(tokens, start), end)
    for place in range(len(tokens) if mentions else 0):
        words.take(place, place + max(each.at(tokens, place) for each in (cues.REPLACE, cues.ASIDES)))
    return [(words.typed(start, end), documents[0]) for start, end, documents in mentions]


def job_of(document: int, index: Index, weights: Weights) -> Sentence:
    """The few needs in a plugin's name and description that say most about it."""
    plugin = index.plugin(document)
    needs = NeedReader.of(index, weights).sentence(f"{plugin.bare_name}, {plugin.description[:300]}")

    def centrality(need: Need) -> float:
        vector = vector_of(bag_of([(need,)], index.phrasebook, weights), term_vectors())
        closeness = index.vectors.cosines(vector, [document])[document] if vector else weights.unseen_closeness
        strength = frequency(index.postings(need.name).code_of(document), USUAL_FIELD_WEIGHTS)
        return max(closeness, 0.01) * math.sqrt(strength) * (1 if index.phrasebook.meaning(need.key).concepts else 0.5)

    shared = {
        need.name: need
        for need in needs
        if len(index.postings(need.name).codes) > 1
        and len(need.key) > 1
        and not index.phrasebook.meaning(need.key).vague
    }
    shared.pop(next((need.name for need in needs if need.key == key_of(plugin.bare_name)), ""), None)  # its own name
    worths = {need: centrality(need) for need in shared.values()}
    best = sorted(worths, key=worths.__getitem__, reverse=True)[: weights.job_needs]
    return tuple(
        need._replace(weight=worths[need] / worths[best[0]], places=range(place, place + 1), main=not place)
        for place, need in enumerate(best)
        if worths[need]
    )


def _is_to_be_replaced(tokens: list[str], mention: Mention) -> bool:
    start, end, _ = mention
    is_liked = tokens[max(start - 2, 0) : start] in (["i", "like"], ["i'd", "like"], ["would", "like"])
    is_next = cues.LIKE.before(tokens, start) and not is_liked
    return bool(is_next) or tokens[end : end + 1] == ["-like"] or cues.REPLACE.within(tokens[:start] + tokens[end:])


def _mentions(words: Words, weights: Weights) -> Iterator[Mention]:
    """A name in plain words counts only if it stands alone between cues, or `dark mode` would be one everywhere."""
    tokens, index, start = words.tokens, words.index, 0
    while start < len(tokens):
        product = PRODUCTS.at(tokens, start)
        end = start + max(product, 1)
        if not _parts_names(words, start):
            for stop in dict.fromkeys([_run_end(words, start), start + 1]):
                typed = words.typed(start, stop)
                is_word = typed.isalpha() and typed[1:].islower() and f"{stem(typed)} " in index.phrasebook
                is_candidate = (stop == start + 1 and not is_word) or _stands_alone(words, start, stop)
                if is_candidate and stop > start + product and (documents := surely_named(typed, index, weights)):
                    yield Mention(start, end := stop, in_order(documents, typed, index, weights))
                    break
        start = end


def _loose_mentions(words: Words, sure: list[Mention], weights: Weights) -> Iterator[Mention]:
    """Beside a plugin's name, or on both sides of "vs", words that are some plugin's name are meant as that."""
    taken = {place for mention in sure for place in range(mention.start, mention.end)}
    for start in range(len(words.tokens)):
        end = _run_end(words, start)
        if start not in taken and not _parts_names(words, start) and _stands_alone(words, start, end):
            typed = words.typed(start, end)
            if (
                (end - start > 1 or (sure and typed.lower() not in cues.CHOOSE))
                and not PRODUCTS.at(words.tokens, start)
                and (documents := words.index.named(typed) or namesakes(typed, words.index))
            ):
                yield Mention(start, end, in_order(documents, typed, words.index, weights))


def _replaced_products(words: Words) -> Iterator[Mention]:
    """ "An alternative to Tavily": the most starred plugin named for it shows the job."""
    tokens, index = words.tokens, words.index
    for start in range(len(tokens)):
        end = start + PRODUCTS.at(tokens, start)
        if end > start and (cues.REPLACE_NEXT.before(tokens, start) or cues.REPLACE_LAST.at(tokens, end)):
            needs = NeedReader.of(index, Weights()).sentence(words.typed(start, end))
            if holders := [each for need in needs if need.main for each in index.postings(need.name).strong]:
                yield Mention(start, end, [max(holders, key=index.stars.__getitem__)])


def _run_end(words: Words, start: int) -> int:
    end = start + 1
    while end - start < _LONGEST_NAME and not _parts_names(words, end):
        end += 1
    return end


def _stands_alone(words: Words, start: int, end: int) -> bool:
    return _parts_names(words, start - 1) and _parts_names(words, end)


def _parts_names(words: Words, place: int) -> bool:
    if words.is_pause(place) or words.is_chinese(place):
        return True
    token = words.tokens[place]
    return token in cues.AROUND_NAMES or token in cues.COMPARE or token in cues.REPLACE or not token[-1].isalnum()
