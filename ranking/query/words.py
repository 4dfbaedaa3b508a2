"""A request as a row of tokens, from which each kind of reading takes its own."""

import re

from indexer.storage.index import Index
from lexicon.text import fold, is_cjk, key_of

# An English word or a plugin's name, any other character, or the space that parts two Chinese words.
_TOKEN = re.compile(
    r"(?:https?://|github:|npm:|@)?[A-Za-z0-9](?:[A-Za-z0-9@/._'+#-]*[A-Za-z0-9#])?(?:\+\+)?|\S|(?<=[^ -~]) +(?=[^ -~])"
)
_SUFFIXES = ("-free", "-based", "-only", "-related", "-style", "-like", "-themed", "-specific")
PAUSES = frozenset(",.;:!?()_")


class Words:
    def __init__(self, text: str, index: Index) -> None:
        self.text = text = fold(text.replace("、", "|"))
        self.index = index
        self.spans = [span for found in _TOKEN.finditer(text) for span in self._pieces(*found.span())]
        self.tokens = [text[start:end].lower().strip() or "_" for start, end in self.spans]
        self.taken: set[int] = set()

    def typed(self, start: int, end: int) -> str:
        return self.text[self.spans[start][0] : self.spans[end - 1][1]] if start < end else ""

    def take(self, start: int, end: int) -> None:
        self.taken.update(range(start, end))

    def rest(self) -> str:
        """The text, with a comma for each stretch that was taken."""
        pieces, place = [], 0
        for number in sorted(self.taken):
            start, end = self.spans[number]
            pieces.append(self.text[place:start].strip(" ,"))
            place = end
        return ", ".join(filter(None, [*pieces, self.text[place:].strip(" ,")]))

    def is_pause(self, place: int) -> bool:
        return not 0 <= place < len(self.tokens) or self.tokens[place] in PAUSES

    def is_chinese(self, place: int) -> bool:
        return 0 <= place < len(self.tokens) and is_cjk(self.tokens[place])

    def clause_start(self, place: int) -> int:
        while not self.is_pause(place - 1):
            place -= 1
        return place

    def starts_phrase(self, start: int, beyond: int) -> list[str]:
        """The lexicon's phrases that begin here, and reach past the token before `beyond`."""
        key = key_of(self.typed(start, min(start + 10, len(self.tokens))))
        covered = len(key_of(self.typed(start, beyond)))
        return [phrase for phrase in self.index.phrasebook.phrases_at(key, 0) if len(phrase) > covered]

    def _pieces(self, start: int, end: int) -> list[tuple[int, int]]:
        """`non-Electron`, `Docker-free` and `Slack/Discord` are several tokens, unless a plugin is called so."""
        word = self.text[start:end].lower()
        if len(word) < 4 or word.isalnum() or word.startswith("http") or self.index.named(word):
            return [(start, end)]
        if "/" in word and not word.startswith(("@", "github:", "npm:")):
            return [found.span() for found in re.compile("[^/]+|/").finditer(self.text, start, end)]
        if word.startswith(("non-", "no-")):
            return [(start, start + word.index("-")), (start + word.index("-") + 1, end)]
        if word.endswith(_SUFFIXES):
            return [(start, start + word.rindex("-")), (start + word.rindex("-"), end)]
        return [(start, end)]
