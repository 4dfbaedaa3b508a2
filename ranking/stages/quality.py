import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from ranking.options import check_range
from ranking.stage import Ranking

_ENOUGH_STARS = 400
_ENOUGH_WORDS = 20


@dataclass(frozen=True)
class Quality:
    """A small nudge for plugins that people use, and that say what they do."""

    stars: float = 0.12  # the most that stars add, as a share of the score
    detail: float = 0.3  # the same for the length of the description

    def __post_init__(self) -> None:
        check_range(self, "stars", "detail")

    def apply(self, ranking: Ranking) -> Ranking:
        stars, lengths = ranking.index.stars, ranking.index.description_lengths
        for_stars, for_detail = _boosts(self.stars, _ENOUGH_STARS), _boosts(self.detail, _ENOUGH_WORDS)
        return ranking.with_scores(
            {doc: score * for_stars(stars[doc]) * for_detail(lengths[doc]) for doc, score in ranking.scores.items()}
        )


@lru_cache
def _boosts(most: float, enough: int) -> Callable[[int], float]:
    return lru_cache(maxsize=None)(lambda count: 1 + most * math.log1p(min(count, enough)) / math.log1p(enough))
