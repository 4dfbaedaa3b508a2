import math
from dataclasses import dataclass
from operator import mul

from ranking.options import check_range
from ranking.stage import Ranking


@dataclass(frozen=True)
class Feedback:
    """Raises plugins that resemble the other leaders. Right answers resemble each other, and stray matches don't."""

    phase = "score"

    weight: float = 0.5
    leaders: int = 5
    depth: int = 25

    def __post_init__(self) -> None:
        check_range(self, "weight", "leaders", "depth")

    def apply(self, ranking: Ranking) -> Ranking:
        top, scores, profiles = ranking.top(self.depth), ranking.scores, ranking.index.concepts
        if ranking.query.is_empty or len(top) < 3 or (best := scores[top[0]]) <= 0:
            return ranking
        says = {
            leader: math.exp(ranking.weights.leader_sharpness * (scores[leader] / best - 1))
            for leader in top[: self.leaders]
        }
        centre = [0.0] * len(profiles.rarities)
        for leader, say in says.items():
            scale = say / profiles.norms[leader]
            for concept, strength in zip(*profiles.of(leader), strict=True):
                centre[concept] += scale * strength * profiles.rarities[concept] ** 2
        all_say, points = sum(says.values()), {}
        for document in top:
            concepts, strengths = profiles.of(document)
            likeness = sum(map(mul, map(centre.__getitem__, concepts), strengths)) / profiles.norms[document]
            own_say = says.get(document, 0.0)  # a leader is judged by the others alone
            # Rounded, so that equal plugins stay tied.
            points[document] = self.weight * best * round(max(0.0, likeness - own_say) / max(all_say - own_say, 1.0), 4)
        return ranking.with_added(points)
