"""An install or a removal, worked out before anyone is asked."""

from typing import Any, Literal, NamedTuple

from advisor.host.commands import install_command, remove_command
from advisor.host.dsh import Dsh
from advisor.host.profile import Profile
from indexer.registry.plugin import Plugin
from lexicon.message import Message

Action = Literal["install", "remove"]


class Pinned(NamedTuple):
    """One exact version or commit."""

    spec: str  # what pnpm is given
    package: str
    manifest: dict[str, Any]  # its package.json
    commit: str = ""
    remarks: tuple[Message, ...] = ()

    @property
    def version(self) -> str:
        return str(self.manifest.get("version", ""))

    @property
    def label(self) -> str:
        return f"{self.package} ({self.spec})" if self.commit else self.spec


class Change(NamedTuple):
    target: str  # as the registry lists it; for a removal, the package
    profile: Profile
    dsh: Dsh
    pinned: Pinned | None = None  # none for a removal
    plugin: Plugin | None = None  # its entry, if it is listed
    replaces: str | None = None  # what the profile's package.json has for the package now
    enable: bool = False  # whether it is to be among the profile's bundles
    remarks: tuple[Message, ...] = ()  # what to know before answering
    forced: bool = False  # over the quality gate's objections
    configured: bool = False  # the user says that DSH has the key or settings that it asks for
    needless: Message | None = None  # why there is nothing to ask or do

    @property
    def action(self) -> Action:
        return "install" if self.pinned else "remove"

    @property
    def package(self) -> str:
        return self.pinned.package if self.pinned else self.target

    @property
    def command(self) -> str:
        """For a person to run in a terminal."""
        return (install_command if self.pinned else remove_command)(self.target, self.profile)
