import math
from dataclasses import dataclass
from itertools import compress
from typing import Literal

from pyroaring import BitMap

from lexicon.vectors import DIMENSIONS
from ranking import shortlist
from ranking.options import check_range
from ranking.scoring import Scorer
from ranking.stage import Ranking, Scores


@dataclass(frozen=True)
class Keywords:
    """Finds the plugins that match the query's needs."""

    phase = "retrieve"

    scoring: Literal["bm25", "flat"] = "bm25"
    name: float = 1.0
    topics: float = 0.25
    description: float = 1.0
    cutoff: float = 0.1  # with bm25, a match needs this share of the best score
    depth: int = 56  # with bm25, how many matches go on to later stages; more if the limit or a filter asks
    famous: int = 10  # how many of the best matches with many stars go on beside them
    axes: int = 20  # how many axes of the query's vector help to choose them

    def __post_init__(self) -> None:
        check_range(self, "name", "topics", "description", "famous", "axes")
        check_range(self, "cutoff", high=1)
        check_range(self, "depth", low=1)

    def apply(self, ranking: Ranking) -> Ranking:
        if not (needs := ranking.query.needs):
            return ranking
        key = (self.name, self.topics, self.description), ranking.weights.saturation
        scorer = ranking.index.derived(key, lambda: Scorer(ranking.index, *key))
        if self.scoring == "flat":
            evidence, left_out = {need.name: scorer.flat(need) for need in needs}, (0, 0)
        else:
            chosen, left_out = self._shortlist(scorer, ranking)
            evidence = {need.name: scorer.bm25(need, chosen) for need in needs}
        totals: dict[int, float] = {}
        for scores in evidence.values():
            for document, score in scores.items():
                totals[document] = totals[document] + score if document in totals else score
        floor = self.cutoff * max(totals.values(), default=0.0) if self.scoring == "bm25" else 0.0
        matches = {document: total for document, total in totals.items() if total >= floor}
        return ranking.with_added(matches).changed(
            evidence=_merged(dict(ranking.evidence), evidence),
            has_more=ranking.has_more or left_out[0] > 0,
            unscored=left_out[1],
        )

    def _shortlist(self, scorer: Scorer, ranking: Ranking) -> tuple[BitMap, tuple[int, int]]:
        """Also how many matches it leaves out, of those that pass the gate and of those that don't."""
        index, admitted = ranking.index, ranking.admitted
        passing = index.derived(admitted, lambda: BitMap(compress(range(len(admitted)), admitted)))
        steps, matching = scorer.rough(ranking.query.needs)
        steps += self._leanings(ranking)
        digits, stars, shown = shortlist.add_up(steps), index.stars.__getitem__, matching & passing
        depth = max(self.depth, 2 * ranking.limit, ranking.reach)
        chosen = shortlist.best(digits, shown, depth, stars)
        chosen |= shortlist.best(digits, shown & index.famous, self.famous, stars)
        held = shortlist.best(digits, matching - passing, ranking.limit, stars)
        return chosen | held, (len(shown) - len(chosen), len(matching) - len(shown) - len(held))

    def _leanings(self, ranking: Ranking) -> list[tuple[int, BitMap]]:
        """A step for each axis on which a plugin leans as the query does. Together they count about as its words."""
        if not (vector := ranking.query.vector):
            return []
        order = sorted(range(DIMENSIONS), key=vector.__getitem__)
        power, leaning = (
            round(math.log2(ranking.weights.axis_worth * math.sqrt(ranking.query.mass))),
            ranking.index.vectors.leaning,
        )
        ends = zip(order[: self.axes // 2], reversed(order), strict=False)
        return [(power, bitmap) for low, high in ends for bitmap in (leaning(low, False), leaning(high, True))]


def _merged(earlier: dict[str, Scores], evidence: dict[str, dict[int, float]]) -> dict[str, Scores]:
    if not earlier:
        return {**evidence}
    return earlier | {name: {**earlier[name], **each} if name in earlier else each for name, each in evidence.items()}
