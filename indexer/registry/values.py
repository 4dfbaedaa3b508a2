"""Reading one JSON value of any type as the type that a field needs. None of these fails."""

import math
import re
from typing import Any

from lexicon.printable import one_line

MAX_DESCRIPTION = 2000
MAX_NAME = 214  # npm's own limit
MAX_TOPICS = 20
MAX_LABEL = 60
MAX_STARS = 2**31 - 1

_URL = re.compile(r"https?://[\w.:-]+(?:/[\w./%~@+=&?#:-]*)?")


def text(value: object, limit: int) -> str:
    if type(value) is str:
        return one_line(value, limit)
    number = _number(value)
    return "" if number is None else f"{number:.15g}"


def flag(value: object) -> str:
    """A status word. One that can't be read is "unknown", which never passes for absent."""
    return (text(value, MAX_LABEL).lower() or "unknown") if value else ""


def table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def count(value: object, most: int = MAX_STARS) -> int:
    if type(value) is int and 0 <= value <= most:
        return value
    return max(0, min(int(_number(value) or 0), most))


def topics(value: object) -> tuple[str, ...]:
    listed = value.split(",") if isinstance(value, str) else value if isinstance(value, list) else []
    return tuple(filter(None, (text(topic, MAX_LABEL) for topic in listed[:MAX_TOPICS])))


def link(value: object) -> str:
    if type(value) is str and len(value) <= MAX_DESCRIPTION and value.isascii() and _URL.fullmatch(value):
        return value
    return url if _URL.fullmatch(url := text(value, MAX_DESCRIPTION)) else ""


def _number(value: object) -> float | None:
    if type(value) not in (int, float, str):
        return None
    try:
        number = float(str(value).replace(",", ""))
    except ValueError:
        return None
    return number if math.isfinite(number) else None
