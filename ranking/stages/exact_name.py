from ranking.query.names import in_order
from ranking.stage import Ranking


class ExactName:
    """Puts first the plugin whose name, `owner/repo`, link or install command was typed, or those compared."""

    phase = "decide"

    def apply(self, ranking: Ranking) -> Ranking:
        query, index = ranking.query, ranking.index
        if not (documents := list(query.named)):
            return ranking
        if not query.compared:
            shown = {document for document in documents if ranking.admitted[document]}
            documents = [
                document
                for document in in_order(documents, query.text, index, ranking.weights)
                if (original := index.copies.original_of(document)) == document or original not in shown
            ]
        lead = 1 + max(ranking.scores.values(), default=0.0) + max(ranking.withheld.values(), default=0.0)
        return ranking.with_added({each: lead * (len(documents) - place) for place, each in enumerate(documents)})
