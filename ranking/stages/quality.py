import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from ranking.options import check_range
from ranking.stage import Ranking


@dataclass(frozen=True)
class Quality:
    """A small nudge for plugins that people use, and that say what they do."""

    phase = "score"

    stars: float = 0.12  # the most that stars add, as a share of the score
    detail: float = 0.3  # the same for the length of the description

    def __post_init__(self) -> None:
        check_range(self, "stars", "detail")

    def apply(self, ranking: Ranking) -> Ranking:
        if ranking.query.is_empty:
            return ranking
        stars, lengths = ranking.index.stars, ranking.index.description_lengths
        for_stars, for_detail = (
            _boosts(self.stars, ranking.weights.enough_stars),
            _boosts(self.detail, ranking.weights.enough_words),
        )
        return ranking.with_scores(
            {doc: score * for_stars(stars[doc]) * for_detail(lengths[doc]) for doc, score in ranking.scores.items()}
        )


@lru_cache
def _boosts(most: float, enough: int) -> Callable[[int], float]:
    return lru_cache(maxsize=None)(lambda count: 1 + most * math.log1p(min(count, enough)) / math.log1p(enough))
