"""The quality gate: which plugins may be shown and installed. `objections` is the rule, and `admitted` applies it."""

from collections.abc import Iterator
from typing import NamedTuple

from indexer.registry.identity import Identity
from indexer.registry.plugin import Plugin, Release
from indexer.registry.standing import Standing, dsh_ranges_of, standing_of
from indexer.storage.index import Index
from lexicon.message import Message
lazy from indexer.registry.compatibility import describe_ranges, satisfies

UNCHECKED = Message("it is unchecked, with no verification or audit", "未经检查，没有验证或审计信息")
_ALIVE = ("", "renamed", "merged", "topic-removed")
_KINDS = {
    "ecosystem-plugin": Message("it is a related project that DSH would not load", "属于周边项目，DSH 不会加载它"),
    "ecosystem-app": Message("it is a separate app, not a plugin", "属于独立应用，不是插件"),
}
_IN_CHINESE = {
    "high": "高",
    "critical": "严重",
    "unknown": "未知",
    "pending": "待审计",
    "failed": "失败",
    "skipped": "已跳过",
    "deleted": "已删除",
}


class Misfit(NamedTuple):
    """What an install found out from the package itself: it does not fit a version of DSH."""

    identity: Identity
    dsh_version: str
    version: str  # empty: no release did
    found_at: float

    def rules_out(self, release: Release) -> bool:
        return release.version == self.version if self.version else release.published <= self.found_at


class Gate(NamedTuple):
    min_verification_level: int = 5
    require_low_risk: bool = True
    dsh_version: str = ""  # empty: every release fits
    misfits: tuple[Misfit, ...] = ()  # for that version

    def objections(self, plugin: Plugin) -> list[Message]:
        """Why the plugin fails the gate; nothing if it passes."""
        reasons = list(self._distrust(standing_of(plugin)))
        if self.compatible(plugin) is False:
            reasons.append(self._unfit(plugin))
        return reasons

    def admitted(self, index: Index) -> bytes:
        """By document number, 1 for each plugin that meets no objection."""
        passed = index.standings.where(lambda standing: not any(self._distrust(standing)), self._is_in_any)
        doubted = {document for misfit in self.misfits for document in index.named(misfit.identity)}
        amended = bytearray(passed)
        for document in doubted:
            amended[document] = passed[document] and not self.objections(index.plugin(document))
        return bytes(amended)

    def release(self, plugin: Plugin) -> Release | None:
        """The preferred release among those that may fit. None also if no release is known."""
        if not plugin.releases:
            return None
        misfits = self._misfits_of(plugin)
        fitting = (each for each in plugin.releases if not each.dsh_range or self._is_in_any((each.dsh_range,)))
        return next((each for each in fitting if not any(misfit.rules_out(each) for misfit in misfits)), None)

    def compatible(self, plugin: Plugin) -> bool | None:
        """None if DSH's version is unknown, or the release declares no range."""
        if not (plugin.releases or self.misfits):
            return None
        if release := self.release(plugin):
            return True if release.dsh_range and self.dsh_version else None
        return False if plugin.releases or self._misfits_of(plugin) else None

    def _unfit(self, plugin: Plugin) -> Message:
        en, zh = f"no release of it fits DSH {self.dsh_version}", f"没有适用于 DSH {self.dsh_version} 的版本"
        if self._misfits_of(plugin):
            return Message(en, zh)
        why = describe_ranges(dsh_ranges_of(plugin)[-3:], " || ")
        return Message(f"{en} ({why.en})", f"{zh}（{why.zh}）")

    def _misfits_of(self, plugin: Plugin) -> list[Misfit]:
        identities = plugin.identities if self.misfits else ()
        return [misfit for misfit in self.misfits if misfit.identity in identities]

    def _is_in_any(self, ranges: tuple[str, ...]) -> bool:
        if not (self.dsh_version and ranges):
            return True
        return any(satisfies(self.dsh_version, each) for each in ranges)

    def _distrust(self, standing: Standing) -> Iterator[Message]:
        if kind := standing.kind:
            yield _KINDS.get(kind, Message(f"it is listed as {kind}, not a plugin", f"类型为 {kind}，不是插件"))
        if standing.is_core:
            yield Message("it is part of DSH itself", "属于 DSH 自带组件")
        if standing.health not in _ALIVE:
            yield _state("its repository is", "仓库状态为", standing.health)
        if not standing.has_target:
            yield Message("it has no valid install target", "没有有效的安装目标")
        level, needed, security = standing.level, self.min_verification_level, standing.security
        if standing.unchecked:
            if needed or self.require_low_risk:
                yield UNCHECKED
            if not security.is_dangerous:
                return
        elif level < needed:
            yield Message(f"its verification level is {level}, below {needed}", f"验证等级为 {level}，低于 {needed}")
        if self.require_low_risk and not security.is_low_risk:
            if security.status == "audited" or security.is_dangerous:
                yield _state("its risk is", "风险等级为", security.risk_level)
            else:
                yield _state("its security audit is", "安全审计状态为", security.status)


def _state(en: str, zh: str, word: str) -> Message:
    return Message(f"{en} {word}", zh + _IN_CHINESE.get(word, f" {word}"))
