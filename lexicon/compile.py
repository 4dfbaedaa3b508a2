"""From the lexicon's files to a phrasebook."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from lexicon.files import FILLER_FILE, VAGUE_FILE
from lexicon.phrasebook import Phrasebook
from lexicon.rows import Concept, curated_concepts, with_additions
from lexicon.text import key_of


@lru_cache(maxsize=2)
def compile_lexicon(additions: tuple[Concept, ...] = ()) -> Phrasebook:
    return Phrasebook.of(_entries(with_additions(curated_concepts(), list(additions))))


def _entries(concepts: list[Concept]) -> Iterator[tuple[str, str]]:
    for concept in concepts:
        yield from ((key_of(term), f"={concept.name}") for term in concept.terms)
        yield from ((key_of(term), f"~{concept.name}") for term in concept.everyday)
    yield from ((key_of(word), "filler") for word in word_list(FILLER_FILE))
    yield from ((key_of(word), "vague") for word in word_list(VAGUE_FILE))


def word_list(file: Path) -> list[str]:
    lines = [line for line in file.read_text("utf-8").splitlines() if line and not line.startswith("#")]
    return [word.strip() for line in lines for word in line.split(",")]
