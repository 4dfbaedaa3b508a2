"""What the builder and the reader of an index agree on."""

import math

FORMAT = 1  # raise it with any change to what an index holds; old ones then rebuild themselves
FIELDS = ("name", "topics", "description")
CONCEPT_MARK = "="

PHRASEBOOK_FILE = "phrasebook.trie"
WORDS_FILE = "words.trie"
NAMES_FILE = "names.trie"
TABLES_FILE = "tables.marshal"
SPELLINGS_FILE = "spellings.marshal"

_MAX_COUNT = 4
_STEPS_PER_DOUBLING = 6


def concept_term(name: str) -> str:
    return CONCEPT_MARK + name


def posting_codes(length: int) -> list[int]:
    """A posting's one byte, by term count, in a field of this length. Scoring is then a table look-up."""
    step = min(63, round(_STEPS_PER_DOUBLING * math.log2(max(length, 1))))
    return [step * _MAX_COUNT + count for count in range(_MAX_COUNT)]


def count_and_length(code: int) -> tuple[int, float]:
    step, count = divmod(code, _MAX_COUNT)
    return count + 1, 2 ** (step / _STEPS_PER_DOUBLING)
