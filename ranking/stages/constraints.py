from dataclasses import dataclass

from ranking.options import check_range
from ranking.stage import Ranking, Scores


@dataclass(frozen=True)
class Constraints:
    """Among the plugins that do the job, raises those that meet a condition such as "offline". Conflicts sink."""

    phase = "score"

    met: float = 1.3  # what a score is multiplied by
    broken: float = 0.35
    contenders: float = 0.6  # a plugin does the job if it has this share of the best score

    def __post_init__(self) -> None:
        check_range(self, "met", "broken", "contenders")

    def apply(self, ranking: Ranking) -> Ranking:
        if not (names := ranking.query.constraints):
            return ranking
        from ranking.query.constraints import stance

        floor = self.contenders * max(ranking.scores.values(), default=0.0)

        def ordered(scores: Scores) -> Scores:
            after = {}
            for document, score in scores.items():
                stances = [stance(ranking.index.plugin(document), name) for name in names]
                gain = self.met ** stances.count(1) if score >= floor else 1.0
                after[document] = score * (self.broken if -1 in stances else gain)
            return after

        return ranking.changed(scores=ordered(ranking.scores), withheld=ordered(ranking.withheld))
