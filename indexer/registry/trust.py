"""The facts that the gate judges. The index keeps them per plugin, so the gate's settings need no rebuild."""

from typing import NamedTuple

from indexer.registry.plugin import Plugin
from indexer.registry.targets import CORE_BUNDLES, CORE_PACKAGES, npm_package
from lexicon.message import Message

_ALIVE = ("", "renamed", "merged", "topic-removed")


class Trust(NamedTuple):
    level: int
    low_risk: bool
    usable: bool


TRUSTS = [Trust(level, low, usable) for level in range(6) for low in (False, True) for usable in (False, True)]


def trust_of(plugin: Plugin) -> Trust:
    return Trust(plugin.verification.level, is_low_risk(plugin), not defects(plugin))


def is_low_risk(plugin: Plugin) -> bool:
    return plugin.security.status == "audited" and plugin.security.risk_level in ("low", "medium")


def defects(plugin: Plugin) -> list[Message]:
    """What makes an entry useless to install, whatever its audit says."""
    found = []
    if plugin.kind:
        found.append(Message(f"it is listed as {plugin.kind}, not a plugin", f"类型为 {plugin.kind}，不是插件"))
    if plugin.id in CORE_BUNDLES or npm_package(plugin.install_target or "") in CORE_PACKAGES:
        found.append(Message("it is part of DSH itself", "属于 DSH 自带组件"))
    if plugin.health not in _ALIVE:
        found.append(Message(f"its repository is {plugin.health}", f"仓库状态为 {plugin.health}"))
    if not plugin.install_target:
        found.append(Message("it has no valid install target", "没有有效的安装目标"))
    return found
