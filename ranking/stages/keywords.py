import math
from dataclasses import dataclass
from itertools import filterfalse
from typing import Literal

from ranking.options import check_range
from ranking.scoring import FieldWeights, Scorer, add_up
from ranking.stage import Ranking


@dataclass(frozen=True)
class Keywords:
    """Finds the plugins that match the query's needs."""

    phase = "retrieve"

    scoring: Literal["bm25", "flat"] = "bm25"
    name: float = 1.0
    topics: float = 0.25
    description: float = 1.0
    cutoff: float = 0.3  # with bm25, a match needs this share of the best score
    depth: int = 80  # how many matches go on to later stages; more if the limit or a tie asks

    def __post_init__(self) -> None:
        check_range(self, "name", "topics", "description")
        check_range(self, "cutoff", high=1)
        check_range(self, "depth", low=1)

    def apply(self, ranking: Ranking) -> Ranking:
        index, needs, admitted = ranking.index, ranking.query.needs, ranking.admitted
        if not needs:
            return ranking
        weights = FieldWeights(self.name, self.topics, self.description)
        scorer = index.derived(weights, lambda: Scorer(index, weights))
        if self.scoring == "flat":
            evidence = list(map(scorer.flat, needs))
            totals = add_up(evidence, [math.inf] * len(needs), 0.0)
        else:
            evidence = list(map(scorer.bm25, needs))
            totals = add_up(evidence, [need.ceiling for need in needs], self.cutoff)
        passing = sorted(filter(admitted.__getitem__, totals), key=totals.__getitem__, reverse=True)
        withheld = {document: totals[document] for document in filterfalse(admitted.__getitem__, totals)}
        end = max(self.depth, ranking.limit, ranking.reach)
        while end < len(passing) and totals[passing[end]] == totals[passing[end - 1]]:
            end += 1
        return ranking.changed(
            has_more=ranking.has_more or end < len(passing),
            held_back=len(withheld),
            withheld={**ranking.withheld, **withheld},
            evidence={need.name: scores for need, scores in zip(needs, evidence, strict=True)},
        ).with_added({document: totals[document] for document in passing[:end]})
