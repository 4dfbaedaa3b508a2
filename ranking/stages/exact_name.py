import re
from dataclasses import dataclass

from indexer.index import Index
from ranking.stage import Ranking

_NAME_IN_SENTENCE = re.compile(
    r"(?<![\w@/.-])(?:dsh-|@[\w.-]+/|github:|https://)[\w@/.:#&-]*\w", re.ASCII | re.IGNORECASE
)


@dataclass(frozen=True)
class ExactName:
    """Puts first the plugin whose name, `owner/repo`, link or install command was typed or pasted."""

    def apply(self, ranking: Ranking) -> Ranking:
        index, text = ranking.index, ranking.query.text
        if not (documents := index.named(text) or _named_in(text, index)):
            return ranking
        lead = 1 + max(ranking.scores.values(), default=0.0)
        # Several can answer to one text. The one that is called so beats one with such an id or package.
        called = {document for document in documents if index.plugin(document).name.lower() == text.lower()}
        return ranking.with_added({document: lead * (2 if document in called else 1) for document in documents})


def _named_in(text: str, index: Index) -> list[int]:
    """As in "install dsh-x" or "x-y" for dsh-x-y. In a longer sentence, a name is more likely an example."""
    if "-" in text and " " not in text and (documents := index.named(f"dsh-{text}")):
        return documents
    return [
        document
        for name in _NAME_IN_SENTENCE.findall(text)
        if len(text) - len(name) <= 25
        for document in index.named(name)
    ]
