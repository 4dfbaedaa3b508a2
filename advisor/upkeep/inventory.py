"""What a profile has, and how each plugin stands."""

from typing import Any, NamedTuple

from advisor.facade import Advisor
from advisor.host.profile import Profile
from advisor.results import shown_release
from advisor.upkeep.entries import Package, packages_in
from indexer.registry.compatibility import describe_ranges, dsh_requirements, satisfies, version_key
from indexer.registry.identity import identity_of_dependency
from indexer.registry.plugin import Plugin, Release
from lexicon.message import Language, Message
from lexicon.printable import one_line, without_secrets
from ranking.gate import Gate


class Installed(NamedTuple):
    package: str
    version: str  # empty if its files are missing
    source: str  # "npm", or the profile's own words for where it came from
    enabled: bool
    description: str  # its own
    plugin: Plugin | None  # its entry, which may be for the same code from another source
    is_listed: bool
    target: str  # what the registry lists for its own source, if anything
    distrust: tuple[Message, ...]  # the quality gate's objections
    unmet: tuple[str, ...]  # its DSH ranges that the version in question is outside
    newer: Release | None  # the newest known that may fit
    dsh_version: str

    @property
    def objections(self) -> tuple[Message, ...]:
        if not self.unmet:
            return self.distrust
        why = describe_ranges(self.unmet[:3], ", ")
        misfit = Message(
            f"it doesn't fit DSH {self.dsh_version} ({why.en})",
            f"不适用于 DSH {self.dsh_version}（{why.zh}）",
        )
        return (*self.distrust, misfit)

    def to_json(self) -> dict[str, Any]:
        plugin = self.plugin if self.is_listed else None
        return {
            "package": self.package,
            "version": self.version or None,
            "source": self.source,
            "id": plugin and plugin.id,
            "enabled": self.enabled,
            "verification": plugin and plugin.verification._asdict(),
            "security": plugin and {"status": plugin.security.status, "riskLevel": plugin.security.risk_level},
            "objections": [objection.en for objection in self.objections],
            "newer": self.newer and self.newer.version,
        }


class Inventory(NamedTuple):
    profile: Profile
    plugins: list[Installed]
    dsh_version: str
    notices: list[Message]
    feed_date: str

    def to_json(self, language: Language) -> dict[str, Any]:
        return {
            "profile": self.profile.name,
            "dsh_version": self.dsh_version or None,
            "plugins": [each.to_json() for each in self.plugins],
            "notices": [notice.say(language) for notice in self.notices],
            "feed_date": self.feed_date,
        }


def take_inventory(advisor: Advisor, profile_name: str | None, gate: Gate) -> Inventory:
    profile = Profile(profile_name)
    profile.check_exists()
    enabled = profile.bundles()
    plugins = [_judged(package, package.name in enabled, profile, gate) for package in packages_in(advisor, profile)]
    return Inventory(profile, plugins, gate.dsh_version, advisor.notices(), advisor.manifest().feed_date)


def _judged(package: Package, enabled: bool, profile: Profile, gate: Gate) -> Installed:
    name, spec, manifest, entries = package
    version = one_line(str(manifest.get("version") or ""), 64)
    trust = gate._replace(dsh_version="", misfits=())  # the release at hand is judged for fit, not the plugin
    # A catalogue gives no verdict. Its entry counts only under a gate that asks for none, as with a company's index.
    listed = [each for each in entries if each.security.is_dangerous or not (each.unchecked and trust.objections(each))]
    distrust = dict.fromkeys(each for entry in listed for each in trust.objections(entry))
    plugin = next((entry for entry in entries if entry.security.is_dangerous), None) or next(iter(entries), None)

    releases = [release for entry in entries for release in entry.releases if release.version == version]
    ranges = list(dsh_requirements(manifest).values()) or [each.dsh_range for each in releases[:1] if each.dsh_range]
    is_in_question = gate.dsh_version and not profile.allows_anyway(name, version, gate.dsh_version)
    unmet = dict.fromkeys(each for each in ranges if is_in_question and not satisfies(gate.dsh_version, each))

    own = [entry for entry in entries if identity_of_dependency(name, spec) in entry.identities]
    target = next((entry.install_target for entry in own if entry in listed), None) or ""
    offered = (shown_release(entry, gate) for entry in own if gate.compatible(entry) is not False)
    newer = next((release for release in offered if release and is_newer(release.version, version)), None)
    source = one_line(without_secrets(spec), 200) if ":" in spec or "/" in spec else "npm"
    description = one_line(str(manifest.get("description") or ""), 500)
    return Installed(
        name,
        version,
        source,
        enabled,
        description,
        plugin,
        bool(listed),
        target,
        tuple(distrust),
        tuple(unmet),
        newer,
        gate.dsh_version,
    )


def is_newer(version: str, than: str) -> bool:
    ours, theirs = version_key(version), version_key(than)
    return bool(ours and theirs and ours > theirs)
