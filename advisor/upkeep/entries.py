"""The registry's entries for an installed package. Every search asks, so it imports little."""

from typing import Any, NamedTuple

from advisor.facade import Advisor
from advisor.host.profile import Profile
from indexer.registry.identity import declared_origin, github_place, identity_of_dependency
from indexer.registry.plugin import Plugin
from indexer.registry.targets import CORE_PACKAGES, npm_package


class Package(NamedTuple):
    name: str
    spec: str  # as the profile's package.json has it
    manifest: dict[str, Any]  # its own package.json; empty if it is half installed
    entries: list[Plugin]  # those for the very source that it came from are first


def packages_in(advisor: Advisor, profile: Profile) -> list[Package]:
    packages = []
    with advisor.steady():
        for name, spec in sorted(profile.dependencies().items()):
            if name not in CORE_PACKAGES and npm_package(name) == name:
                manifest = profile.manifest_of(name)
                packages.append(Package(name, spec, manifest, _entries(advisor, name, spec, manifest)))
    return packages


def _entries(advisor: Advisor, name: str, spec: str, manifest: dict[str, Any]) -> list[Plugin]:
    if not (identity := identity_of_dependency(name, spec)):
        return []
    own = sorted(advisor.listed(identity), key=lambda plugin: plugin.unchecked)
    if own and not own[0].unchecked and not identity.startswith("npm:"):
        return own
    # A fork keeps its parent's `repository`, so that speaks only for a package from npm.
    place = declared_origin(manifest) if identity.startswith("npm:") else identity
    repository, _ = github_place(place or "")
    kin = [
        plugin
        for plugin in (advisor.find(f"https://github.com/{repository}") if repository else ())
        if plugin not in own and (place in plugin.identities or _may_hold(plugin, name))
    ]
    if own and not own[0].unchecked:  # as at an install, only a danger carries over
        return own + [plugin for plugin in kin if plugin.security.is_dangerous]
    return sorted(own + kin, key=lambda plugin: plugin.unchecked)


def _may_hold(plugin: Plugin, name: str) -> bool:
    """One repository may hold many plugins. An entry with no target doesn't say which, so only its danger counts."""
    if not plugin.install_target:
        return plugin.security.is_dangerous
    folder = github_place(plugin.identity or "")[1]
    names = (plugin.package, npm_package(plugin.install_target or ""))
    return name in names or folder.rpartition("/")[2] == name.rpartition("/")[2].lower()
