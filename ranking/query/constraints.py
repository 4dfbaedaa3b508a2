"""The conditions that a request sets on top of its need: local, free, no key, no account, a platform."""

import re
from itertools import takewhile

from indexer.registry.plugin import Plugin
from lexicon import constraints as cues
from lexicon.constraints import CONDITIONS, PLATFORMS
from lexicon.cues import Cues
from lexicon.negations import DISCLAIMER
from lexicon.text import fold
from ranking.query.words import Words

_CUES = Cues(cues.SPARING.union(*(condition.asked for condition in CONDITIONS.values())))
_REACH = 6  # tokens


def take_constraints(words: Words) -> list[str]:
    """Their names in CONDITIONS. One that starts a term of the lexicon, as in "local model", stays in `words` too."""
    tokens, found, end = words.tokens, list[str](), 0
    for place in _CUES.starts(tokens):
        if place >= end and (condition := _spared(words, place) or _asked(words, place)):
            name, end = condition
            found.append(name)
            if not any(words.index.phrasebook.meaning(each).concepts for each in words.starts_phrase(place, end)):
                while length := cues.BEFORE.before(tokens, place):
                    if words.is_chinese(place - 1) and _ends_word(words, place - length):
                        break
                    place -= length
                while (length := cues.AFTER.at(tokens, end)) and not words.starts_phrase(end, end + length):
                    end += length
                words.take(place, end)
    return list(dict.fromkeys(found))


def stance(plugin: Plugin, name: str) -> int:
    """1 if the plugin says that it meets the condition, -1 if it says what breaks it, else 0."""
    condition, text = CONDITIONS[name], fold(f"{plugin.bare_name}, {plugin.description}").lower()
    if re.search(condition.met, text, re.ASCII):
        return 1
    is_broken = re.search(condition.broken, text, re.ASCII)
    return -1 if is_broken and re.search(condition.broken, re.sub(DISCLAIMER, ",", text), re.ASCII) else 0


def _spared(words: Words, place: int) -> tuple[str, int] | None:
    """ "No API key", 不用登录."""
    tokens = words.tokens
    if not (length := cues.SPARING.at(tokens, place)) or tokens[place - 1 : place] == ["识"]:
        return None
    start = cues.BEFORE_SPARED.skip(tokens, place + length)
    for name, things in cues.SPARED.items():
        if length := things.at(tokens, start):
            is_guard = name == "anonymous" and cues.GUARDING.within(tokens)
            return None if is_guard else (name, start + length)
    ahead = takewhile(lambda at: not words.is_pause(at), range(start, start + _REACH))
    return next((("local", at + length) for at in ahead if (length := cues.LEAVING.at(tokens, at))), None)


def _asked(words: Words, place: int) -> tuple[str, int] | None:
    tokens = words.tokens
    for name, condition in CONDITIONS.items():
        if length := condition.asked.at(tokens, place):
            is_denied = cues.SPARING.at(tokens, place)
            if place in words.taken and (name in PLATFORMS or not is_denied):
                return None  # it was refused
            is_misread = cues.NOT_BEFORE.before(tokens, place) or _is_of_a_thing(words, name, place + length)
            return None if is_misread and not is_denied else (name, place + length)
    return None


def _is_of_a_thing(words: Words, name: str, place: int) -> bool:
    """As in "local images", but not "local image recognition"."""
    length = cues.NOT_AFTER[name].at(words.tokens, place) if name in cues.NOT_AFTER else 0
    return bool(length) and not words.starts_phrase(place, place + length)


def _ends_word(words: Words, place: int) -> bool:
    """As the 能 of 技能 does."""
    return words.is_chinese(place - 1) and words.typed(place - 1, place + 1) in words.index.phrasebook
