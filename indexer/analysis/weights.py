"""Every number that ranking uses at build time. A change needs a new FORMAT."""

from typing import NamedTuple


class Length(NamedTuple):
    """A word counts 1 in a text of the usual length. `power` sets how fast that falls, and `slack` softens it."""

    usual: int
    slack: int
    power: float


class TextWeights(NamedTuple):
    name: Length = Length(usual=2, slack=0, power=0.5)
    topics: Length = Length(usual=1, slack=3, power=0.5)
    description: Length = Length(usual=14, slack=3, power=0.6)
    longest_name: int = 4  # in words; a longer one is a list of search terms, and counts for much less
    stuffing_power: float = 2.0
    # A plugin is STUFFED if its name is longer than this or has two repeats, or if its text harps on one.
    longest_honest_name: int = 6
    harping_count: int = 4
    harping_share: float = 0.3

    # What a phrase counts for a concept that it only hints at.
    everyday_word: float = 0.45
    narrower_term: float = 0.3  # when it also names a concept of its own
    faintest_hint: float = 0.15  # fainter ones lengthen the posting lists and change no result that matters
    hint_commonness: float = 0.3  # where a concept is only hinted at, that does little to make it commoner

    # A description starts with what the plugin is for and goes on to extras, so later clauses count less.
    words_per_step: float = 6.0
    clauses_per_step: float = 2.0
    fading: float = 0.35
