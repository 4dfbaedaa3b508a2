"""Running queries and scoring the answers."""

import random
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

import ir_measures
from ir_measures import Judged, R, Success, nDCG

from advisor import Advisor
from benchmarks.queries import Question, check_listed
from indexer.registry.plugin import Plugin

Run = dict[str, list[str]]  # plugin ids, best first, by query id

MEASURES = {"nDCG@10": nDCG @ 10, "Success@3": Success(rel=2) @ 3, "R@10": R(rel=2) @ 10, "Judged@10": Judged @ 10}
POPULAR_STARS = 50


def answer(advisor: Advisor, questions: Sequence[Question], keywords: bool = False, include_all: bool = False) -> Run:
    results = (
        advisor.search(each.query, 10, each.keywords if keywords else (), include_all=include_all) for each in questions
    )
    return {each.id: [hit.plugin.id for hit in result.hits] for each, result in zip(questions, results, strict=True)}


def read_run(file: Path) -> Run:
    run: Run = defaultdict(list)
    for row in sorted(ir_measures.read_trec_run(file.read_text("utf-8")), key=lambda row: -row.score):
        run[row.query_id].append(row.doc_id)
    return dict(run)


def judged_plugins(advisor: Advisor, questions: list[Question]) -> dict[str, Plugin]:
    names = {name for question in questions for name in question.grades}
    plugins = {
        name: found[0] for name in names if (found := sorted(advisor.find(name), key=lambda each: each.id != name))
    }
    check_listed(
        questions,
        [name for name, plugin in plugins.items() if name == plugin.id or name.lower() in plugin.former_names],
    )
    return plugins


class Scorecard:
    def __init__(self, run: Run, questions: Sequence[Question], measures: Sequence[str] = tuple(MEASURES)) -> None:
        self.run = run
        names = {MEASURES[name]: name for name in measures}
        scored = {query: {each: -float(rank) for rank, each in enumerate(ids)} for query, ids in run.items() if ids}
        metrics = ir_measures.iter_calc(
            list(names), {each.id: each.grades for each in questions if each.grades}, scored
        )
        self._values = {(metric.query_id, names[metric.measure]): metric.value for metric in metrics}

    def value(self, question: Question, measure: str = "nDCG@10") -> float:
        return float(self._values.get((question.id, measure), 0.0))

    def mean(self, questions: Sequence[Question], measure: str = "nDCG@10") -> float:
        return fmean(self.value(question, measure) for question in questions)

    def no_match_rate(self, questions: Sequence[Question]) -> float:
        return fmean(not self.run.get(question.id) for question in questions)

    def popular_success(self, questions: Sequence[Question], plugins: dict[str, Plugin]) -> float | None:
        """Where a right answer has many stars, how often one of those is in the top three."""
        popular = {
            each.id: {name for name, grade in each.grades.items() if grade > 1 and plugins[name].stars >= POPULAR_STARS}
            for each in questions
        }
        found = [not names.isdisjoint(self.run.get(query, [])[:3]) for query, names in popular.items() if names]
        return fmean(found) if found else None


def name_success(advisor: Advisor, sample: int, include_all: bool = False) -> tuple[float, float]:
    """How often a plugin of that name comes first, and in the top three once two adjacent letters are swapped."""

    def finds(text: str, plugin: Plugin, limit: int) -> bool:
        hits = advisor.search(text, limit, include_all=include_all).hits
        return any(hit.plugin.name == plugin.name for hit in hits)

    chance = random.Random(0)
    plugins = [hit.plugin for hit in advisor.search("", 10**9, include_all=include_all).hits]
    plugins = chance.sample(plugins, min(sample, len(plugins)))
    return (
        fmean(finds(plugin.name, plugin, 1) for plugin in plugins),
        fmean(finds(_swap_letters(plugin.name, chance), plugin, 3) for plugin in plugins),
    )


def _swap_letters(name: str, chance: random.Random) -> str:
    places = [at for at in range(len(name) - 1) if name[at : at + 2].isalpha() and name[at] != name[at + 1]]
    if not places:
        return name
    at = chance.choice(places)
    return name[:at] + name[at + 1] + name[at] + name[at + 2 :]
