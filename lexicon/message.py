"""What every package says to users: a message in both languages, and the root of all errors."""

from collections import namedtuple
from typing import Literal

Language = Literal["en", "zh"]


class Message(namedtuple("Message", "en zh")):
    def say(self, language: Language) -> str:
        return str(self.zh if language == "zh" else self.en)


def joined(messages: list[Message], en: str, zh: str) -> Message:
    """With each language's own separator."""
    return Message(en.join(each.en for each in messages), zh.join(each.zh for each in messages))


class AdvisorError(Exception):
    """A failure that the user can act on: one line with the cause and the remedy."""

    def __init__(self, en: str, zh: str | None = None) -> None:
        super().__init__(en)
        self.message = Message(en, zh or en)
