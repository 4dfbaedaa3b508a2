"""Which language to answer in."""

import locale
import os

from lexicon.message import Language
from lexicon.text import is_chinese


def language_of(text: str) -> Language:
    """The text's own, or the system's when there is no text."""
    if not text.strip():
        return system_language()
    return "zh" if any(map(is_chinese, text)) else "en"


def system_language() -> Language:
    names = (os.environ.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"
