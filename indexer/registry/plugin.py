"""One registry entry, with every text already made safe to print."""

from collections.abc import Callable
from typing import Any, NamedTuple, get_args

from indexer.registry.identity import Identity, identity_of_listed
from indexer.registry.targets import install_command
from lexicon.bilingual import half_in
from lexicon.message import Language
from lexicon.text import is_chinese


class Verification(NamedTuple):
    level: int = 0
    label: str = ""


class Security(NamedTuple):
    status: str = "unknown"
    risk_level: str = "unknown"

    @property
    def is_low_risk(self) -> bool:
        return self.status == "audited" and self.risk_level in ("low", "medium")

    @property
    def is_dangerous(self) -> bool:
        """A finding of high risk stands even while a new audit is pending."""
        return self.risk_level in ("high", "critical")


class Release(NamedTuple):
    version: str
    published: int = 0  # seconds since 1970, or 0 if unknown
    dsh_range: str = ""  # empty if it declares none
    commit: str = ""  # of a release from git


class Plugin(NamedTuple):
    """To add a field, declare it here and set it in a parser. Indexes with other fields rebuild themselves."""

    id: str
    name: str
    description: str = ""
    stars: int = 0
    topics: tuple[str, ...] = ()
    url: str = ""
    repository: str = ""  # "owner/repo", where the entry tells
    install_target: str | None = None  # always fits the grammar in targets.py
    kind: str = ""  # empty for a real plugin
    health: str = ""  # the feed's repoHealth.status
    verification: Verification = Verification()
    security: Security = Security()
    former_names: tuple[str, ...] = ()  # of entries for this repository before it was renamed
    aliases: tuple[Identity, ...] = ()  # other identities of the same code, as before or after a rename
    unchecked: bool = False  # from the starter list or a catalogue, so with no verdict
    package: str = ""  # the name in its package.json, where a catalogue tells
    releases: tuple[Release, ...] = ()  # from a catalogue, the preferred one first
    description_is_catalogued: bool = False  # the feed had none
    translation: str = ""  # from a catalogue: the description in the other language

    def to_row(self) -> tuple[Any, ...]:
        """Plain tuples, which the index stores and loads faster than classes."""
        row: list[Any] = list(self)
        for place, flatten, _ in _RECORD_FIELDS:
            row[place] = flatten(row[place])
        return tuple(row)

    @classmethod
    def from_row(cls, row: tuple[Any, ...]) -> Plugin:
        values = list(row)
        for place, _, revive in _RECORD_FIELDS:
            values[place] = revive(values[place])
        return cls._make(values)

    @property
    def identity(self) -> Identity | None:
        return identity_of_listed(self.install_target) if self.install_target else None

    @property
    def identities(self) -> tuple[Identity, ...]:
        """A target or an installed package is this plugin if its identity is among these."""
        return (identity, *self.aliases) if (identity := self.identity) else self.aliases

    @property
    def bare_name(self) -> str:
        """The name without its `@owner/`."""
        return self.name.rpartition("/")[2] or self.name

    @property
    def owner(self) -> str:
        return self.repository.partition("/")[0]

    @property
    def install_command(self) -> str | None:
        return install_command(self.install_target) if self.install_target else None

    @property
    def last_published(self) -> int:
        return max(release.published for release in self.releases) if self.releases else 0

    def description_in(self, language: Language) -> str:
        is_wanted = self.translation and any(map(is_chinese, self.translation)) == (language == "zh")
        return half_in(self.translation if is_wanted else self.description, language)


def _conversions(kind: Any) -> tuple[Callable[[Any], Any], Callable[[Any], Any]] | None:
    """To plain tuples and back, for a field that holds a record or a tuple of records."""
    if hasattr(kind, "_make"):
        return tuple, kind._make
    if hasattr(item := (*get_args(kind), kind)[0], "_make"):
        return lambda all_: all_ and tuple(map(tuple, all_)), lambda all_: all_ and tuple(map(item._make, all_))
    return None


_RECORD_FIELDS = [
    (place, *pair) for place, kind in enumerate(Plugin.__annotations__.values()) if (pair := _conversions(kind))
]
