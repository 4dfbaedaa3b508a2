"""The part of a description that tells its plugin from the others, in the reader's language."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise

from advisor.cards.width import shorten, width
from indexer.registry.plugin import Plugin
from lexicon.message import Language
from lexicon.text import is_chinese

Worth = Callable[[str], dict[str, float]]  # the needs of the request that a text meets, each with its weight

_DSH = r"(?>(?:DeepSeek[ -]Harness|DSH)(?: ?[(（](?:DeepSeek Harness|DSH)[)）])?(?: Web(?: ?G?UI)?)?)"
# Each could be said of any plugin in the registry.
_BOILERPLATE = re.compile(
    rf"(?ai)^(?:(?:this is )?an? |这是一[个款]|一[个款])?(?:适用于|用于|面向)? ?{_DSH} ?的? ?"
    r"(?:(?:web|client) )*(?:plugin|插件)(?: ?[:：，,—–-]+| that | which | to | for ) ?"
    rf"|^an? plugin for {_DSH}(?: that| which| to| ?[:,—–-]+) "
    # In "the first plugin for DSH, and", the noun must stay.
    rf"|(?: plugin(?! for (?:the )?{_DSH},))? for (?:the )?{_DSH}(?= ?[.,:;—–|(/·]| - | that | with |$)"
    rf"|^(?:(?:一[个款])?(?:适用于|用于|面向) ?{_DSH} ?的|{_DSH} ?的|(?-i:DeepSeek Harness) (?=[^ -~])(?!插件)) ?"
)
_SENTENCE_END = re.compile(r"[。！？] ?|[.!?] (?![a-z])| [|/·—–-] | ?(?:｜|\|\|) ?")
_CLAUSE_END = re.compile(r"[。！？；，：] ?|[.!?;,:] | [|·—–-] | ?(?:｜|——) ?")
_JOINTS = " |｜/·—–-,，;；:："
_WORDS_FOR_A_SENTENCE = 4
_MOST_CLAUSES = 16


@lru_cache(maxsize=64)  # an agent gets each hit as text and as data
def in_language(plugin: Plugin, language: Language) -> str:
    """Of a description that is in both languages, the reader's half."""
    text = plugin.description_in(language)
    if text.isascii():
        return text
    sentences = _split(text, _SENTENCE_END)
    places = [place for place, each in enumerate(sentences) if _is_in_chinese(each)]
    if not places:
        return text
    before, chinese, after = sentences[: places[0]], sentences[places[0] : places[-1] + 1], sentences[places[-1] + 1 :]
    english = max(before, after, key=lambda half: sum(map(_words, half)))
    wanted, other = map("".join, (chinese, english) if language == "zh" else (english, chinese))
    # A list of names, a link or a slogan is no description, and no language ends within brackets.
    is_bilingual = any(_words(each) >= _WORDS_FOR_A_SENTENCE for each in english)
    is_whole = sum(map(wanted.count, "(（")) == sum(map(wanted.count, ")）"))
    return wanted.strip(_JOINTS) if is_bilingual and is_whole and 3 * _words(wanted) >= _words(other) else text


def gist(plugin: Plugin, language: Language, columns: int, worth: Worth) -> str:
    """If it must be cut, it begins at the first clause from which the most of the request is in view."""
    whole = in_language(plugin, language)
    text = _BOILERPLATE.sub("", _without_name(whole, plugin.bare_name)).strip(_JOINTS) or whole
    if whole[:1].isupper() and re.match("[a-z]+ ", text):
        text = text[0].upper() + text[1:]
    if width(text) <= columns:
        return text
    clauses = _split(text, _CLAUSE_END)
    met = [worth(clause) for clause in clauses[:_MOST_CLAUSES]]

    def in_view(start: int) -> float:
        room, seen = columns, dict(met[start])
        for clause, needs in zip(clauses[start:], met[start:], strict=False):
            if (room := room - width(clause)) < 0:
                break
            seen |= needs
        return sum(sorted(seen.values()))

    start = max(range(len(met)), key=in_view)
    return shorten(("…" if start else "") + "".join(clauses[start:]), columns)


def _without_name(text: str, name: str) -> str:
    rest = text[len(name) :].lstrip()
    return rest.lstrip(_JOINTS) if text.lower().startswith(name.lower()) and rest.startswith((*":：—–", "- ")) else text


def _split(text: str, ending: re.Pattern[str]) -> list[str]:
    cuts = [0, *(match.end() for match in ending.finditer(text)), len(text)]
    return [text[start:end] for start, end in pairwise(cuts) if start < end]


def _is_in_chinese(text: str) -> bool:
    """Not an English sentence that quotes a Chinese name."""
    return 0 < sum(map(is_chinese, text)) >= _words(text) / 2


def _words(text: str) -> float:
    """A Chinese word has about two characters."""
    return sum(map(is_chinese, text)) / 2 + sum(word.isascii() and word[0].isalpha() for word in text.split())
