import math
from dataclasses import dataclass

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
        stars, lengths, log = ranking.index.stars, ranking.index.description_lengths, math.log1p
        per_star, per_word = self.stars / log(_ENOUGH_STARS), self.detail / log(_ENOUGH_WORDS)
        return ranking.with_scores(
            {
                document: score
                * (1 + per_star * log(min(stars[document], _ENOUGH_STARS)))
                * (1 + per_word * log(min(lengths[document], _ENOUGH_WORDS)))
                for document, score in ranking.scores.items()
            }
        )
