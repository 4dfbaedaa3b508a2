import math
from dataclasses import dataclass
from functools import lru_cache

from ranking.options import check_range
from ranking.stage import Ranking, Scores


@dataclass(frozen=True)
class Quality:
    """Prefers plugins that say what they do and, among those that do the job, the ones that people use."""

    phase = "score"

    stars: float = 0.45  # the most that stars add, as a share of the score
    detail: float = 0.45  # the same for the length of the description
    contenders: float = 0.43  # stars count from this share of the best score, and in full halfway up from it

    def __post_init__(self) -> None:
        check_range(self, "stars", "detail")
        check_range(self, "contenders", high=0.99)

    def apply(self, ranking: Ranking) -> Ranking:
        if ranking.query.is_empty:
            return ranking
        stars, lengths, weights = ranking.index.stars, ranking.index.description_lengths, ranking.weights
        for_detail = _detail_boosts(self.detail, weights.enough_words)
        best = max(ranking.scores.values(), default=0.0) or max(ranking.withheld.values(), default=0.0)
        floor, ramp = self.contenders * best, (1 - self.contenders) * best / 2
        few, enough = weights.few_stars, math.log1p(weights.enough_stars / weights.few_stars)

        def boosted(scores: Scores) -> Scores:
            after = {document: score * for_detail[lengths[document]] for document, score in scores.items()}
            for document, score in scores.items():
                if score > floor > 0 and (count := stars[document]):
                    fame = min(1.0, math.log1p(count / few) / enough)
                    after[document] *= 1 + self.stars * fame * min(1.0, (score - floor) / ramp)
            return after

        return ranking.changed(scores=boosted(ranking.scores), withheld=boosted(ranking.withheld))


@lru_cache
def _detail_boosts(most: float, enough: int) -> list[float]:
    return [1 + most * math.log1p(min(count, enough)) / math.log1p(enough) for count in range(256)]
