"""What a user should know about the data behind an answer."""

from indexer.cache.manifest import Manifest
from indexer.registry.plugin import Plugin
from lexicon.message import Message, joined

_UNITS = ((86400, "day", "天"), (3600, "hour", "小时"), (60, "minute", "分钟"), (1, "second", "秒"))


def describe_age(seconds: float) -> Message:
    size, english, chinese = next((unit for unit in _UNITS if seconds >= unit[0]), _UNITS[-1])
    count = int(seconds // size)
    return Message(f"{count} {english}{'' if count == 1 else 's'}", f"{count} {chinese}")


def starter_notice(failure: str) -> Message:
    return Message(
        "The registry could not be fetched, so these results come from a small built-in starter list and are "
        f"unchecked: no verification or security audit is known for them. {failure}".strip(),
        f"无法获取插件库，以下结果来自内置入门列表，未经检查：没有验证或安全审计信息。{failure}",
    )


def stale_notice(manifest: Manifest, failure: str) -> Message:
    age = describe_age(manifest.age_seconds)
    if failure:
        return Message(
            f"The data is {age.en} old, and the last refresh failed: {failure}",
            f"数据已有 {age.zh}未更新，上次刷新失败：{failure}",
        )
    return Message(
        f"The data is {age.en} old, and is being refreshed in the background.",
        f"数据已有 {age.zh}未更新，正在后台刷新。",
    )


def correction_notice(corrections: tuple[tuple[str, str], ...]) -> Message:
    return Message(
        "Read " + ", ".join(f'"{typed}" as "{meant}"' for typed, meant in corrections) + ".",
        "已将" + "，".join(f"“{typed}”理解为“{meant}”" for typed, meant in corrections) + "。",
    )


def withheld_notice(plugin: Plugin, objections: list[Message]) -> Message:
    reasons = joined(objections, "; ", "；")
    return Message(f"{plugin.name} is held back: {reasons.en}.", f"{plugin.name} 已被拦下：{reasons.zh}。")
