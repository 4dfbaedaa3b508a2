"""The signs that a plugin answers a request. None rests on how rare a word is, so they hold for any registry."""

import math
from operator import mul

from ranking.query.model import Need, Sentence
from ranking.stage import Ranking, Scores
from ranking.weights import Signs

_ENOUGH_WORDS = 12
_ENOUGH_FOUND = 4
_MINOR, _ONE_CHARACTER = 0.3, 0.5  # of a word


class SignReader:
    """For one ranking."""

    def __init__(self, ranking: Ranking) -> None:
        self._ranking = ranking
        self._best = max(ranking.scores.values(), default=0.0)
        self._sentences = [self._pieces(sentence) for sentence in ranking.query.sentences if sentence]

    def signs(self, document: int) -> Signs:
        """By the sentence that the plugin covers best: the query, or one of its keywords."""
        ranking, best = self._ranking, (0.0, 0.0, 0.0, 1.0)
        for pieces, total, parts in self._sentences:
            places = {place for evidence, span in parts if document in evidence for place in span}
            found = strange_missed = 0.0
            for need, size, is_strange in pieces:
                found += (has := size * len(places.intersection(need.places)) / len(need.places))
                strange_missed += is_strange * (size - has)
            best = max(best, (found / total, found, strange_missed / total, total))
        share, found, strange_missed, total = best
        index, vector = ranking.index, ranking.query.vector
        return Signs(
            cosine=index.vectors.cosines(vector, [document])[document] if vector else 0.0,
            share_found=share,
            words_found=min(found, _ENOUGH_FOUND),
            strange_missed=strange_missed,
            length=math.log1p(total),
            detail=min(index.description_lengths[document], _ENOUGH_WORDS) / _ENOUGH_WORDS,
            lead=min(1.0, ranking.scores.get(document, self._best) / self._best) if self._best > 0 else 1.0,
        )

    def lacking(self, document: int) -> list[Need]:
        """The telling words of the query itself that the plugin has no trace of."""
        pieces, _, parts = self._sentences[0] if self._ranking.query.sentences[0] else ([], 0, [])
        places = {place for evidence, span in parts if document in evidence for place in span}
        return [need for need, size, _ in pieces if size == 1 and places.isdisjoint(need.places)]

    def _pieces(self, sentence: Sentence) -> tuple[list[tuple[Need, float, bool]], float, list[tuple[Scores, range]]]:
        """Each main need with its size and whether the lexicon lacks it; their total size; every need's matches."""
        ranking, pieces = self._ranking, []
        for need in sentence:
            if need.main:
                concepts, hints, _, vague = ranking.index.phrasebook.meaning(need.key)
                minor = vague or (not concepts and any(map(str.isdigit, need.key)))
                size = _MINOR if minor else _ONE_CHARACTER if len(need.key) == 1 else 1.0
                pieces.append((need, size, not (concepts or hints or minor)))
        parts = [(evidence, need.places) for need in sentence if (evidence := ranking.evidence.get(need.name))]
        return pieces, sum([size for _, size, _ in pieces]) or 1.0, parts


def odds(signs: Signs, weights: Signs) -> float:
    """As a logarithm."""
    total: float = sum(map(mul, signs, weights))
    return total
