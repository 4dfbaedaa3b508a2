"""What a short text speaks of, to set against a query's needs."""

from indexer.storage.index import Index
from lexicon.phrasebook import concept_term
from ranking.query.segments import segment


def terms_in(text: str, index: Index) -> set[str]:
    spans = segment(text, index).spans
    return {span.key.strip() for span in spans} | {
        concept_term(name) for span in spans for name in span.meaning.concepts
    }
