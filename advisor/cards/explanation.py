"""`--explain`: how the query was read, and what each stage added to each hit."""

from collections.abc import Iterator
from typing import Any

from advisor.results import SearchResult
from lexicon.message import Message
from lexicon.phrasebook import CONCEPT_MARK
from lexicon.printable import one_line
from ranking.query.model import Need


def lines(result: SearchResult) -> Iterator[str]:
    query, language = result.query, result.language
    yield ""
    yield Message("Query", "查询理解").say(language)
    for typed, meant in query.corrections:
        yield f"  {typed} → {meant}"
    for _, label, values in _kinds(result):
        if values:
            yield f"  {label.say(language)}: {' | '.join(values)}"
    for need in query.needs:
        yield f"  {_words(need)} ({need.weight:.2f}): {', '.join(_terms(need))}"
    if query.is_empty:
        yield "  " + Message("Nothing to search for, so sorted by stars.", "没有可搜索的词，按星标排序。").say(language)
    elif result.hits:
        yield ""
        yield Message("Scores", "得分").say(language)
        for place, hit in enumerate(result.hits, 1):
            yield f"  {place}. {hit.plugin.id}: {hit.score:.2f}"
            yield "     " + "  ".join(f"{stage} {added:+.2f}" for stage, added in hit.explanation)


def to_json(result: SearchResult) -> dict[str, Any]:
    query = result.query
    return {
        "corrections": dict(query.corrections),
        "needs": [{"words": _words(need), "weight": need.weight, "terms": _terms(need)} for need in query.needs],
    } | {key: values for key, _, values in _kinds(result)}


def _kinds(result: SearchResult) -> list[tuple[str, Message, list[str]]]:
    """What the request says besides its needs: a key for JSON, a label and the values."""
    query = result.query
    return [
        ("excluded", Message("Left out", "排除"), [exclusion.words for exclusion in query.exclusions]),
        ("constraints", Message("Conditions", "条件"), list(query.constraints)),
        ("alternatives_to", Message("Alternatives to", "寻找替代"), list(query.replaced)),
        ("compared", Message("Compared", "对比"), list(query.compared)),
        ("parts", Message("Several needs", "多个需求"), list(query.parts)),
    ]


def _words(need: Need) -> str:
    return need.key.strip().lower()


def _terms(need: Need) -> list[str]:
    """Concepts in brackets, then literal words."""
    return [f"[{one_line(term[1:], 80)}]" if term[0] == CONCEPT_MARK else term.lower() for term, _ in need.terms]
