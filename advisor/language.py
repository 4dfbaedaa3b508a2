"""Which language to answer in."""

import locale
import os
from typing import Literal

from lexicon.message import AdvisorError, Language
from lexicon.text import is_chinese
lazy from advisor.paths import Paths
lazy from advisor.settings import Settings, language_in_environment

LanguageSetting = Literal["auto", "zh", "en"]


def language_of(text: str, setting: LanguageSetting = "auto") -> Language:
    """The one that is set, else the text's own, else the system's."""
    if setting != "auto":
        return setting
    if not text.strip():
        return system_language()
    return "zh" if any(map(is_chinese, text)) else "en"


def user_language(text: str = "", unless_set: Language | None = None) -> Language:
    """`Advisor.language` for a caller that has no Advisor, or is reporting that the settings are broken."""
    try:
        setting = Settings.load(Paths.find().config_file).language
    except AdvisorError:
        setting = language_in_environment()
    return unless_set if unless_set and setting == "auto" else language_of(text, setting)


def system_language() -> Language:
    names = (os.environ.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"
