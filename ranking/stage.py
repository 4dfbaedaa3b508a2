"""The one data model and the one protocol of ranking."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, get_args

from indexer.storage.index import Index
from ranking.query.model import Query
from ranking.weights import Weights

Scores = Mapping[int, float]  # by document number
Phase = Literal["rewrite", "retrieve", "filter", "score", "decide"]
PHASES: tuple[Phase, ...] = get_args(Phase)


@dataclass(frozen=True)
class Ranking:
    """A search in progress. A stage returns a changed copy, and leaves its input as it is."""

    index: Index
    query: Query
    limit: int  # how many results were asked for
    admitted: bytes  # by document number: does it pass the gate?
    weights: Weights = field(default_factory=Weights)
    scores: Scores = field(default_factory=dict)  # the matches that pass the gate
    withheld: Scores = field(default_factory=dict)  # the best of those that don't
    unscored: int = 0  # how many more of them there are
    # By need name: what it earned each of those documents.
    evidence: Mapping[str, Scores] = field(default_factory=dict)
    closeness: Scores = field(default_factory=dict)  # in meaning, where `related` has measured it
    vouched: frozenset[int] = frozenset()  # found by a retriever that gives no evidence
    reach: int = 0  # a retriever hands on at least this many, if it has them
    has_more: bool = False  # a retriever kept some back
    search: Callable[[Ranking], Ranking] = field(default=lambda start: start, repr=False)  # runs the whole pipeline

    def changed(self, **fields: Any) -> Ranking:
        """As `dataclasses.replace`, at a fifth of the cost."""
        copy = object.__new__(Ranking)
        vars(copy).update(vars(self), **fields)
        return copy

    def with_scores(self, scores: Scores) -> Ranking:
        """Replace the scores. A document that is left out is cut."""
        return self.changed(scores=scores)

    def with_added(self, points: Scores) -> Ranking:
        """Add points to documents, matched so far or not. The gate decides which are shown."""
        scores, withheld, admitted = dict(self.scores), dict(self.withheld), self.admitted
        for document, added in points.items():
            if document in scores:
                scores[document] += added
            elif admitted[document]:
                scores[document] = added
            else:
                withheld[document] = withheld.get(document, 0.0) + added
        return self.changed(scores=scores, withheld=withheld)

    def top(self, count: int) -> list[int]:
        """The best documents, in order. Equal scores keep the feed's order."""
        return sorted(sorted(self.scores), key=self.scores.__getitem__, reverse=True)[:count]

    def top_withheld(self, count: int) -> list[int]:
        """The documents that would have been among the `count` best, but for the gate."""
        if not (held := self.withheld):
            return []
        return [document for document in self.with_scores({**self.scores, **held}).top(count) if document in held]


class Stage(Protocol):
    """Usually a frozen dataclass, whose fields are its options in config. A class attribute names its `phase`."""

    def apply(self, ranking: Ranking) -> Ranking: ...
