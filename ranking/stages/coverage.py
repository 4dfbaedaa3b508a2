import math
from dataclasses import dataclass, replace

from indexer.query import Sentence
from ranking.options import check_range
from ranking.stage import Ranking, Scores

_JUDGED = 3
_ENOUGH_WORDS = 12


@dataclass(frozen=True)
class Coverage:
    """Answers "no match" when the leaders share only a stray word with the query.

    It counts words and not their rarity, so it judges a registry of ten as it does a large one.
    """

    threshold: float = 1.65

    def __post_init__(self) -> None:
        check_range(self, "threshold", low=-10)

    def apply(self, ranking: Ranking) -> Ranking:
        if not ranking.evidence or self._any_serves(ranking.scores, ranking):
            return ranking
        withheld = ranking.withheld if self._any_serves(ranking.withheld, ranking) else {}
        return replace(ranking, scores={}, withheld=withheld)

    def _any_serves(self, scores: Scores, ranking: Ranking) -> bool:
        return any(
            _confidence(document, sentence, ranking) >= self.threshold
            for document in ranking.with_scores(scores).top(_JUDGED)
            for sentence in ranking.query.sentences
        )


def _confidence(document: int, sentence: Sentence, ranking: Ranking) -> float:
    """Roughly, how many of the sentence's concepts the plugin has."""
    matched = [need for need in sentence.needs if document in ranking.evidence[need.name]]
    if not matched:
        return -math.inf
    total = covered = concepts_covered = strange_missed = 0.0
    for need in sentence.needs:
        if need.main:
            meaning = ranking.index.phrasebook.meaning(need.key)
            size = 0.3 if meaning.vague else 0.5 if len(need.key) == 1 else 1.0
            share = 1.0 if need in matched else 0.5 if any(part.places[0] in need.places for part in matched) else 0.0
            total += size
            covered += size * share
            if meaning.concepts or meaning.hints:
                concepts_covered += size * share
            elif not meaning.vague:
                strange_missed += size * (1 - share)
    # A word that the lexicon lacks is often a product's name. Finding it says much, and missing it more.
    if covered == total or (not strange_missed and covered - concepts_covered >= 1 and covered >= total / 2):
        return math.inf
    detail = min(ranking.index.description_lengths[document], _ENOUGH_WORDS) / _ENOUGH_WORDS
    return concepts_covered + (covered - 2 * strange_missed) / total + 0.9 * detail
