"""From a refused thing to the plugins that have it."""

import re
from collections.abc import Iterable

from pyroaring import BitMap

from indexer.analysis.analyzer import bigrams
from indexer.storage.index import Index
from lexicon.negations import DISCLAIMER
from lexicon.phrasebook import concept_term
from lexicon.products import PRODUCTS
from lexicon.text import fold, fragments, is_cjk, key_of
from ranking.query.model import Exclusion, Query, Sentence
from ranking.query.names import surely_named, with_copies
from ranking.query.segments import Span, segment
from ranking.weights import Weights

_SHORTEST_IN_NAME = 5  # letters; so that dsh-slackbot has Slack


def exclusion_of(thing: str, query: Query, index: Index, weights: Weights) -> Exclusion | None:
    """None if it says nothing. A plugin must have all its words, but for those that the request also wants."""
    is_product = thing.lower().replace(" ", "") in PRODUCTS
    if not is_product and _is_plugin_name(thing, index) and (named := surely_named(thing, index, weights)):
        return Exclusion(thing, BitMap(with_copies(named, index)))
    spans = [span for span in segment(thing, index).best if not span.meaning.filler and span.key != "|"]
    spans = [span for span in spans if not span.meaning.vague] or spans
    keys, concepts = {need.key for need in query.needs}, {need.name for need in query.needs if need.main}
    if not spans:
        return None
    if distinct := [span for span in spans if span.key not in keys]:
        spans = [span for span in distinct if not (_concepts(span) and _concepts(span) <= concepts)] or distinct
    else:
        concepts = set()  # the request has the very word, and is not taken to want it
    terms, holders = set[str](), []
    for span in spans:
        # A product may be a term of the whole class, as Playwright is of browser automation.
        own = {term for term in _concepts(span) - concepts if not is_product or term[1:].replace(" ", "") in PRODUCTS}
        literal = BitMap.intersection(*(index.postings(term).documents for term in _literal_terms(span.key)))
        holders.append(BitMap.union(literal, *(index.postings(term).documents for term in own)))
        terms |= {span.key, *own}
    return Exclusion(thing, BitMap.intersection(*holders), frozenset(terms))


def _is_plugin_name(thing: str, index: Index) -> bool:
    """`dsh-tui` and `modlens` are; `dark mode` is a feature, even if a plugin is called so."""
    return thing.lower().startswith("dsh") or bool(index.named(thing)) or key_of(thing) not in index.phrasebook


def is_left_out(document: int, exclusion: Exclusion, index: Index) -> bool:
    """A plugin that says "no Docker needed" is just what "without Docker" asks for."""
    if not exclusion.terms:
        return document in exclusion.documents
    plugin, word = index.plugin(document), exclusion.words.lower()
    if document not in exclusion.documents:
        return len(word) >= _SHORTEST_IN_NAME and word in PRODUCTS and word in plugin.bare_name.lower()
    return not _disclaims(f"{plugin.bare_name}, {plugin.description}", exclusion, index)


def _disclaims(text: str, exclusion: Exclusion, index: Index) -> bool:
    stretches = ", ".join(re.findall(DISCLAIMER, fold(text)))
    return bool(stretches) and any(_is_about(span, exclusion) for span in segment(stretches, index).spans)


def without_excluded(sentence: Sentence, exclusions: Iterable[Exclusion]) -> Sentence:
    """A request and its keywords may repeat what the user refused."""
    terms = {term for exclusion in exclusions for term in exclusion.terms}
    places = {place for need in sentence if need.name in terms or need.key in terms for place in need.places}
    return tuple(need for need in sentence if places.isdisjoint(need.places))


def _is_about(span: Span, exclusion: Exclusion) -> bool:
    return span.key in exclusion.terms or not exclusion.terms.isdisjoint(_concepts(span))


def _concepts(span: Span) -> set[str]:
    return set(map(concept_term, span.meaning.concepts))


def _literal_terms(key: str) -> list[str]:
    if " " in key:
        return [fragment.strip() for fragment in fragments(key)] or [key.strip()]
    return bigrams(key) if is_cjk(key) and len(key) > 1 else [key]
