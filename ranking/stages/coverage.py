from dataclasses import dataclass
from typing import NamedTuple

from indexer.analysis.frequencies import named_in
from indexer.storage.index import Index
from ranking.options import check_range
from ranking.query.model import Need, Sentence
from ranking.stage import Ranking, Scores

_JUDGED = 3
_ENOUGH_WORDS = 12


class _Tally(NamedTuple):
    """A sentence's words, against one plugin. A strange word is one that the lexicon lacks."""

    total: float
    found: float
    strange_found: float
    strange_missed: float
    unserved: float  # concepts that no plugin has


@dataclass(frozen=True)
class Coverage:
    """Answers "no match" when the leaders share only a stray word with the query.

    It counts words and not their rarity, so it judges a registry of ten as it does a large one.
    """

    phase = "decide"

    threshold: float = 1.65  # roughly, in concepts found

    def __post_init__(self) -> None:
        check_range(self, "threshold", low=-10)

    def apply(self, ranking: Ranking) -> Ranking:
        if not ranking.evidence or self._any_serves(ranking.scores, ranking):
            return ranking
        if not self._any_serves(ranking.withheld, ranking):
            ranking = ranking.changed(withheld={}, unscored=0)
        # Words are all that it can judge, so what another retriever found stays.
        judged = set().union(*ranking.evidence.values()) - ranking.vouched
        return ranking.with_scores({doc: score for doc, score in ranking.scores.items() if doc not in judged})

    def _any_serves(self, scores: Scores, ranking: Ranking) -> bool:
        leaders = ranking.with_scores(scores).top(_JUDGED)
        return any(
            self._serves(leader, sentence, ranking) for leader in leaders for sentence in ranking.query.sentences
        )

    def _serves(self, document: int, sentence: Sentence, ranking: Ranking) -> bool:
        if not (matched := [need for need in sentence if document in ranking.evidence.get(need.name, ())]):
            return False
        total, found, strange_found, strange_missed, unserved = _tally(matched, sentence, ranking)
        if found == total or (strange_found >= 1 and not strange_missed and found >= total / 2):
            return True  # a strange word is often a product's name
        lacks_little = total - found <= (1 if strange_missed else 2)
        if lacks_little and any(_is_named_for(need, document, ranking.index) for need in matched):
            return True  # "weather in Paris": the plugin's very subject, and a detail
        detail = min(ranking.index.description_lengths[document], _ENOUGH_WORDS) / _ENOUGH_WORDS
        confidence = found - strange_found + (found - 2 * strange_missed - unserved / 2) / total + 0.9 * detail
        return confidence >= self.threshold


def _tally(matched: list[Need], sentence: Sentence, ranking: Ranking) -> _Tally:
    places = {place for need in matched for place in need.places}
    total = found = strange_found = strange_missed = unserved = 0.0
    for need in sentence:
        if need.main:
            concepts, hints, _, vague = ranking.index.phrasebook.meaning(need.key)
            minor = vague or (not concepts and any(map(str.isdigit, need.key)))
            size = 0.3 if minor else 0.5 if len(need.key) == 1 else 1.0
            has = size * len(places.intersection(need.places)) / len(need.places)
            total += size
            found += has
            if not (concepts or hints or minor):
                strange_found += has
                strange_missed += size - has
            elif concepts and not minor and not ranking.evidence.get(need.name):
                unserved += size - has
    return _Tally(total, found, strange_found, strange_missed, unserved)


def _is_named_for(need: Need, document: int, index: Index) -> bool:
    meaning = index.phrasebook.meaning(need.key)
    if meaning.vague or not meaning.concepts:
        return False
    return named_in(index.postings(need.name).code_of(document))[0]
