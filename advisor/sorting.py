"""`--sort`: the good matches in another order."""

from functools import cache
from itertools import islice

from advisor.results import Order, shown_release
from ranking.confidence import assess
from ranking.gate import Gate
from ranking.stage import Ranking

DEPTH = 50  # how many matches to look among
_DEEPENING = 4


def first_in_order(ranking: Ranking, order: Order, count: int, gate: Gate) -> tuple[list[int], list[int]]:
    """The first that pass the gate, and those that would have been among them. Ties stay in order of relevance."""
    index, admitted = ranking.index, ranking.admitted

    @cache
    def published(document: int) -> int:
        release = shown_release(index.plugin(document), gate)
        return release.published if release else 0

    def first(documents: list[int]) -> tuple[list[int], list[int]]:
        ordered = sorted(documents, key=index.stars.__getitem__ if order == "stars" else published, reverse=True)
        shown = list(islice(filter(admitted.__getitem__, ordered), count))
        return shown, [document for document in ordered[:count] if not admitted[document]]

    if order == "stars" or not ranking.query.is_empty:
        return first(_good_matches(ranking))
    # Everything matches. The release that is shown may not be a plugin's latest, so look on while one could be newer.
    reach = ranking.limit
    while True:
        shown, gated = first(_among_the_newest(ranking, reach))
        if reach >= len(index.newest):
            return shown, gated
        if len(shown) == count and published(shown[-1]) >= index.plugin(index.newest[reach]).last_published:
            return shown, gated
        reach *= _DEEPENING


def _among_the_newest(ranking: Ranking, reach: int) -> list[int]:
    """What the stages leave of them and of the most starred, by stars. Originals join, so that their copies fold."""
    index = ranking.index
    newest = {*index.newest[:reach], *map(index.copies.original_of, index.newest[:reach])}
    start = Ranking(index, ranking.query, ranking.limit, ranking.admitted, ranking.weights)
    found = ranking.search(start.with_added(dict.fromkeys(newest, 0.0)))
    return sorted(sorted([*found.scores, *found.withheld]), key=index.stars.__getitem__, reverse=True)


def _good_matches(ranking: Ranking) -> list[int]:
    """Gated or not."""
    documents = ranking.top(ranking.limit) + ranking.top_withheld(ranking.limit)
    return [
        each for each, found in zip(documents, assess(ranking, documents), strict=True) if found.confidence == "strong"
    ]
