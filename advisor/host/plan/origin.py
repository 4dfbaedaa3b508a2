"""Whose code a package is: the listed author's, and the same as one that the profile has."""

from advisor.host.commands import remove_command
from advisor.host.diagnosis import quoted
from advisor.host.plan.change import Pinned
from advisor.host.profile import Profile
from indexer.registry.identity import (
    declared_origin,
    github_place,
    identity_of,
    identity_of_dependency,
    repository_address,
)
from indexer.registry.plugin import Plugin
from lexicon.message import AdvisorError, Message


def foreign_repository(pinned: Pinned, entries: list[Plugin]) -> list[Message]:
    """An objection if anyone could have listed this npm name, and the package says that it is another's."""
    places = [github_place(identity)[0] for plugin in entries for identity in plugin.identities]
    places += [name for plugin in entries for name in (plugin.repository, *plugin.former_names)]
    owners = {place.partition("/")[0].removeprefix("@").lower() for place in places if "/" in place}
    address = repository_address(pinned.manifest)
    repository, _ = github_place(declared_origin(pinned.manifest) or "")
    # An author's repositories get renamed and merged, and the same path may be on another host.
    named = repository.split("/")[:1] if repository else address.lower().replace(":", "/").split("/")
    listed = next((plugin.repository for plugin in entries if plugin.repository), None)
    if pinned.commit or not (address and listed) or owners.intersection(named):
        return []
    actual = repository or quoted(address)
    return [
        Message(
            f"the registry lists {listed}, but the npm package {pinned.package} comes from {actual}",
            f"插件库收录的是 {listed}，但 npm 包 {pinned.package} 来自 {actual}",
        )
    ]


def check_replaces_only_itself(pinned: Pinned, entries: list[Plugin], profile: Profile) -> None:
    source = identity_of(pinned.spec)
    ours = {source, *(identity for plugin in entries for identity in plugin.identities)} - {None}
    for package, spec in profile.dependencies().items():
        theirs = identity_of_dependency(package, spec)
        their_origin = declared_origin(profile.manifest_of(package))
        # A fork keeps its parent's `repository`, so that speaks only for a package from npm. And the packages
        # of one repository may all name it alike, so two from npm are not the same for that.
        if pinned.commit:
            is_same = theirs in ours or (str(theirs).startswith("npm:") and their_origin in ours)
        else:
            is_same = theirs is not None and theirs in (*ours, declared_origin(pinned.manifest))
        remove, present = remove_command(package, profile), f"{package} ({quoted(spec)})"
        if package == pinned.package and not is_same:
            raise AdvisorError(
                f"{pinned.spec} has the package name of the installed {present}, which comes from elsewhere, and "
                f"would replace it. If you want that, first run `{remove}`.",
                f"{pinned.spec} 与已安装的 {present} 同名而来源不同，会替换它。如确需替换，请先运行 `{remove}`。",
            )
        if package != pinned.package and is_same and pinned.package not in profile.dependencies():
            raise AdvisorError(
                f"{pinned.label} is already installed, as {present}, and DSH would load both. Keep that one, "
                f"or first run `{remove}`.",
                f"{pinned.label} 已以 {present} 的名义安装，再装会被 DSH 重复加载。请保留现有的，或先运行 `{remove}`。",
            )
