"""The one data model and the one protocol of ranking."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Protocol

from indexer.storage.index import Index
from ranking.query.reading import Query

Scores = Mapping[int, float]  # by document number


@dataclass(frozen=True)
class Ranking:
    """A search in progress. A stage returns a changed copy, and leaves its input as it is."""

    index: Index
    query: Query
    limit: int  # how many results were asked for
    admitted: bytes  # by document number: does it pass the gate?
    scores: Scores = field(default_factory=dict)  # the matches that pass the gate
    withheld: Scores = field(default_factory=dict)  # the matches that don't
    # By need name: what it earned each document that matches it.
    evidence: Mapping[str, Scores] = field(default_factory=dict)

    def with_scores(self, scores: Scores) -> "Ranking":
        """Replace the scores. A document that is left out is cut."""
        return replace(self, scores=scores)

    def with_added(self, points: Scores) -> "Ranking":
        """Add points to documents, matched so far or not. The gate decides which are shown."""
        scores, withheld, admitted = dict(self.scores), self.withheld, self.admitted
        held = {}
        for document, added in points.items():
            if admitted[document]:
                scores[document] = scores.get(document, 0.0) + added
            else:
                held[document] = withheld.get(document, 0.0) + added
        return replace(self, scores=scores, withheld={**withheld, **held} if held else withheld)

    def top(self, count: int) -> list[int]:
        """The best documents, in order. Equal scores keep the feed's order."""
        return sorted(sorted(self.scores), key=self.scores.__getitem__, reverse=True)[:count]


class Stage(Protocol):
    """Usually a frozen dataclass, whose fields are its options in config."""

    def apply(self, ranking: Ranking) -> Ranking: ...
