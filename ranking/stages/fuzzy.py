import re
from dataclasses import dataclass, replace

from indexer.index import Index
from indexer.names import name_key
from indexer.query import read_query
from lexicon.text import fold, key_piece, stem
from ranking.options import check_range
from ranking.stage import Ranking

_ENGLISH_WORD = re.compile(r"(?<![A-Za-z0-9'])[A-Za-z][a-z]+(?![A-Za-z0-9'])|\b[A-Z]{6,}\b")
_MOST_CORRECTIONS = 20


@dataclass(frozen=True)
class Fuzzy:
    """Rewrites the query where a word is in neither the registry nor the lexicon, but close to one that is."""

    min_length: int = 4  # shorter words are left alone
    two_edits_from: int = 9  # words this long may be two edits away; others one

    def __post_init__(self) -> None:
        check_range(self, "min_length", "two_edits_from", low=2)

    def apply(self, ranking: Ranking) -> Ranking:
        index, query = ranking.index, ranking.query
        if query.named:
            return ranking
        texts = [fold(text) for text in (query.text, *query.keywords)]
        words = dict.fromkeys(word for text in texts for word in _ENGLISH_WORD.findall(text))
        unknown = [word for word in words if len(word) >= self.min_length and not _is_known(word, index)]
        if name := self._name_meant(texts[0], index, bool(unknown)):
            corrections, texts[0] = {query.text: name}, name
        else:
            guesses = {word: self._word_meant(word.lower(), index) for word in unknown[:_MOST_CORRECTIONS]}
            corrections = {word: guess for word, guess in guesses.items() if guess}
            if not corrections:
                return ranking
            texts = [_ENGLISH_WORD.sub(lambda word: corrections.get(word[0], word[0]), text) for text in texts]
        corrected = read_query(texts[0], tuple(texts[1:]), index)
        return replace(ranking, query=corrected._replace(corrections=tuple(corrections.items())))

    def _name_meant(self, text: str, index: Index, has_unknown_word: bool) -> str | None:
        """A name made of known words is taken for a slip only if two letters are swapped."""
        if " " in text or not text.isascii() or len(text) < self.min_length:
            return None
        typed, compound = name_key(text), not text.isalpha()
        if not (compound or has_unknown_word):
            return None
        names = [
            name
            for name, _ in _neighbours(typed, "names", 1, index)
            if sorted(name) == sorted(typed) or (compound and has_unknown_word)
        ]
        return max(names, key=lambda name: sorted(name) == sorted(typed), default=None)

    def _word_meant(self, word: str, index: Index) -> str | None:
        guesses = [
            (-edits, index.has_term(stem(guess)), sorted(guess) == sorted(word), -index.rarity(stem(guess)), guess)
            for guess, edits in _neighbours(word, "words", 1 + (len(word) >= self.two_edits_from), index)
            if _is_likely_slip(word, guess)
        ]
        return max(guesses)[-1] if guesses else None


def _is_known(word: str, index: Index) -> bool:
    piece = key_piece(word)
    return not piece or piece in index.phrasebook or index.has_term(stem(word))


def _neighbours(text: str, kind: str, edits: int, index: Index) -> list[tuple[str, int]]:
    from rapidfuzz import distance, process  # only a misspelt query pays for this import

    return [
        (spelling, found)
        for length in range(len(text) - edits, len(text) + edits + 1)
        for spelling, found, _ in process.extract(
            text, index.spellings(kind, length), scorer=distance.OSA.distance, score_cutoff=edits, limit=None
        )
    ]


def _is_likely_slip(word: str, guess: str) -> bool:
    """A changed first letter, or one changed letter of a short word, more often makes another real word."""
    if sorted(word) == sorted(guess):
        return True
    return word[0] == guess[0] and (len(word) > 5 or len(guess) > len(word))
