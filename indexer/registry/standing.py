"""The facts about a plugin that the gate judges. Thousands of plugins share each set of them."""

from typing import NamedTuple

from indexer.registry.plugin import Plugin, Security
from indexer.registry.targets import CORE_BUNDLES, CORE_PACKAGES


class Standing(NamedTuple):
    kind: str
    health: str
    is_core: bool  # part of DSH itself
    has_target: bool
    unchecked: bool
    level: int
    audit: str
    risk: str

    @property
    def security(self) -> Security:
        return Security(self.audit, self.risk)


def standing_of(plugin: Plugin) -> Standing:
    target = plugin.install_target or ""
    is_core = plugin.id in CORE_BUNDLES or (
        target.startswith("@") and str(plugin.identity).removeprefix("npm:") in CORE_PACKAGES
    )
    return Standing(
        plugin.kind, plugin.health, is_core, bool(target), plugin.unchecked, plugin.verification.level, *plugin.security
    )


def dsh_ranges_of(plugin: Plugin) -> tuple[str, ...]:
    """The plugin has a release for any DSH that is in one of these. None if it may fit every DSH."""
    ranges = tuple(sorted({release.dsh_range for release in plugin.releases})) if plugin.releases else ()
    return () if "" in ranges else ranges
