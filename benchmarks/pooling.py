"""Listing the results that nobody has judged, so that they can be graded blind."""

import json
import random
from collections.abc import Iterable, Sequence
from pathlib import Path

from advisor import Advisor
from benchmarks.queries import Question
from benchmarks.relevance import Run


def write_unjudged(file: Path, advisor: Advisor, questions: Sequence[Question], runs: Iterable[Run]) -> int:
    """Shuffled within a query, and with no sign of the system that found them. Returns how many there are."""
    runs, chance, rows = list(runs), random.Random(0), []
    for question in questions:
        names = sorted({name for run in runs for name in run.get(question.id, ())} - question.grades.keys())
        chance.shuffle(names)
        rows += [
            {
                "query_id": question.id,
                "query": question.query,
                "id": name,
                "name": each.name,
                "description": each.description,
            }
            for name in names
            for each in advisor.find(name)
            if each.id == name
        ]
    file.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), "utf-8")
    return len(rows)
