"""`--sort`: the good matches in another order."""

from collections.abc import Sequence
from itertools import islice

from advisor.results import Order, shown_release
from ranking.confidence import assess
from ranking.gate import Gate
from ranking.stage import Ranking

DEPTH = 50  # how many of the best matches are looked at


def first_in_order(ranking: Ranking, order: Order, count: int, gate: Gate) -> tuple[list[int], list[int]]:
    """The first that pass the gate, and those that would have been among them. Ties stay in order of relevance."""
    index, admitted, documents = ranking.index, ranking.admitted, _good_matches(ranking)

    def published(document: int) -> int:
        release = shown_release(index.plugin(document), gate)
        return release.published if release else 0

    ordered = sorted(documents, key=index.stars.__getitem__ if order == "stars" else published, reverse=True)
    shown = list(islice(filter(admitted.__getitem__, ordered), count))
    return shown, [document for document in ordered[:count] if not admitted[document]]


def _good_matches(ranking: Ranking) -> Sequence[int]:
    """Gated or not, best first. With nothing to search for, every plugin is one."""
    if ranking.query.is_empty:
        return range(len(ranking.index))
    documents = ranking.top(ranking.limit) + ranking.top_withheld(ranking.limit)
    return [
        each for each, found in zip(documents, assess(ranking, documents), strict=True) if found.confidence == "strong"
    ]
