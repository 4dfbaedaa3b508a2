"""Keeping other people's text from acting on a terminal, and the user's secrets off it."""

import re

# What follows a URL's "://". People leave / ? and # in a password unescaped, so a colon that starts no port number
# hides all up to the @.
CREDENTIALS = r"^(?:[^/?#:\[@]*:(?!\d+/).*|[^/?#]*)@"
# A UUID, or a long run that keeps changing between digits, small letters and capitals, as no word does.
_RANDOM = r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}|[A-Za-z0-9]{16,}"
_CHANGE = r"[a-z](?=[A-Z](?![a-z]{3}))|[A-Za-z](?=\d)|\d(?=[A-Za-z])"
_FEWEST_CHANGES = 3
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
    return without_path_tokens(re.sub(r"\?.+", "?***", rest))


def without_path_tokens(address: str) -> str:
    """Of what follows "://". Some mirrors take their token as a folder; GitHub's folders are names and commits."""
    host, *folders = address.split("/")
    if re.fullmatch(r"(.*@|codeload\.)?github\.com", host):
        return address
    return "/".join([host, *("***" if any(map(_is_token, re.findall(_RANDOM, each))) else each for each in folders)])


def _is_token(text: str) -> bool:
    is_commit = re.fullmatch("[0-9a-f]{40}", text)
    return not is_commit and len(re.findall(_CHANGE, text)) >= _FEWEST_CHANGES
