from collections import defaultdict
from dataclasses import dataclass

from indexer.profiles import FULL_STRENGTH
from indexer.query import worth_of
from indexer.schema import concept_term
from lexicon.text import fragments
from ranking.options import check_range
from ranking.stage import Ranking

_PART_OF_PHRASE = 0.7


@dataclass(frozen=True)
class Related:
    """Where a leading plugin lacks one of the needs, credits it for a concept that the need's words lean to."""

    weight: float = 0.6
    depth: int = 60

    def __post_init__(self) -> None:
        check_range(self, "weight", "depth")

    def apply(self, ranking: Ranking) -> Ranking:
        offers, points = self._offers(ranking), {}
        for document in ranking.top(self.depth) if offers else ():
            credits: dict[str, float] = {}
            for concept, strength in zip(*ranking.index.profiles.of(document), strict=True):
                if concept in offers:
                    for need, worth in offers[concept]:
                        credits[need] = max(credits.get(need, 0.0), worth * strength)
            gains = (credit - ranking.evidence.get(need, {}).get(document, 0.0) for need, credit in credits.items())
            points[document] = sum(gain for gain in gains if gain > 0)
        return ranking.with_added(points)

    def _offers(self, ranking: Ranking) -> dict[int, list[tuple[str, float]]]:
        """By concept number: the needs that it can stand in for, and its worth per unit of strength."""
        profiles, offers = ranking.index.profiles, defaultdict(list)
        for need in ranking.query.needs:
            for word in fragments(need.key):
                weight = self.weight * need.weight * (1 if word == need.key else _PART_OF_PHRASE) / FULL_STRENGTH
                for name, share in ranking.index.phrasebook.leanings(word):
                    if (concept := profiles.number_of.get(concept_term(name))) is not None:
                        offers[concept].append((need.name, weight * share**0.25 * worth_of(profiles.rarities[concept])))
        return offers
