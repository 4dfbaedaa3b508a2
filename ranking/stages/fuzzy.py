import re
from dataclasses import dataclass

lazy from rapidfuzz import distance, process  # only a misspelt query pays for this import

from indexer.registry.names import name_key
from indexer.storage.index import Index
from lexicon.text import fold, key_piece, stem, words_and_breaks
from lexicon.vectors import term_vectors
from ranking.options import check_range
from ranking.query.reading import corrected
from ranking.stage import Ranking

_ENGLISH_WORD = re.compile(r"(?<![A-Za-z0-9'])[A-Za-z][a-z]+(?![A-Za-z0-9'])|\b[A-Z]{6,}\b")
_MOST_CORRECTIONS = 20
_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"


@dataclass(frozen=True)
class Fuzzy:
    """Rewrites the query where a word is new to the registry, the lexicon and the model, but close to a known one."""

    phase = "rewrite"

    min_length: int = 4  # shorter words are left alone
    two_edits_from: int = 10  # words this long may be two edits away; others one

    def __post_init__(self) -> None:
        check_range(self, "min_length", "two_edits_from", low=2)

    def apply(self, ranking: Ranking) -> Ranking:
        index, query = ranking.index, ranking.query
        if query.named:
            return ranking
        texts = [fold(text.replace("、", "|")) for text in (query.text, *query.keywords)]
        words = dict.fromkeys(word for text in texts for word in _ENGLISH_WORD.findall(text))
        unknown = [word for word in words if len(word) >= self.min_length and not _is_known(word, index)]
        if name := self._name_meant(texts[0], index):
            corrections, texts[0] = {query.text: name}, name
        else:
            guesses = {word: self._word_meant(word.lower(), index) for word in unknown[:_MOST_CORRECTIONS]}
            corrections = {word: guess for word, guess in guesses.items() if guess}
            if not corrections:
                return ranking
            texts = [_ENGLISH_WORD.sub(lambda word: corrections.get(word[0], word[0]), text) for text in texts]
        return ranking.changed(query=corrected(query, texts, corrections, index, ranking.weights))

    def _name_meant(self, text: str, index: Index) -> str | None:
        if " " in text or not text.isascii() or len(text) < self.min_length:
            return None
        typed, compound = name_key(text), not text.isalpha()
        odd = not all(_is_known(word, index) for word in words_and_breaks(text))
        # Known words could be meant as they stand, so they need a surer sign: a swap, or a gap in a long name.
        guesses = [
            (swapped, name)
            for name, _ in (_neighbours(typed, "names", 1, index) if compound or odd else ())
            if (swapped := sorted(name) == sorted(typed)) or (compound and (odd or len(name) > len(typed) >= 10))
        ]
        return max(guesses)[1] if guesses else None

    def _word_meant(self, word: str, index: Index) -> str | None:
        guesses = [
            (-edits, index.has_term(stem(guess)), sorted(guess) == sorted(word), -index.rarity(stem(guess)), guess)
            for guess, edits in _neighbours(word, "words", 1 + (len(word) >= self.two_edits_from), index)
            if _is_likely_slip(word, guess)
        ]
        return best if guesses and (best := max(guesses)[-1]) != word else None


def _is_known(word: str, index: Index) -> bool:
    piece = key_piece(word)
    return not piece or piece in index.phrasebook or index.has_term(stem(word)) or stem(word) in term_vectors().numbers


def _neighbours(text: str, kind: str, edits: int, index: Index) -> list[tuple[str, int]]:
    return [
        (spelling, found)
        for length in range(len(text) - edits, len(text) + edits + 1)
        for spelling, found, _ in process.extract(
            text, index.spellings(kind, length), scorer=distance.OSA.distance, score_cutoff=edits, limit=None
        )
    ]


def _is_likely_slip(word: str, guess: str) -> bool:
    """A short word is one edit from many real ones (bath, batch; carpet, caret), so only a typist's slips count."""
    if sorted(word) == sorted(guess):
        return True
    if word[0] != guess[0] or len(word) < 5:
        return False
    if len(word) > 7 or len(guess) > len(word):
        return True
    at = next(place for place, letter in enumerate(word) if letter != guess[place : place + 1])
    if len(guess) < len(word):  # a key struck twice, or with its neighbour
        return any(_are_neighbours(word[at], other) for other in word[at - 1] + word[at + 1 : at + 2])
    return len(word) > 5 and (_are_neighbours(word[at], guess[at]) or {word[at], guess[at]} <= set("aeiouy"))


def _are_neighbours(key: str, other: str) -> bool:
    return abs(_KEYBOARD.find(key) - _KEYBOARD.find(other)) <= 1
