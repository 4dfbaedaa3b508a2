"""How sure we are of a result, and what of the request it leaves out."""

from typing import Literal, NamedTuple

from lexicon.text import is_cjk, key_piece, words_and_breaks
from ranking.query.model import Need
from ranking.signs import SignReader, odds
from ranking.stage import Ranking
from ranking.weights import DOES_THE_JOB

Confidence = Literal["strong", "weak"]

_MOST_LACKS = 4


class Assessment(NamedTuple):
    confidence: Confidence = "strong"
    lacks: tuple[str, ...] = ()  # of a weak result: the request's own words that it has no trace of


def assess(ranking: Ranking, documents: list[int]) -> list[Assessment]:
    query, reader = ranking.query, SignReader(ranking)

    typed: dict[str, str] = {}

    def one(document: int) -> Assessment:
        if query.is_empty or document in query.named:
            return Assessment()
        if odds(reader.signs(document), DOES_THE_JOB) >= ranking.weights.strong_odds:
            return Assessment()
        if query.replaced:  # its words are the named plugin's, and were not typed
            return Assessment("weak")
        if not typed:
            typed.update((key_piece(word), word) for word in words_and_breaks(query.text))
        lacks = dict.fromkeys(filter(None, (_as_typed(need, typed) for need in reader.lacking(document))))
        return Assessment("weak", tuple(lacks)[:_MOST_LACKS])

    return list(map(one, documents))


def _as_typed(need: Need, typed: dict[str, str]) -> str:
    if is_cjk(need.key):
        return need.key.strip()
    return " ".join(typed.get(f"{stem} ", stem.lower()) for stem in need.key.split())
