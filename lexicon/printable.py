"""Keeping other people's text from acting on a terminal, and the user's secrets off it."""

import re

# What follows a URL's "://". People leave / ? and # in a password unescaped, so a colon that starts no port number
# hides all up to the @.
CREDENTIALS = r"^(?:[^/?#:\[@]*:(?!\d+/).*|[^/?#]*)@"
_ESCAPE_SEQUENCE = r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)"


def one_line(text: str, limit: int) -> str:
    """At most `limit` characters, without line breaks, escape codes, or invisible and broken characters."""
    if len(text) <= limit and text.isprintable() and "  " not in text:
        return text.strip()
    text = text[: limit * 4]
    if not text.isprintable():
        text = "".join(filter(_is_shown, " ".join(re.sub(_ESCAPE_SEQUENCE, "", text).split())))
    text = " ".join(text.split())
    return text if len(text) <= limit else text[: limit - 1] + "…"


def _is_shown(character: str) -> bool:
    # Emoji newer than this Python's Unicode tables do not count as printable.
    return character.isprintable() or "\U0001f300" <= character <= "\U0001faff"


def without_secrets(text: str) -> str:
    """With the password, token or query of each URL in it masked."""
    return re.sub(r"(?<=://)[^\s\"'`，。（）]+", _masked, text) if "://" in text else text


def _masked(address: re.Match[str]) -> str:
    rest = address[0] if re.match("git@[^@]*$", address[0]) else re.sub(CREDENTIALS, "***@", address[0])
    return re.sub(r"\?.+", "?***", rest)
