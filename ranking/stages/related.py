import math
from dataclasses import dataclass

from lexicon.vectors import term_vectors
from ranking.options import check_range
from ranking.stage import Ranking

_POINTS = 10  # brings a cosine to the scale of keyword scores


@dataclass(frozen=True)
class Related:
    """Credits a plugin for how close its meaning is to the request's, by the learned vectors."""

    phase = "score"

    weight: float = 0.6
    depth: int = 10_000

    def __post_init__(self) -> None:
        check_range(self, "weight", "depth")

    def apply(self, ranking: Ranking) -> Ranking:
        query = ranking.query
        if not query.vector:
            return ranking
        documents = ranking.scores if len(ranking.scores) <= self.depth else ranking.top(self.depth)
        mass = sum([need.ceiling for need in query.needs])
        scale = self.weight * _POINTS * mass**ranking.weights.mass_power
        # The model is blind to a word that it never saw, such as a user's own term, so that word's matches stand in.
        known = term_vectors().numbers
        unseen = [
            need
            for need in query.needs
            if need.main and need.name.strip() not in known and ranking.evidence.get(need.name)
        ]
        seen_scale = scale * (1 - math.fsum(need.ceiling for need in unseen) / mass)
        cosines = ranking.index.vectors.cosines(query.vector, [*documents, *ranking.withheld])
        points = {document: seen_scale * cosine if cosine > 0 else 0.0 for document, cosine in cosines.items()}
        for need in unseen:
            for document, earned in ranking.evidence[need.name].items():
                if document in points:
                    points[document] += scale * earned / mass
        return ranking.with_added(points)
