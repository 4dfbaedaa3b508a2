"""Other ways to search the same feed. The three engines get our terms, ready made, in one field."""

import heapq
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from indexer.analysis.matrix import analyse
from indexer.analysis.weights import TextWeights
from indexer.registry.plugin import Plugin
from indexer.storage.build import texts_of
from lexicon.compile import compile_lexicon
from ranking.query.model import Query

Search = Callable[[str, list[str]], object]  # given the query's text and its terms


def terms_of(query: Query) -> list[str]:
    return list(dict.fromkeys(term.replace(" ", "_") for need in query.needs for term, _ in need.terms))


def peers(plugins: list[Plugin], folder: Path) -> Iterator[tuple[str, Search]]:
    matrix = analyse(list(map(texts_of, plugins)), compile_lexicon(), TextWeights(), lambda _: None)
    terms: list[list[str]] = [[] for _ in plugins]
    for term, start, end in zip(matrix.terms, matrix.starts, matrix.starts[1:], strict=False):
        for document in matrix.documents[start:end]:
            terms[document].append(term.replace(" ", "_"))
    documents = list(map(" ".join, terms))
    yield "bm25s", _bm25s(documents)
    yield "tantivy", _tantivy(documents)
    yield "Whoosh's stock searcher", _stock_whoosh(documents, folder)
    yield "Linear substring scan", _linear_scan(plugins)


def _bm25s(documents: list[str]) -> Search:
    import bm25s

    engine = bm25s.BM25()
    engine.index([document.split() for document in documents], show_progress=False)
    return lambda _, terms: terms and engine.retrieve([terms], k=min(5, len(documents)), show_progress=False)


def _tantivy(documents: list[str]) -> Search:
    import tantivy

    schema = tantivy.SchemaBuilder().add_text_field("text", tokenizer_name="whitespace", index_option="freq").build()
    index = tantivy.Index(schema)
    writer = index.writer()
    for document in documents:
        writer.add_document(tantivy.Document(text=document))
    writer.commit()
    writer.wait_merging_threads()
    index.reload()
    searcher = index.searcher()

    def search(_: str, terms: list[str]) -> Any:
        clauses = [(tantivy.Occur.Should, tantivy.Query.term_query(schema, "text", term, "freq")) for term in terms]
        return searcher.search(tantivy.Query.boolean_query(clauses), 5)

    return search


def _stock_whoosh(documents: list[str], folder: Path) -> Search:
    from whoosh import fields, index, query

    built = index.create_in(str(folder), fields.Schema(text=fields.KEYWORD(scorable=True)))
    with built.writer(limitmb=512) as writer:
        for document in documents:
            writer.add_document(text=document)
    searcher = built.searcher()
    return lambda _, terms: searcher.search(query.Or([query.Term("text", term) for term in terms]), limit=5)


def _linear_scan(plugins: list[Plugin]) -> Search:
    """The original's method in Python: 3, 2 and 1 for a word in the name, topics and description."""
    rows = [(each.name.lower(), " ".join(each.topics).lower(), each.description.lower()) for each in plugins]

    def search(text: str, _: list[str]) -> object:
        scores = [0] * len(rows)
        for word in text.lower().split():
            scores = [
                score + 3 * (word in name) + 2 * (word in topics) + (word in description)
                for score, (name, topics, description) in zip(scores, rows, strict=True)
            ]
        return heapq.nlargest(5, range(len(rows)), key=scores.__getitem__)

    return search
