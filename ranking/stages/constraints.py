from dataclasses import dataclass

from ranking.options import check_range
from ranking.query.telling import share_had
from ranking.stage import Ranking, Scores
lazy from ranking.query.constraints import stance  # with its word lists, which most searches never load


@dataclass(frozen=True)
class Constraints:
    """Among the plugins that do the job, raises those that meet a condition such as "offline". Conflicts sink."""

    phase = "score"

    met: float = 1.3  # what a score is multiplied by
    broken: float = 0.35
    beside: float = 0.75  # for a plugin that has the condition's words and none of the need's
    contenders: float = 0.6  # a plugin does the job if it has this share of the best score

    def __post_init__(self) -> None:
        check_range(self, "met", "broken", "beside", "contenders")

    def apply(self, ranking: Ranking) -> Ranking:
        query, index = ranking.query, ranking.index
        if not query.constraints:
            return ranking
        floor = self.contenders * max(ranking.scores.values(), default=0.0)

        def factor(document: int, score: float) -> float:
            stances = [stance(index.plugin(document), name) for name in query.constraints]
            is_beside_the_point = query.essentials and not share_had(document, query.essentials, index)
            if -1 in stances:
                return self.broken
            if is_beside_the_point:
                return self.beside
            return self.met if score >= floor and 1 in stances else 1.0

        def ordered(scores: Scores) -> Scores:
            return {document: score * factor(document, score) for document, score in scores.items()}

        return ranking.changed(scores=ordered(ranking.scores), withheld=ordered(ranking.withheld))
