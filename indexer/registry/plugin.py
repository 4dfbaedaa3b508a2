"""One registry entry, with every text already made safe to print."""

from typing import Any, NamedTuple

from indexer.registry.identity import Identity, identity_of
from indexer.registry.targets import install_command


class Verification(NamedTuple):
    level: int = 0
    label: str = ""


class Security(NamedTuple):
    status: str = "unknown"
    risk_level: str = "unknown"


class Plugin(NamedTuple):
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
    former_names: tuple[str, ...] = ()  # of entries for this repository before it was renamed
    aliases: tuple[Identity, ...] = ()  # other identities of the same code, as before or after a rename
    unchecked: bool = False  # from the starter list
    verification: Verification = Verification()
    security: Security = Security()

    def to_row(self) -> tuple[Any, ...]:
        """Plain tuples, which the index stores and loads faster than classes."""
        return (*self[:-2], tuple(self.verification), tuple(self.security))

    @classmethod
    def from_row(cls, row: tuple[Any, ...]) -> "Plugin":
        return cls._make((*row[:-2], Verification(*row[-2]), Security(*row[-1])))

    @property
    def identity(self) -> Identity | None:
        return identity_of(self.install_target) if self.install_target else None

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
