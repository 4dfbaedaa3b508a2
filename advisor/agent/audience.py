"""The language of the person behind an agent, whose model may rewrite or translate what they said."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from advisor.agent.request import Request
from advisor.host.approvals import consent_folder
from advisor.host.profile import read_object
from advisor.language import language_of, user_language
from lexicon.message import Language

_WORDS_FOR_ENGLISH = 3
_CHINESE_LASTS_SECONDS = 600


class Audience:
    def __init__(self) -> None:
        self._stated: Language | None = None  # by the model, in this call or an earlier one
        self._guessed: Language | None = None  # from the queries
        self._chinese_at = -float("inf")

    def language(self, arguments: dict[str, Any], request: Request | None) -> Language:
        """The setting, else by the user's own messages, else as the model states, else by its queries."""
        if request:
            self._stated = request.language or self._stated
            self._note(request.query)
        return user_language(unless_set=_written_in(_messages_behind(arguments)) or self._stated or self._guessed)

    def _note(self, query: str) -> None:
        """Models retry a Chinese query in English far more often than users change language."""
        if query and language_of(query) == "zh":
            self._guessed, self._chinese_at = "zh", time.monotonic()
        elif query and time.monotonic() - self._chinese_at > _CHINESE_LASTS_SECONDS:
            self._guessed = "en"


def _messages_behind(arguments: dict[str, Any]) -> list[str]:
    """Our script in DSH leaves the user's latest in a file for as long as the call lasts."""
    with suppress(OSError):
        for file in sorted(consent_folder().glob("said-*"), reverse=True):  # named by the time, so newest first
            said = read_object(file)
            if said.get("arguments") == arguments:
                return list(map(str, said.get("messages", ())))
    return []


def _written_in(messages: Sequence[str]) -> Language | None:
    """By the latest that tells. Anyone may type "ok" or a plugin's name, or paste a log."""
    for text in reversed([text for text in messages if text.strip()]):
        if language_of(text) == "zh":
            return "zh"
        if "\n" not in text.strip() and sum(word.isalpha() for word in text.split()) >= _WORDS_FOR_ENGLISH:
            return "en"
    return None
