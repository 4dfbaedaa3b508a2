"""Running stages in phases: rewrite the query, retrieve, filter, score, decide."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lexicon.message import AdvisorError
from ranking.stage import PHASES, Phase, Ranking, Stage

_DEEPENING = 4


class Step(NamedTuple):
    name: str
    stage: Stage
    phase: Phase

    def apply(self, before: Ranking) -> Ranking:
        try:
            after = self.stage.apply(before)
            if after is before:
                return after
            if after.admitted is not before.admitted or not all(map(before.admitted.__getitem__, after.scores)):
                after = after.changed(scores={}, admitted=before.admitted).with_added(after.scores)  # gated again
        except Exception as error:
            raise AdvisorError(
                f"The stage {self.name!r} failed ({error!r}). Fix it, or take it out of config.",
                f"排序阶段 {self.name!r} 出错（{error!r}）。请修复它，或从配置中去掉。",
            ) from error
        if after.query is not before.query and self.phase != "rewrite":
            raise AdvisorError(
                f'The stage {self.name!r} changes the query too late. List it first, or give it phase = "rewrite".',
                f'排序阶段 {self.name!r} 修改查询的时机太晚。请把它列在最前面，或为它设置 phase = "rewrite"。',
            )
        # A retriever that names no phase, and is listed first, runs among those that rewrite.
        if self.phase in ("rewrite", "retrieve") and after.evidence is before.evidence:
            found = {document for document, _ in after.scores.items() - before.scores.items()}
            return after.changed(vouched=after.vouched | found)
        return after


class Pipeline:
    def __init__(self, steps: Iterable[Step]) -> None:
        """Within a phase, the steps keep their order."""
        self.steps = tuple(sorted(steps, key=lambda step: PHASES.index(step.phase)))
        self._phases = [[step for step in self.steps if step.phase == phase] for phase in PHASES]

    def run(self, start: Ranking) -> list[Ranking]:
        """The ranking before the first step, and after each."""
        rewriters, retrievers, filters, scorers, deciders = self._phases
        rewritten = _through(rewriters, [start.changed(search=self._search)])
        history = _through(retrievers, rewritten)
        wanted = max(start.limit, len(history[-1].scores) // 2)
        # Retrievers stop early, for speed. For as long as the filters leave too few, they are asked for more.
        while True:
            found, history = history[-1], _through(filters, history)
            reach = _DEEPENING * max(len(found.scores), 1)
            if len(history[-1].scores) >= wanted or not found.has_more or reach <= found.reach:
                return _through(scorers + deciders, history)
            history = _through(retrievers, [*rewritten[:-1], rewritten[-1].changed(reach=reach)])

    def _search(self, start: Ranking) -> Ranking:
        return self.run(start)[-1]


def _through(steps: Sequence[Step], earlier: list[Ranking]) -> list[Ranking]:
    history = earlier.copy()
    for step in steps:
        history.append(step.apply(history[-1]))
    return history
