"""The signs that a plugin answers a request. None rests on how rare a word is, so they hold for any registry."""

from math import sumprod

from indexer.analysis.frequencies import named_in
from ranking.closeness import closeness
from ranking.plausibility import plausibility
from ranking.query.model import Need, Sentence
from ranking.stage import Ranking, Scores
from ranking.weights import Signs

# Places in a sentence are the bits of a number.
_Piece = tuple[Need, int, float, bool]  # a main need, its places, its size, and whether the lexicon lacks it
_Part = tuple[Scores, int]  # a need's matches and its places


class SignReader:
    """For one ranking."""

    def __init__(self, ranking: Ranking) -> None:
        self._ranking = ranking
        self._best = max(ranking.scores.values(), default=0.0)
        self._plausibility = min(
            plausibility(ranking.query.sentences, ranking.index.phrasebook), ranking.weights.sure_plausibility
        )
        self._sentences = [self._read(sentence) for sentence in ranking.query.sentences if sentence]

    def signs(self, document: int) -> Signs:
        """By the sentence that the plugin covers best: the query, or one of its keywords."""
        ranking, weights, best = self._ranking, self._ranking.weights, (0.0, 0.0, 0.0, 1.0)
        for pieces, total, parts in self._sentences:
            places, found, strange_missed = _places(parts, document), 0.0, 0.0
            for _, own, size, is_strange in pieces:
                found += (has := size * (places & own).bit_count() / own.bit_count())
                strange_missed += is_strange * (size - has)
            best = max(best, (found / total, found, strange_missed / total, total))
        share, found, strange_missed, total = best
        close = ranking.closeness if document in ranking.closeness else closeness(ranking, [document])
        return Signs(
            cosine=close[document],
            share_found=share,
            words_found=min(found, weights.enough_found),
            brevity=share / max(total, 1.0),
            plausibility=self._plausibility,
            strange_missed=strange_missed,
            detail=min(ranking.index.description_lengths[document], weights.telling_words) / weights.telling_words,
            lead=min(1.0, ranking.scores.get(document, self._best) / self._best) if self._best > 0 else 1.0,
        )

    def is_plain_answer(self, document: int, signs: Signs) -> bool:
        """However short its description: it has every word, or is named for the subject of "weather in Paris"."""
        postings, weights = self._ranking.index.postings, self._ranking.weights
        for pieces, total, _ in self._sentences:
            fields = [
                named_in(postings(need.name).code_of(document))
                for need, _, size, _ in pieces
                if size > weights.minor_word
            ]
            if (signs.share_found == 1 and (signs.plausibility >= 0 or signs.words_found > 2)) or (
                fields and all(map(any, fields))
            ):
                return True
            is_subject = signs.cosine >= weights.same_subject and any(each[0] for each in fields)
            if is_subject and signs.plausibility >= -weights.subject_doubt and total - signs.words_found <= 1:
                return True
        return False

    def lacking(self, document: int) -> list[Need]:
        """The telling words of the query itself that the plugin has no trace of."""
        if not self._ranking.query.sentences[0]:
            return []
        pieces, _, parts = self._sentences[0]
        places = _places(parts, document)
        return [need for need, own, size, _ in pieces if size == 1 and not places & own]

    def _read(self, sentence: Sentence) -> tuple[list[_Piece], float, list[_Part]]:
        """Its main needs, their total size, and where each of its needs matches."""
        weights = self._ranking.weights
        evidence, meaning, pieces, parts = self._ranking.evidence, self._ranking.index.phrasebook.meaning, [], []
        for need in sentence:
            own = (1 << need.places.stop) - (1 << need.places.start)
            if matches := evidence.get(need.name):
                parts.append((matches, own))
            if need.main:
                concepts, hints, _, vague = meaning(need.key)
                minor = vague or (not concepts and any(map(str.isdigit, need.key)))
                size = weights.minor_word if minor else weights.one_character if len(need.key) == 1 else 1.0
                pieces.append((need, own, size, not (concepts or hints or minor)))
        return pieces, sum([piece[2] for piece in pieces]) or 1.0, parts


def _places(parts: list[_Part], document: int) -> int:
    places = 0
    for matches, own in parts:
        if document in matches:
            places |= own
    return places


def odds(signs: Signs, weights: Signs) -> float:
    """As a logarithm."""
    return sumprod(signs, weights)
