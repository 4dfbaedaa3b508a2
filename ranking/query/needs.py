"""Reading a sentence as needs."""

from functools import lru_cache
from itertools import pairwise
from operator import attrgetter

from indexer.analysis.analyzer import bigrams
from indexer.storage.index import Index
from lexicon.phrasebook import concept_term
from lexicon.text import BREAK, is_cjk
from ranking.query.model import Need, Sentence
from ranking.query.segments import Span, segment
from ranking.weights import Weights

_WEIGHT = attrgetter("weight")


class NeedReader:
    """For one index and one set of weights. It remembers the words that it has read."""

    def __init__(self, index: Index, weights: Weights) -> None:
        self._index, self._weights = index, weights
        self._alternatives = lru_cache(maxsize=20_000)(self._find_alternatives)

    @classmethod
    def of(cls, index: Index, weights: Weights) -> NeedReader:
        return index.derived(("needs", weights), lambda: cls(index, weights))

    def sentence(self, text: str) -> Sentence:
        weights = self._weights
        spans, best = segment(text, self._index)
        piece_at = [piece for piece in best for _ in range(piece.start, piece.end)]
        needs = []
        for span in spans:
            piece = piece_at[span.start]
            if span is piece:
                weight = 1.0
            elif span.end > piece.end or (len(span.key) == 1 and not span.meaning.concepts):
                continue
            else:
                weight = weights.within_word if len(piece.key) <= 3 else weights.within_phrase
            if _says_something(span) and _says_something(piece):
                weight *= (weights.vague if span.meaning.vague else 1) * (weights.chinese if is_cjk(span.key) else 1)
                needs.append(Need(*self._alternatives(span.key), weight, range(span.start, span.end), span is piece))
        for left, right in pairwise(best):
            if len(pair := left.key + right.key) == 2 and _says_something(left) and _says_something(right):
                worth = self.worth(pair)
                needs.append(
                    Need(pair, pair, ((pair, worth),), worth, weights.stray_pair, range(left.start, right.end), False)
                )
        return tuple(needs)

    def fuse(self, sentences: tuple[Sentence, ...]) -> tuple[Need, ...]:
        """Repeating a need within a sentence adds nothing. The query and its keywords agreeing on it does."""
        weights = self._weights
        fused: dict[str, Need] = {}
        for number, sentence in enumerate(sentences):
            seen = set()
            for need in sorted(sentence, key=_WEIGHT, reverse=True):
                if number:
                    need = Need(*need[:4], need.weight * weights.from_keywords, *need[5:])
                if earlier := fused.get(need.name):
                    need = _merge(need, earlier, 0.0 if need.name in seen else weights.agreement)
                fused[need.name] = need
                seen.add(need.name)
        needs = tuple(fused.values())
        if len(needs) <= weights.most_needs:
            return needs
        return tuple(sorted(needs, key=lambda need: -need.ceiling)[: weights.most_needs])

    def worth(self, term: str) -> float:
        worth: float = self._index.rarity(term) ** self._weights.rarity_power
        return worth

    def _find_alternatives(self, key: str) -> tuple[str, str, tuple[tuple[str, float], ...], float]:
        """The first fields of a `Need`."""
        terms = self._find_terms(key)
        return terms[0][0] if terms else key, key, terms, max([worth for _, worth in terms], default=0.0)

    def _find_terms(self, key: str) -> tuple[tuple[str, float], ...]:
        meaning, weights, worth_of = self._index.phrasebook.meaning(key), self._weights, self.worth
        terms = [(term, worth_of(term)) for term in map(concept_term, meaning.concepts)]
        hints = [(term, worth_of(term)) for term in map(concept_term, meaning.hints)]
        word = key.strip()
        if terms:
            # A category is never worth more than the thing asked for, however rarely it is named.
            terms += [(term, weights.broader * min(worth, terms[0][1])) for term, worth in hints]
            if " " not in word and len(self._index.postings(word).codes) < weights.common_word:
                terms.append((word, weights.literal_of_concept * worth_of(word)))
        else:
            terms += [(term, weights.hinted * worth) for term, worth in hints]
            if " " not in word:
                terms.append((word, (weights.fragment if len(key) == 1 else weights.literal) * worth_of(word)))
        if len(word) > 2 and not meaning.concepts and " " not in key:
            # jieba may have cut these characters differently in a description.
            terms.append(max(((gram, weights.fragment * worth_of(gram)) for gram in bigrams(word)), key=lambda t: t[1]))
        return tuple(terms)


def _says_something(span: Span) -> bool:
    return not span.meaning.filler and span.key != BREAK


def _merge(first: Need, second: Need, agreement: float) -> Need:
    weak, strong = (second, first) if second.weight < first.weight else (first, second)
    terms, top = strong.terms, strong.top
    if weak.terms != terms:
        worths = dict(terms)
        for term, worth in weak.terms:
            worths[term] = max(worths.get(term, 0.0), worth * weak.weight / strong.weight)
        terms, top = tuple(worths.items()), max(worths.values())
    weight = strong.weight + agreement * weak.weight
    return Need(strong.name, strong.key, terms, top, weight, strong.places, strong.main or weak.main)
