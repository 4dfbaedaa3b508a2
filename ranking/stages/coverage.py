from dataclasses import dataclass

from ranking.options import check_range
from ranking.signs import SignReader, odds
from ranking.stage import Ranking, Scores
from ranking.weights import ANSWERS

JUDGED = 3


@dataclass(frozen=True)
class Coverage:
    """Answers "no match" when none of the leaders is likely to be an answer."""

    phase = "decide"

    threshold: float = 1.65  # in log odds

    def __post_init__(self) -> None:
        check_range(self, "threshold", low=-100)

    def apply(self, ranking: Ranking) -> Ranking:
        reader = SignReader(ranking)
        if not ranking.evidence or self._any_serves(ranking.scores, reader, ranking):
            return ranking
        if not self._any_serves(ranking.withheld, reader, ranking):
            ranking = ranking.changed(withheld={}, unscored=0)
        # It can judge only what matched by its words, so what another retriever found stays.
        judged = set().union(*ranking.evidence.values()) - ranking.vouched
        return ranking.with_scores({doc: score for doc, score in ranking.scores.items() if doc not in judged})

    def _any_serves(self, scores: Scores, reader: SignReader, ranking: Ranking) -> bool:
        for leader in ranking.with_scores(scores).top(JUDGED):
            signs = reader.signs(leader)
            if odds(signs, ANSWERS) >= self.threshold or reader.is_plain_answer(leader, signs):
                return True
        return False
