"""Keeping other people's text from acting on a terminal."""

import re

_ESCAPE_SEQUENCE = r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)"


def one_line(text: str, limit: int) -> str:
    """At most `limit` characters, without line breaks, escape codes, or invisible and broken characters."""
    text = text[: limit * 4]
    if not text.isprintable():
        text = "".join(filter(_is_shown, " ".join(re.sub(_ESCAPE_SEQUENCE, "", text).split())))
    text = " ".join(text.split())
    return text if len(text) <= limit else text[: limit - 1] + "…"


def _is_shown(character: str) -> bool:
    # Emoji newer than this Python's Unicode tables do not count as printable.
    return character.isprintable() or "\U0001f300" <= character <= "\U0001faff"
