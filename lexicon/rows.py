"""Reading lexicon files: the curated ones, and the user's own in the same format."""

import csv
import io
import re
from pathlib import Path
from typing import NamedTuple

from lexicon.files import CONCEPT_FOLDER
from lexicon.message import AdvisorError
from lexicon.text import is_chinese, key_of

MAX_TERM_LENGTH = 80
_SEPARATOR = re.compile("[,，、;；|\n]|(?<=[一-鿿])[ /]+(?=[一-鿿])")
_STRAY_LETTERS = "[\u0180-\u07ff]+|(?<![A-Za-z])[\x80-\u017f]+(?![A-Za-z])"  # not the é of café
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
    has_chinese = any(map(is_chinese, text))
    try:
        for cells in rows:
            filled = [cell for cell in map(str.strip, cells) if cell]
            if filled and not filled[0].startswith("#"):
                if not has_chinese:
                    _check_not_misread(filled)
                if headed := _places(cells):
                    places, concepts = headed, [] if only_titles else concepts
                elif concept := _concept(cells, places):
                    concepts.append(concept)
                only_titles = only_titles and len(filled) == 1
            line = rows.line_num + 1
    except csv.Error as error:
        raise AdvisorError(
            f"{file}, line {line}: a quotation mark is out of place. Remove it, and separate the columns with tabs.",
            f"{file} 第 {line} 行：引号位置不对。请删去它，并用制表符分隔各列。",
        ) from error
    except AdvisorError as error:
        raise AdvisorError(f"{file}, line {line}: {error}", f"{file} 第 {line} 行：{error.message.zh}") from error
    return concepts


def _check_not_misread(cells: list[str]) -> None:
    """A few characters in GBK can be valid UTF-8 too, and then read as stray letters where the Chinese should be."""
    for cell in cells:
        if (stray := re.search(_STRAY_LETTERS, cell)) and "\ufffd" not in cell.encode().decode("gb2312", "replace"):
            raise AdvisorError(
                f"it has {stray[0]!r} and the file has no Chinese, as happens to a file saved as GBK. "
                "Save the file as UTF-8, with a Chinese term in it.",
                f"这里有 {stray[0]!r}，而文件中没有中文，通常是因为文件以 GBK 保存。"
                "请另存为 UTF-8，并至少包含一个中文词。",
            )


def _places(cells: list[str]) -> list[int | None]:
    """Where each of our columns is, if this is a row of headings."""
    names = [_HEADINGS.get(name, name) for name in (cell.strip().lower().replace("_", " ") for cell in cells)]
    if "en" not in names or "zh" not in names:
        return []
    if not set(_COLUMNS).issubset(names) and (unknown := [name for name in names if name and name not in _COLUMNS]):
        raise AdvisorError(
            f"{unknown[0]!r} is not a known heading. Use en, zh, en_everyday and zh_everyday.",
            f"{unknown[0]!r} 不是已知的列名。请使用 en、zh、en_everyday 和 zh_everyday。",
        )
    return [names.index(column) if column in names else None for column in _COLUMNS]


def _concept(cells: list[str], places: list[int | None]) -> Concept | None:
    if len(cells) == 1:
        raise AdvisorError(
            "there is no tab. Separate the columns with tabs, or start a comment with #.",
            "没有制表符。请用制表符分隔各列，注释以 # 开头。",
        )
    if places:
        cells = [cells[place] if place is not None and place < len(cells) else "" for place in places]
    columns = list(map(_terms, cells))
    everything = [term for column in columns for term in column]
    if not everything:
        return None
    if any(columns[4:]):
        raise AdvisorError(
            "there are more than four columns. Separate the terms in a column with commas.",
            "超过了四列。同一列中的词请用逗号分隔。",
        )
    if max(map(len, everything)) > MAX_TERM_LENGTH:
        raise AdvisorError(
            f"a term is over the limit of {MAX_TERM_LENGTH} characters. Shorten it.",
            f"有一个词超过 {MAX_TERM_LENGTH} 个字符的上限。请缩短它。",
        )
    terms = tuple(term for column in columns[:2] for term in column)
    if not terms:
        raise AdvisorError(
            "the first two columns are empty. Put an English or Chinese term there.",
            "前两列是空的。请填入英文或中文词。",
        )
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
