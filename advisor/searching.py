"""One search of an open index: from the caller's arguments to hits and notices."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple, get_args

from advisor import notices, sorting
from advisor.results import Hit, Order, SearchResult
from indexer.cache.manifest import Manifest
from indexer.storage.index import Index
from lexicon.message import AdvisorError, Language, Message
from lexicon.printable import one_line
from ranking.confidence import assess
from ranking.gate import Gate
from ranking.plan import Plan
from ranking.query.reading import read_query
from ranking.stage import Ranking

MAX_QUERY_LENGTH = 4000
_NAMED_NOTICES = 3


class Search(NamedTuple):
    text: str
    keywords: tuple[str, ...]
    exclude: tuple[str, ...]
    limit: int
    sort: Order | None
    include_all: bool
    explain: bool

    def run(self, index: Index, manifest: Manifest, plan: Plan, gate: Gate, language: Language) -> SearchResult:
        limit, sort = self.limit, self.sort
        admitted = _admitted(index, None if self.include_all or manifest.is_starter else gate)
        query = read_query(self.text, self.keywords, index, plan.weights, self.exclude)
        depth = max(limit, sorting.DEPTH) if sort else limit
        history = plan.pipeline.run(Ranking(index, query, depth, admitted, plan.weights))
        final = history[-1]
        shown, gated = sorting.first_in_order(final, sort, limit, gate) if sort else ([], [])
        if not shown:  # with no good match to sort, the closest come first
            shown, gated, sort = final.top(limit), final.top_withheld(limit), None
        hits = []
        for document, (confidence, lacks) in zip(shown, assess(final, shown), strict=True):
            explanation = _explanation(document, history, plan) if self.explain and not query.is_empty else ()
            hit = Hit.judged(index.plugin(document), gate, final.scores.get(document, 0.0), explanation)
            hits.append(hit._replace(confidence=confidence, lacks=lacks))
        said = _notices(final, hits, sort, manifest, gate)
        if notices.NO_DATES in said and query.is_empty:
            sort = "stars"
        withheld = [Hit.judged(index.plugin(document), gate) for document in gated]
        held_back = len(final.withheld) + final.unscored
        return SearchResult(final.query, hits, held_back, said, manifest.feed_date, language, withheld, sort)


def as_list(texts: Iterable[str] | None) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts or ())


def cleaned(texts: list[str]) -> tuple[str, ...]:
    return tuple(filter(None, [one_line(text, MAX_QUERY_LENGTH) for text in texts]))


def check_request(query: str, keywords: list[str], limit: int, sort: Order | None = None) -> None:
    if max(len(query), sum(map(len, keywords))) > MAX_QUERY_LENGTH:
        raise AdvisorError(
            f"The query or its keywords are over the limit of {MAX_QUERY_LENGTH:,} characters. Use one sentence.",
            f"查询或关键词超过 {MAX_QUERY_LENGTH} 个字符的上限，请用一句话描述。",
        )
    if limit < 1:
        raise AdvisorError(f"The limit is {limit}. It must be at least 1.", f"数量上限为 {limit}，至少应为 1。")
    if sort and sort not in get_args(Order):
        raise AdvisorError(
            f"Can't sort by {sort!r}. Use stars or newest.", f"无法按 {sort!r} 排序，请使用 stars 或 newest。"
        )


def in_the_feed_first(named: Sequence[int], manifest: Manifest) -> Sequence[int]:
    """A catalogue's own entries come after the feed's, and never make the name of one of those ambiguous."""
    return [document for document in named if document < manifest.indexed] or named


def _admitted(index: Index, gate: Gate | None) -> bytes:
    return index.derived(("admitted", gate), lambda: gate.admitted(index) if gate else b"\1" * len(index))


def _explanation(document: int, history: list[Ranking], plan: Plan) -> tuple[tuple[str, float], ...]:
    scores = pairwise(ranking.scores.get(document, 0.0) for ranking in history)
    return tuple((step.name, after - before) for step, (before, after) in zip(plan.pipeline.steps, scores, strict=True))


def _notices(final: Ranking, hits: list[Hit], sort: Order | None, manifest: Manifest, gate: Gate) -> list[Message]:
    query, named = final.query, in_the_feed_first(final.query.named, manifest)
    held = [final.index.plugin(document) for document in named if not final.admitted[document]][:_NAMED_NOTICES]
    said = [notices.withheld_notice(plugin, gate.objections(plugin)) for plugin in held]
    if final.withheld and not (hits or manifest.tally.get("security") or manifest.tally.get("verification")):
        said.append(notices.NO_VERDICTS)
    if hits and query.corrections:
        said.append(notices.correction_notice(query.corrections))
    if sort == "newest" and not hits[0].published:
        said.append(notices.NO_DATES)
    if query.exclusions:
        said.append(notices.exclusion_notice(query.exclusions))
    return said
