"""Many different queries in a process that is already running."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from statistics import median

from advisor import Advisor
from benchmarks.queries import SETS, Question, read_questions
from benchmarks.speed.sandbox import Sandbox
from benchmarks.speed.timing import Clock, Spread, time_calls

OURS = "Advisor.search"
WITH_KEYWORDS = "… with an agent's keywords"
_MOST_PASSES = 3
_WARM_UPS = 20
_WAYS: dict[str, Callable[[Advisor, Question], object]] = {
    OURS: lambda advisor, question: advisor.search(question.query),
    WITH_KEYWORDS: lambda advisor, question: advisor.search(question.query, None, question.keywords),
    "… with explain": lambda advisor, question: advisor.search(question.query, explain=True),
    "… with the gate lifted": lambda advisor, question: advisor.search(question.query, include_all=True),
}


def time_queries(
    sandbox: Sandbox, peers: Mapping[str, Callable[[str], object]], runs: int, clock: Clock
) -> dict[str, Spread]:
    """Each pass opens the index afresh and warms up on other queries, so that it meets its own for the first time.

    A query's time is its median over the passes.
    """
    questions = read_questions(SETS / "snapshot" / "queries.jsonl")
    others = ["screnshot", *(each.query for each in read_questions(SETS / "extra" / "queries.jsonl")[:_WARM_UPS])]
    passes = defaultdict(list)
    for _ in range(min(runs, _MOST_PASSES)):
        for label, way in _WAYS.items():
            with sandbox.advisor() as advisor:
                time_calls(advisor.search, others, clock)
                passes[label].append(time_calls(partial(way, advisor), questions, clock))
        for label, search in peers.items():
            time_calls(search, others, clock)
            passes[label].append(time_calls(search, (each.query for each in questions), clock))
    return {label: Spread.of(map(median, zip(*each, strict=True))) for label, each in passes.items()}
