from ranking.stage import Ranking, Scores
lazy from ranking.query.exclusions import is_left_out  # with its word lists, which most searches never load


class Exclusions:
    """Leaves out what the request refuses, and the plugin that it wants an alternative to."""

    phase = "filter"

    def apply(self, ranking: Ranking) -> Ranking:
        if not (exclusions := ranking.query.exclusions):
            return ranking

        def kept(scores: Scores) -> Scores:
            return {
                document: score
                for document, score in scores.items()
                if not any(is_left_out(document, exclusion, ranking.index) for exclusion in exclusions)
            }

        return ranking.changed(scores=kept(ranking.scores), withheld=kept(ranking.withheld))
