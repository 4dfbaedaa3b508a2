from dataclasses import dataclass

from ranking.closeness import closeness
from ranking.options import check_range
from ranking.stage import Ranking

_POINTS = 10  # brings a cosine to the scale of keyword scores


@dataclass(frozen=True)
class Related:
    """Credits a plugin for how close its meaning is to the request's, by the learned vectors."""

    phase = "score"

    weight: float = 0.9
    depth: int = 10_000

    def __post_init__(self) -> None:
        check_range(self, "weight", "depth")

    def apply(self, ranking: Ranking) -> Ranking:
        if not (query := ranking.query).needs:
            return ranking
        documents = ranking.scores if len(ranking.scores) <= self.depth else ranking.top(self.depth)
        scale = self.weight * _POINTS * query.mass**ranking.weights.mass_power
        found = closeness(ranking, [*documents, *ranking.withheld])
        points = {document: scale * each for document, each in found.items() if each > 0}
        return ranking.with_added(points).changed(closeness=found)
