"""What the builder and the reader of an index agree on."""

import math

# Raise it with any change to what an index holds; old ones then rebuild themselves. test_format.py gives the line.
FORMAT, SAMPLE_DIGEST = 15, "de54fe301a01a69a"
FIELD = "text"
# Beside all the documents of a term, the index lists those where its frequency reaches each of these.
TIER_FLOORS = (0.42, 1.15)
FAMOUS_STARS = 30

PHRASEBOOK_FILE = "phrasebook.marshal"
WORDS_FILE = "words.trie"
NAMES_FILE = "names.trie"
TABLES_FILE = "tables.marshal"
SPELLINGS_FILE = "spellings.marshal"


def rarity(count: float, total: int) -> float:
    """BM25's inverse document frequency."""
    return math.log(1 + (total - count + 0.5) / (count + 0.5))
