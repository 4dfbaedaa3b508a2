"""What the gate needs of every document, so that a change of its settings or of DSH needs no rebuild."""

import marshal
from array import array
from collections.abc import Callable, Hashable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from indexer.registry.plugin import Plugin
from indexer.registry.standing import Standing, dsh_ranges_of, standing_of

_FILE = "standings.marshal"
_BYTE_VALUES = 256


class _Column(NamedTuple):
    """Each distinct value once, so that it is judged once, and for each document its place among them."""

    values: list[Any]
    codes: bytes  # one byte each, or four if there are more values than a byte can number

    @classmethod
    def of(cls, values: Iterable[Hashable]) -> _Column:
        places: dict[Any, int] = {}
        codes = [places.setdefault(value, len(places)) for value in values]
        return cls(list(map(tuple, places)), array("B" if len(places) <= _BYTE_VALUES else "I", codes).tobytes())

    def where(self, holds: Callable[[Any], bool]) -> bytes:
        verdicts = bytes(map(holds, self.values))
        if len(verdicts) <= _BYTE_VALUES:
            return self.codes.translate(verdicts.ljust(_BYTE_VALUES))
        return bytes(map(verdicts.__getitem__, array("I", self.codes)))


class Standings:
    def __init__(self, folder: Path) -> None:
        self._standings, self._ranges = map(_Column._make, marshal.loads((folder / _FILE).read_bytes()))

    def where(self, is_trusted: Callable[[Standing], bool], fits: Callable[[tuple[str, ...]], bool]) -> bytes:
        """By document number, 1 where its standing and its DSH ranges both pass."""
        trusted = self._standings.where(lambda row: is_trusted(Standing._make(row)))
        fitting = self._ranges.where(fits)
        if 0 not in fitting:
            return trusted
        return (int.from_bytes(trusted) & int.from_bytes(fitting)).to_bytes(len(trusted))


def write_standings(plugins: Sequence[Plugin], folder: Path) -> None:
    columns = _Column.of(map(standing_of, plugins)), _Column.of(map(dsh_ranges_of, plugins))
    (folder / _FILE).write_bytes(marshal.dumps(list(map(tuple, columns))))
