"""How close a plugin's meaning is to a request's, by the learned vectors."""

from collections.abc import Collection

from lexicon.vectors import term_vectors
from ranking.stage import Ranking


def closeness(ranking: Ranking, documents: Collection[int]) -> dict[int, float]:
    """A cosine. The model is blind to a word that it never saw, such as a user's own, so its matches stand in."""
    query, known = ranking.query, term_vectors().numbers
    cosines = ranking.index.vectors.cosines(query.vector, documents) if query.vector else dict.fromkeys(documents, 0.0)
    unseen = [
        (need.ceiling, evidence)
        for need in query.needs
        if need.main and need.name.strip() not in known and (evidence := ranking.evidence.get(need.name))
    ]
    if not unseen:
        return cosines
    mass = query.mass
    seen_share = 1 - sum(ceiling for ceiling, _ in unseen) / mass
    return {
        document: seen_share * cosine + sum([evidence.get(document, 0.0) for _, evidence in unseen]) / mass
        for document, cosine in cosines.items()
    }
