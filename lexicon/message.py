"""What every package says to users: a message in both languages, and the root of all errors."""

from collections import namedtuple
from collections.abc import Callable, Sequence
from typing import Literal

from lexicon.printable import without_secrets

Language = Literal["en", "zh"]


class Message(namedtuple("Message", "en zh")):
    def say(self, language: Language) -> str:
        return str(self.zh if language == "zh" else self.en)


Progress = Callable[[Message], None]  # shows how far a long job has come


def joined(messages: Sequence[Message], en: str, zh: str) -> Message:
    """With each language's own separator."""
    return Message(en.join(each.en for each in messages), zh.join(each.zh for each in messages))


class AdvisorError(Exception):
    """A failure that the user can act on: one line with the cause and the remedy."""

    def __init__(self, en: str, zh: str | None = None) -> None:
        self.message = Message(without_secrets(en), without_secrets(zh or en))
        super().__init__(self.message.en)
