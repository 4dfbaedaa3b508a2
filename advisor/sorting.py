"""`--sort`: the good matches in another order."""

from itertools import islice

from advisor.results import Order, shown_release
from ranking.confidence import assess
from ranking.gate import Gate
from ranking.query.model import Query
from ranking.stage import Ranking

_DEPTH = 50


def depth(query: Query, order: Order, plugins: int) -> int:
    """How many matches to look among. With nothing to search for they come by stars, so the newest may be anywhere."""
    return plugins if query.is_empty and order == "newest" else _DEPTH


def first_in_order(ranking: Ranking, order: Order, count: int, gate: Gate) -> tuple[list[int], list[int]]:
    """The first that pass the gate, and those that would have been among them. Ties stay in order of relevance."""
    index, admitted, documents = ranking.index, ranking.admitted, _good_matches(ranking)

    def published(document: int) -> int:
        release = shown_release(index.plugin(document), gate)
        return release.published if release else 0

    ordered = sorted(documents, key=index.stars.__getitem__ if order == "stars" else published, reverse=True)
    shown = list(islice(filter(admitted.__getitem__, ordered), count))
    return shown, [document for document in ordered[:count] if not admitted[document]]


def _good_matches(ranking: Ranking) -> list[int]:
    """Gated or not."""
    documents = ranking.top(ranking.limit) + ranking.top_withheld(ranking.limit)
    return [
        each for each, found in zip(documents, assess(ranking, documents), strict=True) if found.confidence == "strong"
    ]
