"""Reading lexicon files: the curated ones, and the user's own in the same format."""

import csv
import io
import re
from pathlib import Path
from typing import NamedTuple

from lexicon.files import CONCEPT_FOLDER
from lexicon.message import AdvisorError
from lexicon.text import key_of

MAX_TERM_LENGTH = 80
_SEPARATOR = re.compile("[,，、;；|\n]|(?<=[一-鿿])[ /]+(?=[一-鿿])")
_COLUMNS = ("en", "zh", "en everyday", "zh everyday")
_HEADINGS = {"english": "en", "英文": "en", "英语": "en", "chinese": "zh", "中文": "zh"}


class Concept(NamedTuple):
    terms: tuple[str, ...]  # interchangeable; the first names the concept
    everyday: tuple[str, ...]  # what people type for it

    @property
    def name(self) -> str:
        return self.terms[0]


def curated_concepts() -> list[Concept]:
    files = sorted(CONCEPT_FOLDER.glob("*.tsv"))
    return [concept for file in files for concept in parse_concepts(file.read_text("utf-8"), file)]


def parse_concepts(text: str, file: Path) -> list[Concept]:
    """Under a row of headings, the columns may be in any order. Any beyond our four are notes."""
    rows = csv.reader(io.StringIO(text, newline=None), delimiter="\t", skipinitialspace=True, strict=True)
    concepts: list[Concept] = []
    places: list[int | None] = []
    only_titles, line = True, 1
    try:
        for cells in rows:
            filled = [cell for cell in map(str.strip, cells) if cell]
            if filled and not filled[0].startswith("#"):
                if headed := _places(cells):
                    places, concepts = headed, [] if only_titles else concepts
                elif concept := _concept(cells, places):
                    concepts.append(concept)
                only_titles = only_titles and len(filled) == 1
            line = rows.line_num + 1
    except csv.Error as error:
        raise AdvisorError(
            f"{file}, line {line}: a quotation mark is out of place. Remove it, and separate the columns with tabs."
        ) from error
    except ValueError as error:
        raise AdvisorError(f"{file}, line {line}: {error}") from error
    return concepts


def _places(cells: list[str]) -> list[int | None]:
    """Where each of our columns is, if this is a row of headings."""
    names = [_HEADINGS.get(name, name) for name in (cell.strip().lower().replace("_", " ") for cell in cells)]
    if "en" not in names or "zh" not in names:
        return []
    if not set(_COLUMNS).issubset(names) and (unknown := [name for name in names if name and name not in _COLUMNS]):
        raise ValueError(f"{unknown[0]!r} is not a known heading. Use en, zh, en_everyday and zh_everyday.")
    return [names.index(column) if column in names else None for column in _COLUMNS]


def _concept(cells: list[str], places: list[int | None]) -> Concept | None:
    if len(cells) == 1:
        raise ValueError("there is no tab. Separate the columns with tabs, or start a comment with #.")
    if places:
        cells = [cells[place] if place is not None and place < len(cells) else "" for place in places]
    columns = list(map(_terms, cells))
    everything = [term for column in columns for term in column]
    if not everything:
        return None
    if any(columns[4:]):
        raise ValueError("there are more than four columns. Separate the terms in a column with commas.")
    if max(map(len, everything)) > MAX_TERM_LENGTH:
        raise ValueError(f"a term is over the limit of {MAX_TERM_LENGTH} characters. Shorten it.")
    terms = tuple(term for column in columns[:2] for term in column)
    if not terms:
        raise ValueError("the first two columns are empty. Put an English or Chinese term there.")
    return Concept(terms, tuple(term for column in columns[2:] for term in column))


def _terms(cell: str) -> list[str]:
    """A dash that stands for an empty cell is no term: it would join every row that has one."""
    return [
        " ".join(term.split())
        for term in _SEPARATOR.split(cell.lower().partition(" #")[0])
        if any(map(str.isalnum, term))
    ]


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
