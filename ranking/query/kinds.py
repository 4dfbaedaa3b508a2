"""Reading a request that may say more than a need. Each kind takes its own words, and the rest are what is wanted."""

import re
from collections.abc import Sequence

from pyroaring import BitMap

from indexer.storage.index import Index
from lexicon.cues import kinds_signed_in
from lexicon.requests import without_request
from lexicon.text import key_of
from lexicon.vectors import ZERO, term_vectors
from ranking.query.model import Exclusion, Query, Sentence
from ranking.query.needs import NeedReader
from ranking.query.reading import read_plainly
from ranking.query.telling import telling
from ranking.query.vector import bag_of, normalised, vector_of
from ranking.query.words import Words
from ranking.weights import Weights
lazy from lexicon.constraints import CONDITIONS
lazy from ranking.query import relations
lazy from ranking.query.constraints import take_constraints
lazy from ranking.query.exclusions import exclusion_of, without_excluded
lazy from ranking.query.parts import parts_of
lazy from ranking.query.refusals import take_refusals

_LONGEST = 400  # characters; a longer text is a pasted document, whose negations are not the reader's wishes


def read_kinds(
    text: str, keywords: tuple[str, ...], exclude: tuple[str, ...], kinds: set[str], index: Index, weights: Weights
) -> Query:
    """Each kind's module is loaded only for a request that has a sign of it."""
    kinds = kinds if len(text) <= _LONGEST else set()
    words = Words(text if kinds else "", index)
    replaced: list[tuple[str, int]] = []
    refused, constraints, compared = list[str](), list[str](), list[int]()
    if "relation" in kinds:
        compared = relations.take_compared(words, weights)
        replaced = [] if compared else relations.take_replaced(words, weights)
    if "exclusion" in kinds and not compared:
        refused = take_refusals(words)
        rest = f" {key_of(words.rest())}" if refused else ""
        refused = [thing for thing in refused if f" {key_of(thing)}" not in rest]  # it can't be both
    wanted = with_conditions = words.rest() if words.taken else text
    if "constraint" in kinds and not compared:
        constraints = take_constraints(words)
        if constraints and (replaced or _has_need(words.rest(), index, weights)):
            wanted = words.rest()
        else:
            constraints = []  # "offline" alone is the need itself
    if refused or replaced or exclude or constraints:
        outright = [each.strip() for listed in exclude for each in re.split("[,，、;；]", listed) if each.strip()]
        unwanted = {each.lower(): each for each in [*outright, *refused, *(typed for typed, _ in replaced)]}
        query = _narrowed(
            wanted,
            with_conditions,
            keywords,
            list(unwanted.values()),
            [each for _, each in replaced],
            constraints,
            index,
            weights,
        )
    else:
        query = read_plainly(wanted if compared else text, keywords, index, weights, compared or index.named(text))
    if "several" in kinds and not (query.named or replaced):
        query = query._replace(parts=parts_of(wanted, not words.taken, index, weights))
    return query._replace(text=text, keywords=keywords, exclude=exclude, compared=_names(compared, index))


def _narrowed(
    wanted: str,
    with_conditions: str,
    keywords: Sequence[str],
    unwanted: list[str],
    replaced: list[int],
    constraints: list[str],
    index: Index,
    weights: Weights,
) -> Query:
    reader = NeedReader.of(index, weights)
    query = read_plainly(wanted, (), index, weights, [] if replaced else index.named(wanted))
    if query.named and not (index.named(wanted) or "-" in wanted):
        query = query._replace(named=())  # what is left of a sentence is a need, whatever is called so
    exclusions = [each for thing in unwanted if (each := exclusion_of(thing, query, index, weights))]
    if not replaced and not _has_need(wanted, index, weights):  # "anything but dsh-TUI"
        replaced = [_most_starred(each.documents, index) for each in exclusions if not each.terms]
    sentence, conditions = query.sentences[0], _conditions(constraints, reader, weights)
    if constraints:
        own = {need.name for need in sentence}
        typed = reader.sentence(without_request(with_conditions))
        sentence = tuple(
            need if need.name in own else need._replace(weight=need.weight * weights.typed_condition) for need in typed
        )
    hints = (reader.sentence(without_request(_wanted_in(each, exclusions, index))) for each in keywords)
    sentences = tuple(without_excluded(each, exclusions) for each in (sentence, *hints))
    vector = vector_of(bag_of(sentences, index.phrasebook, weights), term_vectors())
    if replaced:
        sentences = (*(relations.job_of(document, index, weights) for document in replaced), *sentences)
        vectors = [
            *map(index.vectors.of, replaced * 2),
            *([vector] if _has_need(wanted, index, weights) and vector else []),
        ]
        vector = normalised(list(map(sum, zip(*vectors, strict=True))), ZERO * len(vectors))
    needs = reader.fuse(sentences)
    names = {need.name for need in needs}
    extra = (need for need in conditions if need.name not in names)
    return query._replace(
        sentences=sentences,
        needs=(*needs, *extra),
        named=tuple(each for each in query.named if not any(each in left.documents for left in exclusions)),
        is_empty=not (needs or query.named),
        vector=vector,
        exclusions=tuple(exclusions),
        constraints=tuple(constraints),
        essentials=tuple(telling(query.sentences[0], index)) if constraints else (),
        replaced=_names(replaced, index),
    )


def _conditions(names: list[str], reader: NeedReader, weights: Weights) -> Sentence:
    """The usual word for each, as a minor need, so that plugins which meet it are among the matches."""
    if not names:
        return ()
    usual = reader.sentence(", ".join(dict.fromkeys(CONDITIONS[name].word for name in names)))
    return tuple(need._replace(weight=weights.condition, main=False) for need in usual if need.main)


def _wanted_in(keyword: str, exclusions: list[Exclusion], index: Index) -> str:
    """Without the names of plugins that are left out, and what it refuses itself."""
    for exclusion in exclusions:
        if not exclusion.terms:
            keyword = keyword.lower().replace(exclusion.words.lower(), ",")
    if len(keyword) > _LONGEST or "exclusion" not in kinds_signed_in(keyword):
        return keyword
    take_refusals(words := Words(keyword, index))
    return words.rest()


def _has_need(text: str, index: Index, weights: Weights) -> bool:
    return bool(telling(NeedReader.of(index, weights).sentence(without_request(text)), index))


def _names(documents: list[int], index: Index) -> tuple[str, ...]:
    return tuple(index.plugin(document).name for document in documents)


def _most_starred(documents: BitMap, index: Index) -> int:
    return max(documents, key=index.stars.__getitem__)
