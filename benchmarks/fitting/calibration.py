"""Fitting the two logistic models that say "no match", and "strong" or "weak"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from benchmarks.queries import Question
from indexer.storage.index import Index
from ranking.plan import Plan
from ranking.query.reading import read_query
from ranking.signs import SignReader
from ranking.stage import Ranking
from ranking.stages.coverage import JUDGED, Coverage
from ranking.weights import Signs

_SHOWN = 5
_REJECTED = 0.94  # of the requests that nothing should match, at the default threshold
_UNUSED = dict.fromkeys(("share_found", "brevity", "lead"), 0.0)  # these tell results apart, not requests
_SHRINKAGE = 0.05

_Seen = tuple[Question, list[tuple[Signs, int | None]]]  # the leading results, each with its grade


def calibrate(index: Index, admitted: bytes, plan: Plan, questions: Sequence[Question]) -> dict[str, Signs]:
    seen = list(_observe(index, admitted, plan, questions))
    graded = [(signs, grade) for each, results in seen if each.kind != "none" for signs, grade in results]
    # A request that has an answer should get results, even where the leaders are only near misses.
    leaders_of = [
        (each.kind != "none", [signs._replace(**_UNUSED) for signs, _ in results[:JUDGED]]) for each, results in seen
    ]
    answers = _logistic([(signs, is_possible) for is_possible, leaders in leaders_of for signs in leaders])
    impossible = [leaders for is_possible, leaders in leaders_of if not is_possible]
    best_odds = [max((float(np.dot(signs, answers)) for signs in leaders), default=-99) for leaders in impossible]
    shift = Coverage().threshold - float(np.quantile(best_odds, _REJECTED))
    return {
        "ANSWERS": answers._replace(always=round(answers.always + shift, 2)),
        "DOES_THE_JOB": _logistic([(signs, grade == 2) for signs, grade in graded if grade is not None]),
    }


def _observe(index: Index, admitted: bytes, plan: Plan, questions: Sequence[Question]) -> Iterator[_Seen]:
    pipeline = replace(plan, changes={**plan.changes, "coverage": {"enabled": False}}).pipeline
    for question in questions:
        for keywords in dict.fromkeys([(), tuple(question.keywords)]):
            query = read_query(question.query, keywords, index, plan.weights)
            ranking = pipeline.run(Ranking(index, query, _SHOWN, admitted, plan.weights))[-1]
            reader = SignReader(ranking)
            top = ranking.top(_SHOWN) if ranking.query.needs else []
            yield question, [(reader.signs(each), question.grades.get(index.plugin(each).id)) for each in top]


def _logistic(examples: list[tuple[Signs, bool]]) -> Signs:
    """By Newton's method."""
    signs, truths = (np.array(column, float) for column in zip(*examples, strict=True))
    weights = np.zeros(signs.shape[1])
    for _ in range(15):
        chances = 1 / (1 + np.exp(-signs @ weights))
        curvature = (signs.T * chances * (1 - chances)) @ signs + _SHRINKAGE * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, signs.T @ (chances - truths) + _SHRINKAGE * weights)
    return Signs(*weights.round(2).tolist())
