"""What a user should know about the data behind an answer."""

from collections.abc import Sequence

from indexer.cache.manifest import Manifest
from indexer.registry.plugin import Plugin
from lexicon.command import program
from lexicon.message import Message, joined
from lexicon.printable import without_secrets
from ranking.query.model import Exclusion

_UNITS = ((86400, "day", "天"), (3600, "hour", "小时"), (60, "minute", "分钟"), (1, "second", "秒"))

NO_VERDICTS = Message(
    "This source has no verification or audit results, so none of its plugins passes the quality gate. "
    "If you trust it, set min_verification_level = 0 and require_low_risk = false in config.toml.",
    "此数据源没有验证或审计结果，因此其中的插件都无法通过质量门槛。"
    "如果你信任它，请在 config.toml 中设置 min_verification_level = 0 和 require_low_risk = false。",
)
NO_DATES = Message(
    "No release date is known for these plugins, so they are not sorted. Dates come from `catalogs` in config.toml.",
    "这些插件的发布日期未知，因此无法排序。发布日期来自 config.toml 中的 `catalogs`。",
)


def describe_age(seconds: float) -> Message:
    size, english, chinese = next((unit for unit in _UNITS if seconds >= unit[0]), _UNITS[-1])
    count = int(seconds // size)
    return Message(f"{count} {english}{'' if count == 1 else 's'}", f"{count} {chinese}")


def starter_notice(failure: Message | None) -> Message:
    en, zh = failure or ("", "")
    return Message(
        "The registry could not be fetched, so these results come from a small built-in starter list and are "
        f"unchecked: no verification or security audit is known for them. {en}".strip(),
        f"无法获取插件库，以下结果来自内置入门列表，未经检查：没有验证或安全审计信息。{zh}",
    )


def stale_notice(manifest: Manifest, failure: Message | None) -> Message:
    age = describe_age(manifest.age_seconds)
    if failure:
        return Message(
            f"The data is {age.en} old, and the last refresh failed: {failure.en}",
            f"数据已有 {age.zh}未更新，上次刷新失败：{failure.zh}",
        )
    return Message(
        f"The data is {age.en} old, and is being refreshed in the background.",
        f"数据已有 {age.zh}未更新，正在后台刷新。",
    )


def catalogue_notices(manifest: Manifest) -> list[Message]:
    return [
        Message(
            f"A catalogue could not be refreshed, so versions may be out of date: {failure.en}",
            f"有一个插件目录刷新失败，版本信息可能已过时：{failure.zh}",
        )
        if record.digest
        else Message(
            f"A catalogue could not be read, so some versions are unknown: {failure.en}",
            f"有一个插件目录无法读取，部分版本信息未知：{failure.zh}",
        )
        for record in manifest.catalogues
        if (failure := record.failure)
    ]


def correction_notice(corrections: tuple[tuple[str, str], ...]) -> Message:
    return Message(
        "Read " + ", ".join(f'"{typed}" as "{meant}"' for typed, meant in corrections) + ".",
        "已将" + "，".join(f"“{typed}”理解为“{meant}”" for typed, meant in corrections) + "。",
    )


def exclusion_notice(exclusions: tuple[Exclusion, ...]) -> Message:
    left_out = [
        Message(f'plugins that use or need "{words}"', f"用到或需要“{words}”的插件")
        if terms
        else Message(f"{words} and its copies", f"{words} 及其副本")
        for words, _, terms in exclusions
    ]
    listed = joined(left_out, "; ", "；")
    return Message(f"Left out: {listed.en}.", f"已排除：{listed.zh}。")


def withheld_notice(plugin: Plugin, objections: Sequence[Message]) -> Message:
    reasons = joined(objections, "; ", "；")
    # With its owner, since a namesake may be among the results.
    name = f"@{plugin.repository}" if plugin.repository else plugin.name
    return Message(f"{name} is held back: {reasons.en}.", f"{name} 已被拦下：{reasons.zh}。")


def naming_notices(meant: dict[str, list[Plugin]]) -> list[Message]:
    """For each name that means no plugin, or several."""
    notices = []
    for name, plugins in meant.items():
        if not plugins:
            command = f"`{program()} search`"
            en, zh = f"No plugin is named {name}. Try {command}.", f"没有名为 {name} 的插件，请试试 {command}。"
            notices.append(Message(en, zh))
        elif len(plugins) > 1:
            en, zh = f"{len(plugins)} plugins have the name {name}.", f"有 {len(plugins)} 个插件名为 {name}。"
            if len(meant) > 1:
                en, zh = f"{en} The most starred is compared.", f"{zh}这里比较的是星标最多的一个。"
            notices.append(Message(en, zh))
    return notices


def unexpected(error: Exception) -> Message:
    cause, command = without_secrets(repr(error)), f"`{program()} rebuild-index --force`"
    return Message(
        f"Unexpected failure ({cause}). Try {command}, and please report it.",
        f"发生意外错误（{cause}）。请试试 {command}，并向我们反馈。",
    )
