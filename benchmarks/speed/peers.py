"""Other engines on the same feed. They get the raw words and Chinese bigrams of name, topics and description."""

import re
import sys
from collections.abc import Callable, Sequence

import bm25s
import tantivy

from indexer.registry.plugin import Plugin

Search = Callable[[str], object]  # from the text of a query, so that tokenizing is timed

_RUN = re.compile("([a-z0-9]+)|([\u3400-\u9fff]+)")
_HITS = 5


def tokens(text: str) -> list[str]:
    found = []
    for word, chinese in _RUN.findall(text.lower()):
        found += [word] if word else [chinese[place : place + 2] for place in range(max(1, len(chinese) - 1))]
    return found


def peers(plugins: Sequence[Plugin]) -> dict[str, Search]:
    texts = (" ".join((plugin.name, *plugin.topics, plugin.description)) for plugin in plugins)
    documents = [list(map(sys.intern, tokens(text))) or ["_"] for text in texts]  # bm25s needs a word somewhere
    return {"bm25s": _bm25s(documents), "tantivy": _tantivy(documents)}


def _bm25s(documents: list[list[str]]) -> Search:
    engine, hits = bm25s.BM25(), min(_HITS, len(documents))
    engine.index(documents, show_progress=False)
    return lambda text: (terms := tokens(text)) and engine.retrieve([terms], k=hits, show_progress=False)


def _tantivy(documents: list[list[str]]) -> Search:
    schema = tantivy.SchemaBuilder().add_text_field("text", tokenizer_name="whitespace", index_option="freq").build()
    index = tantivy.Index(schema)
    writer = index.writer()
    for document in documents:
        writer.add_document(tantivy.Document(text=" ".join(document)))
    writer.commit()
    writer.wait_merging_threads()
    index.reload()
    searcher = index.searcher()

    def search(text: str) -> object:
        terms = (tantivy.Query.term_query(schema, "text", term, "freq") for term in tokens(text))
        return searcher.search(tantivy.Query.boolean_query([(tantivy.Occur.Should, term) for term in terms]), _HITS)

    return search
