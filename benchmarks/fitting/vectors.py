"""From training queries, the lexicon and parallel text to the file of term vectors."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
from scipy import sparse

from benchmarks.fitting.contrast import Bags, Schedule, initial_vectors, train
from indexer.analysis.embedding import strengths
from indexer.analysis.matrix import Texts, analyse
from indexer.analysis.weights import TextWeights
from indexer.storage.build import texts_of
from indexer.storage.index import Index
from lexicon.message import AdvisorError
from lexicon.requests import without_request
from lexicon.rows import curated_concepts
from lexicon.textfile import read_text
from lexicon.vectors import DIMENSIONS, ZERO, pack_vectors
from ranking.query.needs import NeedReader
from ranking.query.vector import bag_of
from ranking.weights import Weights

Lesson = tuple[Texts, list[str]]  # a text, and the queries that it answers

_FEWEST_SIGHTINGS = 3
_TELLING_DESCRIPTION = 30  # characters
_LONGEST_QUERY = 200


def plugin_lessons(index: Index, files: Iterable[Path]) -> list[Lesson]:
    """A line of a file is a plugin's id, a tab and a query. A plugin's name is a query for it too."""
    plugins = list(map(index.plugin, range(len(index))))
    asked = {each.id: [each.bare_name] * (len(each.description) > _TELLING_DESCRIPTION) for each in plugins}
    lines = [line.partition("\t") for file in files for line in read_text(file).splitlines()]
    usable = [(name, query) for name, _, query in lines if name in asked]
    if 2 * len(usable) <= len(lines):
        raise AdvisorError(
            f"The feed has the plugins of only {len(usable):,} of {len(lines):,} training queries. Use their feed.",
            f"{len(lines)} 条训练查询中，只有 {len(usable)} 条的插件在该 feed 中。请使用它们对应的 feed。",
        )
    for name, query in usable:
        asked[name].append(query)
    return [(texts_of(plugin), asked[plugin.id]) for plugin in plugins]


def invented_lessons(files: Iterable[Path]) -> list[Lesson]:
    """A line of a file is a description and its queries, with tabs between."""
    rows = (line.split("\t") for file in files for line in read_text(file).splitlines())
    return [(("", "", description), queries) for description, *queries in rows]


def lexicon_lessons() -> list[Lesson]:
    """These give a vector to the concepts that today's plugins lack."""
    return [(("", "", " ".join(each.terms)), [*each.everyday, *each.terms]) for each in curated_concepts()]


def parallel_lessons(file: Path) -> Iterator[Lesson]:
    for pair in map(json.loads, read_text(file).splitlines()):
        yield ("", "", pair["en"]), [pair["zh"][:_LONGEST_QUERY]]
        yield ("", "", pair["zh"]), [pair["en"][:_LONGEST_QUERY]]


def learn_vectors(lessons: Sequence[Lesson], index: Index, schedule: Schedule) -> bytes:
    matrix = analyse([texts for texts, _ in lessons], index.phrasebook, TextWeights(), lambda _: None)
    reader = NeedReader(index, Weights())
    sentences = [reader.sentence(without_request(query)) for _, queries in lessons for query in queries]
    bags = [bag_of([sentence], index.phrasebook, Weights()) for sentence in sentences]
    answers = np.repeat(np.arange(len(lessons)), [len(queries) for _, queries in lessons])

    sightings = Counter(dict(zip(matrix.terms, np.diff(matrix.starts).tolist(), strict=True)))
    sightings.update(term for bag in bags for term in bag)
    terms = sorted(term for term, count in sightings.items() if count >= _FEWEST_SIGHTINGS)
    numbers = {term: number for number, term in enumerate(terms)}
    texts = sparse.csc_matrix((strengths(matrix), matrix.documents, matrix.starts), (len(lessons), len(matrix.terms)))
    texts = (texts @ sparse_bags([{term: 1.0} for term in matrix.terms], numbers)).tocsr()
    queries = sparse_bags(bags, numbers)

    belongs = sparse.csr_matrix(
        (np.full(len(bags), 0.5, np.float32), (answers, np.arange(len(bags)))), (len(lessons), len(bags))
    )
    vectors = initial_vectors((texts + belongs @ queries).tocsr(), DIMENSIONS, schedule.seed)
    vectors = train(vectors, queries, texts, answers, schedule)
    scales = np.abs(vectors).max(axis=1) / (ZERO - 1) + 1e-9
    rows = np.rint(vectors / scales[:, None] + ZERO).astype(np.uint8)
    return pack_vectors({term: (scale, row.tobytes()) for term, scale, row in zip(terms, scales, rows, strict=True)})


def sparse_bags(bags: Sequence[Mapping[str, float]], numbers: Mapping[str, int]) -> Bags:
    cells = [(row, numbers[term], bag[term]) for row, bag in enumerate(bags) for term in bag if term in numbers]
    rows, columns, values = zip(*cells, strict=True)
    return sparse.csr_matrix((np.array(values, np.float32), (rows, columns)), (len(bags), len(numbers)))
