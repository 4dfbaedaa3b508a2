"""The query sets and their judgments."""

import json
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

import click

from lexicon.message import AdvisorError
from lexicon.textfile import read_text

SETS = Path(__file__).with_name("sets")
EXISTING_FILE = click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path)

Grades = dict[str, int]  # by plugin id: 2 does the job, 1 partly, 0 not


class Question(NamedTuple):
    id: str
    query: str
    kind: str  # "none" if nothing should match
    lang: str
    keywords: list[str]
    grades: Grades


def read_questions(file: Path) -> list[Question]:
    questions: dict[str, Question] = {}
    for number, line in _lines(file):
        try:
            row = json.loads(line)
            keywords = row.get("keywords") or []
            keywords = [keywords] if isinstance(keywords, str) else [each.strip() for each in keywords]
            labels = str(row.get("kind", "need")), str(row.get("lang", "any"))
            question = Question(str(row["id"]), row["query"].strip(), *labels, keywords, {})
        except (ValueError, KeyError, AttributeError, TypeError) as error:
            raise AdvisorError(
                f'{file}, line {number}: write one JSON object with "id" and "query".',
                f'{file} 第 {number} 行：请写一个含 "id" 和 "query" 的 JSON 对象。',
            ) from error
        if questions.setdefault(question.id, question) is not question:
            raise AdvisorError(
                f"{file}, line {number}: the id {question.id} is taken. Give each query its own.",
                f"{file} 第 {number} 行：id {question.id} 重复。请为每条查询使用不同的 id。",
            )
    return list(questions.values())


def read_judged(file: Path, qrels: Path | None = None) -> list[Question]:
    """With the judgments in `qrels`, or in qrels.txt beside the queries."""
    qrels = qrels or file.with_name("qrels.txt")
    questions = {question.id: question for question in read_questions(file)}
    for number, line in _lines(qrels):
        try:
            query, _, plugin, grade = line.split()
            if query in questions:
                questions[query].grades[plugin] = int(grade)
        except ValueError as error:
            raise AdvisorError(
                f"{qrels}, line {number}: write `QUERY_ID 0 PLUGIN_ID GRADE`, with a whole number as the grade.",
                f"{qrels} 第 {number} 行：格式应为 `查询ID 0 插件ID 等级`，等级是整数。",
            ) from error
    unjudged = [each.id for each in questions.values() if each.kind != "none" and not each.grades]
    if unjudged or not any(each.grades for each in questions.values()):
        listed = _some(unjudged or [str(file)])
        raise AdvisorError(
            f'{qrels} has no judgments for {listed}. Add them, give --qrels, or mark a query "kind": "none".',
            f'{qrels} 中没有 {listed} 的标注。请补上、用 --qrels 指定文件，或把查询标为 "kind": "none"。',
        )
    return list(questions.values())


def check_listed(questions: list[Question], ids: Collection[str]) -> None:
    """A right answer that the feed lacks could never be found, and would lower every score in silence."""
    if absent := sorted(
        {plugin for each in questions for plugin, grade in each.grades.items() if grade > 0} - set(ids)
    ):
        raise AdvisorError(
            f"The feed lacks {len(absent):,} of the plugins judged right: {_some(absent)}. "
            "Use the feed that the judgments are for, and each plugin's `id`.",
            f"feed 中缺少 {len(absent)} 个被标为相关的插件：{_some(absent)}。请使用标注对应的 feed，以及插件的 `id`。",
        )


def _lines(file: Path) -> Iterator[tuple[int, str]]:
    numbered = enumerate(read_text(file).splitlines(), 1)
    return ((number, line) for number, line in numbered if line.strip() and not line.lstrip().startswith("#"))


def _some(names: list[str]) -> str:
    return ", ".join(names[:5]) + (", …" if len(names) > 5 else "")
