import math
from collections import defaultdict
from dataclasses import dataclass

from indexer.storage.concepts import FULL_STRENGTH
from lexicon.phrasebook import concept_term
from lexicon.text import fragments
from ranking.options import check_range
from ranking.stage import Ranking, Scores

_PART_OF_PHRASE = 0.7


@dataclass(frozen=True)
class Related:
    """Where a leading plugin lacks one of the needs, credits it for a concept that the need's words lean to."""

    phase = "score"

    weight: float = 0.6
    depth: int = 40

    def __post_init__(self) -> None:
        check_range(self, "weight", "depth")

    def apply(self, ranking: Ranking) -> Ranking:
        offers, profile_of, points = self._offers(ranking), ranking.index.concepts.of, {}
        for document in ranking.top(self.depth) if offers else ():
            concepts, strengths = profile_of(document)
            gains: dict[str, float] = {}
            for concept in offers.keys() & concepts:
                strength = strengths[concepts.index(concept)]
                for need, worth, earned in offers[concept]:
                    gain = worth * strength - earned.get(document, 0.0)
                    if gain > gains.get(need, 0.0):
                        gains[need] = gain
            points[document] = math.fsum(gains.values())
        return ranking.with_added(points)

    def _offers(self, ranking: Ranking) -> dict[int, list[tuple[str, float, Scores]]]:
        """By concept number: each need it can stand in for, its worth per unit of strength, and the need's scores."""
        profiles, offers = ranking.index.concepts, defaultdict(list)
        for need in ranking.query.needs:
            earned = ranking.evidence.get(need.name, {})
            for word in fragments(need.key):
                weight = self.weight * need.weight * (1 if word == need.key else _PART_OF_PHRASE) / FULL_STRENGTH
                for name, share in ranking.index.phrasebook.leanings(word):
                    if (concept := profiles.number_of.get(concept_term(name))) is not None:
                        worth = weight * share**0.25 * profiles.rarities[concept] ** ranking.weights.rarity_power
                        offers[concept].append((need.name, worth, earned))
        return offers
