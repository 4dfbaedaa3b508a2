"""The needs of a sentence that say what it is about."""

from collections.abc import Sequence

from indexer.analysis.frequencies import named_in
from indexer.storage.index import Index
from ranking.query.model import Need, Sentence


def telling(sentence: Sentence, index: Index) -> list[Need]:
    return [need for need in sentence if need.main and not index.phrasebook.meaning(need.key).vague]


def share_had(document: int, needs: Sequence[Need], index: Index, hinted: bool = True) -> float:
    """Of all that they could earn. Without `hinted`, a need that it only hints at doesn't count."""
    has = bool if hinted else lambda code: any(named_in(code))
    had = [need for need in needs if any(has(index.postings(term).code_of(document)) for term, _ in need.terms)]
    return sum(need.ceiling for need in had) / (sum(need.ceiling for need in needs) or 1)
