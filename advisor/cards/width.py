"""Fitting text to a terminal, where a Chinese character takes two columns."""

import re
from functools import lru_cache
from unicodedata import combining, east_asian_width

# A line may break after a space or a CJK character, but not before closing punctuation.
_UNBREAKABLE = re.compile(r"(?:[!-~\xa1-\u052f]+|\S)[，。、；：！？）」』”]*\s*")


def width(text: str) -> int:
    return len(text) if text.isascii() else sum(map(_columns_of, text))


@lru_cache(maxsize=8192)
def _columns_of(character: str) -> int:
    return 0 if combining(character) else 2 if east_asian_width(character) in "WF" else 1


def shorten(text: str, columns: int) -> str:
    return text if width(text) <= columns else _head(text, columns - 1).rstrip() + "…"


def padded(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def wrap(text: str, columns: int) -> list[str]:
    lines = [""]
    for piece in _UNBREAKABLE.findall(text):
        if lines[-1] and width(lines[-1] + piece.rstrip()) > columns:
            lines.append("")
        while width(piece.rstrip()) > columns:
            head = _head(piece, columns)
            lines[-1:] = [head, ""]
            piece = piece[len(head) :]
        lines[-1] += piece
    return [line.rstrip() for line in lines]


def _head(text: str, columns: int) -> str:
    used = 0
    for place, character in enumerate(text):
        used += _columns_of(character)
        if used > columns:
            return text[:place]
    return text
