"""The query sets."""

import json
from pathlib import Path
from typing import NamedTuple

import click

from lexicon.message import AdvisorError
from lexicon.textfile import read_text

SETS = Path(__file__).with_name("sets")
EXISTING_FILE = click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path)


class Question(NamedTuple):
    id: str
    query: str
    kind: str  # "none" if nothing should match
    lang: str
    keywords: list[str]


def read_questions(file: Path) -> list[Question]:
    questions = []
    for number, line in enumerate(read_text(file).splitlines(), 1):
        if line.strip():
            try:
                row = json.loads(line)
                optional = row.get("kind", "need"), row.get("lang", "any"), row.get("keywords", [])
                questions.append(Question(str(row["id"]), row["query"], *optional))
            except (ValueError, KeyError, AttributeError) as error:
                raise AdvisorError(f'{file}, line {number}: write one JSON object with "id" and "query".') from error
    return questions
