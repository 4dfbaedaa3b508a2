"""The part of a description that tells its plugin from the others, in the reader's language."""

import re
from collections.abc import Callable

from advisor.cards.width import shorten, width
from indexer.registry.plugin import Plugin
from lexicon.bilingual import JOINTS, split_after
from lexicon.message import Language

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
_CLAUSE_END = re.compile(r"[。！？；，：] ?|[.!?;,:] | [|·—–-] | ?(?:｜|——) ?")
_MOST_CLAUSES = 16


def gist(plugin: Plugin, language: Language, columns: int, worth: Worth) -> str:
    """If it must be cut, it begins at the first clause from which the most of the request is in view."""
    whole = plugin.description_in(language)
    text = _BOILERPLATE.sub("", _without_name(whole, plugin.bare_name)).strip(JOINTS) or whole
    if whole[:1].isupper() and re.match("[a-z]+ ", text):
        text = text[0].upper() + text[1:]
    if width(text) <= columns:
        return text
    clauses = split_after(text, _CLAUSE_END)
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
    return rest.lstrip(JOINTS) if text.lower().startswith(name.lower()) and rest.startswith((*":：—–", "- ")) else text
