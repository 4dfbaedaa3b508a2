from dataclasses import dataclass
import math


@dataclass(frozen=True)
class Keywords:
    def apply(self, ranking):
        points = {}
        for need in ranking.query.needs:
            for field in ("name", "description"):
                documents = {d for term in need.terms for d in ranking.index.postings(field, term)[0]}
                for d in documents:
                    points[d] = points.get(d, 0) + math.log(1 + len(ranking.index) / len(documents))
        return ranking.with_added(points)
