from dataclasses import dataclass

from ranking.options import check_range
from ranking.query.reading import read_plainly
from ranking.query.telling import share_had, telling
from ranking.stage import Ranking

_FIRST = 3  # results


@dataclass(frozen=True)
class Several:
    """Gives each of several needs an answer among the first results, unless the leader does them all."""

    phase = "decide"

    does: float = 0.6  # the leader does a need if it has this share of its words
    answers: float = 0.75  # a plugin answers a need if, searched for alone, it has this share of the best score

    def __post_init__(self) -> None:
        check_range(self, "does", "answers", high=1)

    def apply(self, ranking: Ranking) -> Ranking:
        if not ranking.query.parts:
            return ranking
        starts = [_alone(part, ranking) for part in ranking.query.parts]
        leaders = ranking.top(max(len(starts), _FIRST))
        if leaders and all(_share(leaders[0], start) >= self.does for start in starts):
            return ranking
        searches = [found for found in map(ranking.search, starts) if found.scores]
        answers: list[int] = []
        for found in searches:
            if not any(self._answers(document, found) for document in answers):
                answers.append(next(each for each in [*leaders, *found.top(1)] if self._answers(each, found)))
        # The answers that were missing take the last of the first places, so the rest keep their order.
        others = [leader for leader in leaders if leader not in answers][: max(_FIRST - len(answers), 0)]
        chosen = [leader for leader in leaders if leader in answers + others]
        chosen += [answer for answer in answers if answer not in leaders]
        lead, evidence = max(ranking.scores.values(), default=0.0), dict(ranking.evidence)
        closeness = dict(ranking.closeness)  # to its own need, by which an answer is strong or weak
        for found in searches:
            closeness |= {each: max(near, closeness.get(each, 0.0)) for each, near in found.closeness.items()}
            evidence |= {name: {**by, **evidence.get(name, {})} for name, by in found.evidence.items()}
        firsts = {document: lead + 0.01 * (len(chosen) - place) for place, document in enumerate(chosen)}
        return ranking.changed(scores={**ranking.scores, **firsts}, evidence=evidence, closeness=closeness)

    def _answers(self, document: int, found: Ranking) -> bool:
        best = max(found.scores.values())
        return document in found.scores and found.scores[document] >= min(best, self.answers * best)


def _alone(part: str, ranking: Ranking) -> Ranking:
    whole, index, weights = ranking.query, ranking.index, ranking.weights
    query = read_plainly(part, (), index, weights, [])
    query = query._replace(named=(), exclusions=whole.exclusions, constraints=whole.constraints)
    return Ranking(index, query, 1, ranking.admitted, weights)


def _share(document: int, start: Ranking) -> float:
    return share_had(document, telling(start.query.needs, start.index), start.index, hinted=False)
