"""The quality gate: which plugins may be shown and installed."""

from typing import NamedTuple

from indexer.registry.plugin import Plugin
from indexer.registry.trust import Trust, defects, is_low_risk
from lexicon.message import Message


class Gate(NamedTuple):
    min_verification_level: int = 5
    require_low_risk: bool = True

    def admits(self, trust: Trust) -> bool:
        return (
            trust.usable
            and trust.level >= self.min_verification_level
            and (trust.low_risk or not self.require_low_risk)
        )

    def objections(self, plugin: Plugin) -> list[Message]:
        """Why the plugin fails the gate; nothing if it passes."""
        reasons = defects(plugin)
        if plugin.unchecked:
            return [*reasons, Message("it is unchecked, from the starter list", "来自内置入门列表，未经检查")]
        level, needed = plugin.verification.level, self.min_verification_level
        if level < needed:
            reasons.append(
                Message(f"its verification level is {level}, below {needed}", f"验证等级为 {level}，低于 {needed}")
            )
        if self.require_low_risk and not is_low_risk(plugin):
            status, risk = plugin.security
            reasons.append(
                Message(f"its risk is {risk}", f"风险等级为 {risk}")
                if status == "audited"
                else Message(f"its security audit is {status}", f"安全审计状态为 {status}")
            )
        return reasons
