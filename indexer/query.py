from typing import NamedTuple
from lexicon.text import *
from indexer.index import Index


class Need(NamedTuple):
    text: str
    terms: tuple[str, ...]


class Query(NamedTuple):
    text: str
    keywords: tuple[str, ...] = ()
    needs: tuple[Need, ...] = ()
    corrections: tuple[tuple[str, str], ...] = ()

    @property
    def is_empty(self) -> bool:
        return not (self.text or self.keywords)


def read_query(text, keywords, index):
    from indexer.analysis import bigrams

    needs = []
    for word in words_and_breaks(" ".join([text, *keywords])):
        for term in bigrams(word) if is_cjk(word) else [stem(word)]:
            meaning = index.phrasebook.meaning(key_piece(term))
            if not meaning.filler:
                needs.append(Need(term, (term, *("=" + c for c in meaning.concepts))))
    return Query(text, tuple(keywords), tuple(needs))
