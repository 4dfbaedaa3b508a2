"""Families of entries that carry one text: forks and re-uploads, and the original that they took it from."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from pyroaring import BitMap
lazy from rapidfuzz.fuzz import ratio

from indexer.registry.plugin import Plugin

_FILE = "copies.bin"
_BOILERPLATE = r"deepseek|harness|dsh|plugins?|插件|\W+"
_TELLING = 24  # bytes; strangers write a shorter text alike, so it makes a copy only under the same name
_ALIKE = 88  # percent, for a text that was touched up under the same name


class Copies:
    def __init__(self, folder: Path) -> None:
        numbers = array("I", (folder / _FILE).read_bytes())
        half = len(numbers) // 2
        self.members, self._originals = BitMap(numbers[:half]), numbers[half:]

    def among(self, documents: Iterable[int]) -> BitMap:
        return self.members & BitMap(documents)

    def original_of(self, document: int) -> int:
        """The most starred of its family, which may be itself."""
        return self._originals[self.members.rank(document) - 1] if document in self.members else document


def write_copies(plugins: Sequence[Plugin], folder: Path) -> None:
    originals: dict[int, int] = {}
    by_text: dict[str, int] = {}
    by_name = defaultdict[str, list[int]](list)
    for document in sorted(range(len(plugins)), key=lambda each: -plugins[each].stars):
        if text := plugins[document].description.lower():
            by_name[plugins[document].bare_name.lower()].append(document)
            first = by_text.setdefault(text.rstrip(".。"), document)
            if first != document and len(_gist(text).encode()) >= _TELLING:
                originals[document] = originals[first] = first
    for first, *others in (group for group in by_name.values() if len(group) > 1):
        for document in others:
            if document not in originals and _is_retouched(plugins[document], plugins[first]):
                originals[document] = originals.setdefault(first, first)
    members = sorted(originals)
    (folder / _FILE).write_bytes(array("I", [*members, *map(originals.__getitem__, members)]))


def _gist(text: str) -> str:
    return re.sub(_BOILERPLATE, "", text.lower())


def _is_retouched(copy: Plugin, original: Plugin) -> bool:
    ours, theirs = _gist(copy.description), _gist(original.description)
    if len(theirs.encode()) < _TELLING:
        return ours == theirs
    return theirs in ours or ratio(ours, theirs, score_cutoff=_ALIKE) > 0
