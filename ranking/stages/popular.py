import heapq
from dataclasses import dataclass
from itertools import compress

from ranking.stage import Ranking


@dataclass(frozen=True)
class Popular:
    """Answers a request that names no need with the most starred plugins."""

    phase = "retrieve"

    def apply(self, ranking: Ranking) -> Ranking:
        if not ranking.query.is_empty:
            return ranking
        stars, admitted = ranking.index.stars, ranking.admitted
        best = heapq.nlargest(
            max(ranking.limit, ranking.reach), compress(range(len(stars)), admitted), key=stars.__getitem__
        )
        held_back = admitted.count(0)
        found = ranking.with_added({document: float(stars[document]) for document in best})
        return found.changed(held_back=held_back, has_more=len(best) + held_back < len(admitted))
