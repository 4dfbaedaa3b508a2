"""Which installed plugins are in trouble, and what to use instead."""

from collections.abc import Callable
from typing import Any, NamedTuple

from advisor.facade import Advisor
from advisor.host.plan.verdict import refresh
from advisor.host.profile import Profile, installed_check, profile_names
from advisor.host.version import learn_dsh_version
from advisor.results import Hit
from advisor.upkeep.alternatives import closest_safe
from advisor.upkeep.inventory import Installed, Inventory, take_inventory
from indexer.registry.plugin import Plugin
from lexicon.command import program
from lexicon.message import AdvisorError, Language, Message

_NO_VERSION = Message(
    "Your DSH's version is unknown, so fit was not checked. Give --dsh-version, or set dsh_command in config.toml.",
    "DSH 版本未知，因此没有检查兼容性。请指定 --dsh-version，或在 config.toml 中设置 dsh_command。",
)


class Finding(NamedTuple):
    installed: Installed
    alternative: Hit | None


class Audit(NamedTuple):
    inventory: Inventory
    findings: list[Finding]

    @property
    def unlisted(self) -> list[str]:
        return [each.package for each in self.inventory.plugins if not each.is_listed]

    def to_json(self, language: Language, hit_to_json: Callable[[Hit], dict[str, Any]] = Hit.to_json) -> dict[str, Any]:
        findings = [installed.to_json() | {"alternative": hit and hit_to_json(hit)} for installed, hit in self.findings]
        return self.inventory.to_json(language) | {"findings": findings, "unlisted": self.unlisted}


def audit(advisor: Advisor, profile_name: str | None, dsh_version: str | None) -> Audit:
    """On fresh data and for the DSH that is there today, since it may run unattended for months."""
    advisor.gate(dsh_version)  # refuses a mistyped version before any waiting
    refresh(advisor)  # the inventory's notices tell of a failure
    if advisor.manifest().is_starter:
        raise AdvisorError(
            f"The registry could not be fetched, so nothing was audited. `{program()} status` has the cause.",
            f"无法获取插件库，因此未做审计。`{program()} status` 可查看原因。",
        )
    if not dsh_version:
        learn_dsh_version(advisor, advisor.settings.dsh_command)
    inventory = take_inventory(advisor, profile_name, advisor.gate(dsh_version))
    if inventory.plugins and not inventory.dsh_version:
        inventory.notices.append(_NO_VERSION)
    if profile_name is None:
        inventory.notices.extend(_others_notice(inventory.profile))
    is_installed = installed_check(profile_name)
    findings = []
    for each in (each for each in inventory.plugins if each.objections):
        try:
            findings.append(Finding(each, closest_safe(advisor, _as_plugin(each), is_installed, dsh_version)))
        except AdvisorError as error:  # a broken ranking stage must not hide the finding
            findings.append(Finding(each, None))
            if error.message not in inventory.notices:
                inventory.notices.append(error.message)
    return Audit(inventory, findings)


def _as_plugin(installed: Installed) -> Plugin:
    plugin = installed.plugin or Plugin(installed.package, installed.package)
    return plugin._replace(description=plugin.description or installed.description)


def _others_notice(audited: Profile) -> list[Message]:
    names = ", ".join(name for name in profile_names() if name != audited.name)
    notice = Message(
        f"Only the profile {audited.name} was audited. You also have: {names}.",
        f"只审计了 {audited.name} profile。你还有：{names}。",
    )
    return [notice] if names else []
