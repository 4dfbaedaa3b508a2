from ranking.stage import Ranking

_NEGLIGIBLE = 1e-13  # per star


class Stars:
    """Breaks ties in favour of the plugin with more stars."""

    phase = "decide"

    def apply(self, ranking: Ranking) -> Ranking:
        stars = ranking.index.stars
        return ranking.with_scores({doc: score + stars[doc] * _NEGLIGIBLE for doc, score in ranking.scores.items()})
