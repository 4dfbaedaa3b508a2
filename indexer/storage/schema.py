"""What the builder and the reader of an index agree on."""

import math

FORMAT = 4  # raise it with any change to what an index holds; old ones then rebuild themselves
FIELDS = ("name", "topics", "description")

PHRASEBOOK_FILE = "phrasebook.marshal"
WORDS_FILE = "words.trie"
NAMES_FILE = "names.trie"
CONCEPTS_FILE = "concepts.bin"
TABLES_FILE = "tables.marshal"
SPELLINGS_FILE = "spellings.marshal"

# A posting holds its term's frequency as one byte, on a logarithmic scale. Scoring is then a table look-up.
_STEPS_PER_DOUBLING = 5
_CODE_OF_ONE = 20
HINTED_CODE = 32  # added where a concept is only hinted at
FREQUENCIES = [2 ** ((code - _CODE_OF_ONE) / _STEPS_PER_DOUBLING) for code in range(HINTED_CODE)] * 2


def frequency_code(frequency: float) -> int:
    return max(0, min(round(math.log2(frequency) * _STEPS_PER_DOUBLING) + _CODE_OF_ONE, HINTED_CODE - 1))
