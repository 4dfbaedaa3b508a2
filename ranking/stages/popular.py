import heapq
from itertools import filterfalse

from ranking.stage import Ranking


class Popular:
    """Answers a request that names no need with the most starred plugins."""

    phase = "retrieve"

    def apply(self, ranking: Ranking) -> Ranking:
        if not ranking.query.is_empty:
            return ranking
        stars, admitted = ranking.index.stars, ranking.admitted
        count = max(ranking.limit, ranking.reach)
        # The famous are all that it takes, unless they are too few.
        famous = ranking.index.famous
        among = famous if sum(map(admitted.__getitem__, famous)) >= count else range(len(stars))
        best = heapq.nlargest(count, filter(admitted.__getitem__, among), key=stars.__getitem__)
        held = heapq.nlargest(ranking.limit, filterfalse(admitted.__getitem__, among), key=stars.__getitem__)
        found = ranking.with_added({document: float(stars[document]) for document in best + held})
        return found.changed(has_more=len(best) == count, unscored=admitted.count(0) - len(held))
