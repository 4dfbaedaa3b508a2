"""Reading lexicon files: the curated ones, and the user's own in the same format."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lexicon.files import CONCEPT_FOLDER
from lexicon.message import AdvisorError
from lexicon.text import key_of

MAX_TERM_LENGTH = 80
_SEPARATOR = re.compile("[,，、;；\n]")
_HEADINGS = {"en", "english", "zh", "chinese", "en_everyday", "zh_everyday", "英文", "英语", "中文"}


class Concept(NamedTuple):
    terms: tuple[str, ...]  # interchangeable; the first names the concept
    everyday: tuple[str, ...]  # what people type for it

    @property
    def name(self) -> str:
        return self.terms[0]


def curated_concepts() -> list[Concept]:
    files = sorted(CONCEPT_FOLDER.glob("*.tsv"))
    return [concept for file in files for concept in parse_concepts(file.read_text("utf-8"), file)]


def parse_concepts(text: str, file: Path) -> Iterator[Concept]:
    rows = csv.reader(io.StringIO(text, newline=None), delimiter="\t", skipinitialspace=True, strict=True)
    try:
        for cells in rows:
            if concept := _concept(cells):
                yield concept
    except csv.Error as error:
        raise AdvisorError(f"{file}, line {rows.line_num}: a quotation mark is out of place. Remove it.") from error
    except ValueError as error:
        raise AdvisorError(f"{file}, line {rows.line_num}: {error}") from error


def _concept(cells: list[str]) -> Concept | None:
    columns = [[term for raw in _SEPARATOR.split(cell.lower()) if (term := " ".join(raw.split()))] for cell in cells]
    everything = [term for column in columns for term in column]
    if not everything or everything[0].startswith("#") or _HEADINGS.issuperset(everything):
        return None
    if len(columns) == 1:
        raise ValueError("there is no tab. Separate the columns with tabs, or start a comment with #.")
    if any(columns[4:]):
        raise ValueError("there are more than four columns. Separate the terms in a column with commas.")
    if max(map(len, everything)) > MAX_TERM_LENGTH:
        raise ValueError(f"a term is over the limit of {MAX_TERM_LENGTH} characters. Shorten it.")
    terms = tuple(term for column in columns[:2] for term in column)
    if not terms:
        raise ValueError("the first two columns are empty. Put an English or Chinese term there.")
    return Concept(terms, tuple(term for column in columns[2:] for term in column))


def with_additions(concepts: list[Concept], additions: tuple[Concept, ...]) -> list[Concept]:
    """An added row extends the concept that it shares a term with, or else starts a new one."""
    if not additions:
        return concepts
    merged = list(concepts)
    places = {key_of(term): place for place, concept in enumerate(merged) for term in concept.terms}
    for addition in additions:
        keys = [key_of(term) for term in addition.terms]
        name = next((merged[places[key]].name for key in keys if key in places), addition.name)
        places.update({key: len(merged) for key in keys if key not in places})
        merged.append(addition._replace(terms=(name, *addition.terms)))
    return merged
