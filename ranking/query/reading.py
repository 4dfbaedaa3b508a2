"""Reading a query as needs. A need is a word or phrase together with its alternatives, and counts once."""

import math
import re
from itertools import pairwise
from typing import NamedTuple

from indexer.analysis.analyzer import bigrams
from indexer.registry.names import unpinned
from indexer.storage.index import Index
from lexicon.phrasebook import concept_term
from lexicon.requests import without_request
from lexicon.text import BREAK, is_cjk
from ranking.query.segments import Span, segment

_NAME_IN_SENTENCE = r"(?a)(?<![\w@/.-])(?:dsh-|@[\w.-]+/|github:|https://)[\w@/.:#&-]*\w"
_CHARACTERS_AROUND_NAME = 20

_MOST_NEEDS = 30  # a paragraph keeps its most telling ones; the rest have the longest posting lists

# How much a need counts.
_WITHIN_PHRASE = 0.6
_WITHIN_WORD = 0.2  # 机器 in 机器人
_STRAY_PAIR = 0.3  # two characters that no known word explains
_VAGUE = 0.5
_CHINESE = 0.7  # Chinese spends more words on the same need
_FROM_KEYWORDS = 0.7  # there are usually two sets, which repeat each other
_AGREEMENT = 0.8

# How surely a term is what a need means. Its own concept is 1.
_HINTED = 0.8
_BROADER = 0.55
_LITERAL = 0.95
_LITERAL_OF_CONCEPT = 0.45  # so that only a much rarer word outweighs its synonyms
_FRAGMENT = 0.3
_COMMON_WORD = 50  # descriptions; beyond this its concept finds the same plugins, and better


class Need(NamedTuple):
    name: str  # the same for synonyms
    key: str  # its words
    terms: tuple[tuple[str, float], ...]  # index terms, each with what a match is worth
    weight: float
    places: range  # in its sentence's atoms
    main: bool  # a piece of the likeliest reading, not a part of one

    @property
    def ceiling(self) -> float:
        return self.weight * max((worth for _, worth in self.terms), default=0.0)


Sentence = tuple[Need, ...]  # the query itself, or one of its `keywords`


class Query(NamedTuple):
    text: str
    keywords: tuple[str, ...]
    sentences: tuple[Sentence, ...]
    needs: tuple[Need, ...]  # of all sentences, each once
    named: tuple[int, ...]  # the documents whose name, link or install command it is
    is_empty: bool  # nothing was typed, or only filler such as "find me a plugin"
    corrections: tuple[tuple[str, str], ...] = ()


def read_query(text: str, keywords: tuple[str, ...], index: Index) -> Query:
    sentences = tuple(_needs(without_request(each), index) for each in (text, *keywords))
    needs = _fuse(sentences)
    named = tuple(_named_in(text, index))
    is_empty = not (needs or named) and (not text or any(map(str.isalpha, text)))
    return Query(text, keywords, sentences, needs, named, is_empty)


def _named_in(text: str, index: Index) -> list[int]:
    """Also "x-y" for dsh-x-y, and "install dsh-x". In a longer sentence, a name is more likely an example."""
    if (documents := index.named(text)) or not any(mark in text for mark in "-/@"):
        return documents
    if documents := index.named(unpinned(text)):
        return documents
    names = [name for name in re.findall(_NAME_IN_SENTENCE, text) if len(text) - len(name) <= _CHARACTERS_AROUND_NAME]
    return [document for name in names or [f"dsh-{text}"] for document in index.named(name)]


def _needs(text: str, index: Index) -> Sentence:
    spans, best = segment(text, index)
    piece_at = [piece for piece in best for _ in range(piece.start, piece.end)]
    needs = []
    for span in spans:
        piece = piece_at[span.start]
        if span is piece:
            weight = 1.0
        elif span.end > piece.end or (len(span.key) == 1 and not span.meaning.concepts):
            continue
        else:
            weight = _WITHIN_WORD if len(piece.key) <= 3 else _WITHIN_PHRASE
        if _says_something(span) and _says_something(piece):
            weight *= (_VAGUE if span.meaning.vague else 1) * (_CHINESE if is_cjk(span.key) else 1)
            terms = _terms(span, index)
            name = terms[0][0] if terms else span.key
            needs.append(Need(name, span.key, terms, weight, range(span.start, span.end), span is piece))
    for left, right in pairwise(best):
        if len(pair := left.key + right.key) == 2 and _says_something(left) and _says_something(right):
            terms = ((pair, _worth(pair, index)),)
            needs.append(Need(pair, pair, terms, _STRAY_PAIR, range(left.start, right.end), False))
    return tuple(needs)


def _says_something(span: Span) -> bool:
    return not span.meaning.filler and span.key != BREAK


def _terms(span: Span, index: Index) -> tuple[tuple[str, float], ...]:
    terms = [(term, _worth(term, index)) for term in map(concept_term, span.meaning.concepts)]
    hints = [(term, _worth(term, index)) for term in map(concept_term, span.meaning.hints)]
    word = span.key.strip()
    if terms:
        # A category is never worth more than the thing asked for, however rarely it is named.
        terms += [(term, _BROADER * min(worth, terms[0][1])) for term, worth in hints]
        if " " not in word and len(index.postings("description", word)[1]) < _COMMON_WORD:
            terms.append((word, _LITERAL_OF_CONCEPT * _worth(word, index)))
    else:
        terms += [(term, _HINTED * worth) for term, worth in hints]
        if " " not in word:
            terms.append((word, (_FRAGMENT if len(span.key) == 1 else _LITERAL) * _worth(word, index)))
    if len(word) > 2 and not span.meaning.concepts and " " not in span.key:
        # jieba may have cut these characters differently in a description.
        terms.append(max(((gram, _FRAGMENT * _worth(gram, index)) for gram in bigrams(word)), key=lambda term: term[1]))
    return tuple(terms)


def worth_of(rarity: float) -> float:
    """Damped, because in a short sentence the rarest word is often incidental."""
    return math.pow(rarity, 0.87)


def _worth(term: str, index: Index) -> float:
    return worth_of(index.rarity(term))


def _fuse(sentences: tuple[Sentence, ...]) -> tuple[Need, ...]:
    """Repeating a need within a sentence adds nothing. The query and its keywords agreeing on it does."""
    fused: dict[str, Need] = {}
    for number, sentence in enumerate(sentences):
        seen = set()
        for need in sorted(sentence, key=lambda need: -need.weight):
            if number:
                need = need._replace(weight=need.weight * _FROM_KEYWORDS)
            if earlier := fused.get(need.name):
                need = _merge(need, earlier, 0.0 if need.name in seen else _AGREEMENT)
            fused[need.name] = need
            seen.add(need.name)
    needs = tuple(fused.values())
    return needs if len(needs) <= _MOST_NEEDS else tuple(sorted(needs, key=lambda need: -need.ceiling)[:_MOST_NEEDS])


def _merge(first: Need, second: Need, agreement: float) -> Need:
    weak, strong = sorted((first, second), key=lambda need: need.weight)
    terms = dict(strong.terms)
    for term, worth in weak.terms:
        terms[term] = max(terms.get(term, 0.0), worth * weak.weight / strong.weight)
    weight = strong.weight + agreement * weak.weight
    return strong._replace(terms=tuple(terms.items()), weight=weight, main=strong.main or weak.main)
