from dataclasses import dataclass

from lexicon.vectors import ZERO
from ranking.options import check_range
from ranking.query.vector import normalised
from ranking.stage import Ranking


@dataclass(frozen=True)
class Feedback:
    """Raises plugins that resemble the leaders, for answers that are more alike."""

    phase = "score"

    weight: float = 0.5
    leaders: int = 5
    depth: int = 25

    def __post_init__(self) -> None:
        check_range(self, "weight", "leaders", "depth")

    def apply(self, ranking: Ranking) -> Ranking:
        top, vectors = ranking.top(self.depth), ranking.index.vectors
        leaders = [vectors.of(document) for document in top[: self.leaders]]
        centre = normalised(list(map(sum, zip(*leaders, strict=True))), ZERO * len(leaders)) if leaders else ()
        if ranking.query.is_empty or not centre:
            return ranking
        scale = self.weight * ranking.scores[top[0]] / 2
        return ranking.with_added(
            {doc: scale * max(0.0, cosine) for doc, cosine in vectors.cosines(centre, top).items()}
        )
