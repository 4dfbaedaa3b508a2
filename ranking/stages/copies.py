from ranking.stage import Ranking


class Copies:
    """Folds the entries that carry one text into one result: the original, or the most starred that passes the gate."""

    phase = "filter"

    def apply(self, ranking: Ranking) -> Ranking:
        index, query = ranking.index, ranking.query
        families: dict[int, list[int]] = {}
        for document in index.copies.among(ranking.scores):
            families.setdefault(index.copies.original_of(document), []).append(document)
        if all(members == [original] for original, members in families.items()):
            return ranking
        scores, evidence = dict(ranking.scores), ranking.evidence
        for original, members in families.items():
            kept = max(members, key=lambda member: (member == original, index.stars[member]))
            score = {member: scores.pop(member) for member in members}[kept]
            if kept != original and not query.exclusions and _also_matches(original, ranking):
                # The copy's name got it further than the original, which takes its place.
                evidence = {name: {**by, original: by[kept]} if kept in by else by for name, by in evidence.items()}
                kept = original
            scores[kept] = score
        return ranking.changed(scores=scores, evidence=evidence)


def _also_matches(document: int, ranking: Ranking) -> bool:
    needs = (need for need in ranking.query.needs if need.main)
    return bool(ranking.admitted[document]) and any(
        document in ranking.index.postings(need.name).documents for need in needs
    )
