"""Fitting text to a terminal, where a Chinese character takes two columns."""

import re
from unicodedata import combining, east_asian_width

# A line may break after a space or a CJK character, but not before closing punctuation.
_UNBREAKABLE = re.compile(r"(?:[!-~\xa1-\u052f]+|\S)[，。、；：！？）」』”]*\s*")


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if combining(each) else 2 if east_asian_width(each) in "WF" else 1 for each in text)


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
        used += width(character)
        if used > columns:
            return text[:place]
    return text
