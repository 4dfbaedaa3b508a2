from dataclasses import dataclass

from ranking.stage import Ranking


@dataclass(frozen=True)
class ExactName:
    """Puts first the plugin whose name, `owner/repo`, link or install command was typed or pasted."""

    phase = "decide"

    def apply(self, ranking: Ranking) -> Ranking:
        if not (documents := ranking.query.named):
            return ranking
        lead, text = 1 + max(ranking.scores.values(), default=0.0), ranking.query.text.lower()
        # Several can answer to one text. The one that is called so beats one with such an id or package.
        called = {document for document in documents if ranking.index.plugin(document).name.lower() == text}
        return ranking.with_added({document: lead * (3 if document in called else 1) for document in documents})
