import math
from dataclasses import dataclass
from functools import lru_cache

from indexer.analysis.frequencies import STUFFED
from ranking.options import check_range
from ranking.stage import Ranking, Scores

_SEAT = 3  # the last place that most people read


@dataclass(frozen=True)
class Quality:
    """Prefers plugins that say what they do and, among those that do the job, the ones that people use."""

    phase = "score"

    stars: float = 0.3  # the most that stars add, as a share of the score
    detail: float = 0.45  # the same for the length of the description
    contenders: float = 0.43  # stars count from this share of the best score, and in full halfway up from it
    seat: float = 0.8  # a well-known plugin with this share of the third score takes that place, if none is above it

    def __post_init__(self) -> None:
        check_range(self, "stars", "detail", "seat")
        check_range(self, "contenders", high=0.99)

    def apply(self, ranking: Ranking) -> Ranking:
        if ranking.query.is_empty:
            return ranking
        scores, withheld = self._boosted(ranking.scores, ranking), self._boosted(ranking.withheld, ranking)
        if self.stars and len(scores) > _SEAT:
            self._give_seat(scores, ranking)
        return ranking.changed(scores=scores, withheld=withheld)

    def _boosted(self, scores: Scores, ranking: Ranking) -> dict[int, float]:
        stars, lengths, weights = ranking.index.stars, ranking.index.description_lengths, ranking.weights
        for_detail = _detail_boosts(self.detail, weights.enough_words, weights.stuffed)
        best = max((ranking.scores or scores).values(), default=0.0)
        floor, ramp = self.contenders * best, (1 - self.contenders) * best / 2
        after = {document: score * for_detail[lengths[document]] for document, score in scores.items()}
        for document in filter(stars.__getitem__, scores):
            if (lead := scores[document] - floor) > 0 < ramp:
                fame = _fame(stars[document], weights.few_stars, weights.enough_stars)
                after[document] *= 1 + self.stars * fame * (lead / ramp if lead < ramp else 1.0)
        return after

    def _give_seat(self, scores: dict[int, float], ranking: Ranking) -> None:
        """In a crowded field, some unknown plugins always match a little better than the one that everyone uses."""
        stars, known = ranking.index.stars, ranking.weights.well_known_stars
        *_, second, third = (order := sorted(scores.values(), reverse=True))[:_SEAT]
        score, document = max([(scores[each], each) for each in scores if stars[each] >= known], default=(order[0], 0))
        if self.seat * third <= score < third:
            scores[document] = (second + third) / 2


@lru_cache
def _detail_boosts(most: float, enough: int, stuffed: float) -> list[float]:
    return [*(1 + most * math.log1p(min(count, enough)) / math.log1p(enough) for count in range(STUFFED)), stuffed]


@lru_cache(maxsize=4096)
def _fame(stars: int, few: float, enough: int) -> float:
    return min(1.0, math.log1p(stars / few) / math.log1p(enough / few))
