"""The one data model and the one protocol of ranking."""

import heapq
from collections.abc import Mapping
from typing import NamedTuple, Protocol

from indexer.index import Index
from indexer.query import Query

Scores = Mapping[int, float]  # by document number


class Ranking(NamedTuple):
    """A search in progress. Stages return a changed copy and leave their input as it is."""

    index: Index
    query: Query
    admitted: bytes  # by document number: does it pass the gate?
    scores: Scores = {}  # the matches that pass the gate
    withheld: Scores = {}  # the matches that don't

    def with_scores(self, scores: Scores) -> "Ranking":
        """Replace the scores. A document that is left out is cut."""
        return self._replace(scores=scores)

    def with_added(self, points: Scores) -> "Ranking":
        """Add points to documents, matched so far or not. The gate decides which are shown."""
        scores, withheld, admitted = dict(self.scores), dict(self.withheld), self.admitted
        for document, added in points.items():
            side = scores if admitted[document] else withheld
            side[document] = side.get(document, 0.0) + added
        return self._replace(scores=scores, withheld=withheld)

    def top(self, count: int) -> list[int]:
        """The best documents, in order. Equal scores keep the feed's order."""
        return heapq.nlargest(count, sorted(self.scores), key=self.scores.__getitem__)


class Stage(Protocol):
    """Usually a frozen dataclass, whose fields are its options in config."""

    def apply(self, ranking: Ranking) -> Ranking: ...
