"""What every kind of card says, whatever its markup."""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from advisor.notices import withheld_notice
from advisor.results import Hit, SearchResult
from advisor.version import __version__
from indexer.registry.plugin import Plugin, Release
from lexicon.message import Message, joined

HELD_BACK = Message("Held back by the quality gate", "被质量门槛拦下")
ALTERNATIVES = Message("Alternatives", "其他选择")
INSTALLED = Message("installed", "已安装")
NO_DESCRIPTION = Message("No description.", "暂无简介。")
NO_MATCH = Message(
    "No match. Try fewer words, the name of the feature or product, or the other language.",
    "没有找到匹配的插件。可以试试更少的词、功能或产品的名称，或者改用英文。",
)
MISFIT = Message("doesn't fit your DSH", "不适用于你的 DSH")
_BEST_MATCH = Message("Best match", "最佳匹配")
_CLOSEST = Message("No good match. The closest thing", "没有很合适的插件，最接近的是")
_ORDERS = {"stars": Message("Most starred", "星标最多"), "newest": Message("Newest", "最新发布")}
_CREDIT = "Powered by dsh.so"
_MOST_HELD_BACK = 3
_AGES = ((365, "year", "年"), (30, "month", "个月"), (1, "day", "天"))


class Badge(NamedTuple):
    text: Message
    colour: str


_UNCHECKED = Badge(Message("unchecked", "未经检查"), "yellow")
_LEVELS = {
    1: Message("L1 found", "L1 已收录"),
    2: Message("L2 structured", "L2 结构完整"),
    3: Message("L3 install spec", "L3 有安装说明"),
    4: Message("L4 install tested", "L4 安装已测"),
    5: Message("L5 run tested", "L5 运行已测"),
}
_RISKS = {
    "low": Badge(Message("low risk", "低风险"), "green"),
    "medium": Badge(Message("medium risk", "中风险"), "yellow"),
    "high": Badge(Message("HIGH RISK", "高风险"), "red"),
    "critical": Badge(Message("CRITICAL RISK", "严重风险"), "red"),
}
_AUDITS = {
    "audited": Badge(Message("risk unknown", "风险未知"), "yellow"),
    "pending": Badge(Message("audit pending", "待审计"), "yellow"),
    "failed": Badge(Message("audit failed", "审计失败"), "red"),
}


def badges(plugin: Plugin) -> list[Badge]:
    """Verification, then security. The words are ours: a label from the feed could claim anything."""
    if not plugin.unchecked:
        return [_verification_badge(plugin), _security_badge(plugin)]
    return [_UNCHECKED, _security_badge(plugin)] if plugin.security.is_dangerous else [_UNCHECKED]


def release(known: Release) -> Message:
    """Its version, and its age where that is known."""
    version = f"v{known.version.removeprefix('v')}"
    if not known.published:
        return Message(version, version)
    days = (time.time() - known.published) // 86400
    for size, english, chinese in _AGES:
        if days >= size * (1 if size == 1 else 2):
            count = int(days // size)
            return Message(f"{version}, {count} {english}{'s' * (count > 1)} ago", f"{version}，{count} {chinese}前")
    return Message(f"{version}, today", f"{version}，今天")


def heading(result: SearchResult) -> Message:
    """Of the first hit."""
    if result.hits[0].confidence == "weak" and not result.query.is_empty:
        return _CLOSEST
    return _ORDERS.get(result.order or ("stars" if result.query.is_empty else ""), _BEST_MATCH)


def lacking(hit: Hit) -> Message | None:
    if hit.confidence != "weak" or not hit.lacks:
        return None
    return Message(
        "Its description does not cover " + ", ".join(f'"{words}"' for words in hit.lacks) + ".",
        "它的简介没有涉及" + "、".join(f"“{words}”" for words in hit.lacks) + "。",
    )


def held_back(result: SearchResult, name: Callable[[Plugin], str]) -> list[Message]:
    """A line for each plugin that would have been shown, but for those in a notice and a catalogue's twins of hits."""
    shown = {full_name(hit.plugin).lower() for hit in result.hits}
    hits = [
        hit
        for hit in result.withheld
        if withheld_notice(hit.plugin, hit.objections) not in result.notices
        and not (hit.plugin.unchecked and full_name(hit.plugin).lower() in shown)
    ]
    lines = [because(name(hit.plugin), hit.objections) for hit in hits[:_MOST_HELD_BACK]]
    more = len(hits) - len(lines)
    return [*lines, Message(f"and {more} more", f"另有 {more} 个")] if more else lines


def because(subject: str, reasons: Sequence[Message]) -> Message:
    en, zh = joined(reasons, "; ", "；")
    return Message(f"{subject}: {en}", f"{subject}：{zh}")


def fails_gate(reasons: Sequence[Message]) -> Message:
    en, zh = joined(reasons, "; ", "；")
    return Message(f"Fails the quality gate: {en}.", f"未通过质量门槛：{zh}。")


def full_name(plugin: Plugin) -> str:
    """For a plugin that is only mentioned."""
    return f"@{plugin.owner}/{plugin.bare_name}" if plugin.owner else plugin.name


def attribution(feed_date: str) -> Message:
    date = (
        Message(f"data of {feed_date}", f"数据日期 {feed_date}") if feed_date else Message("undated data", "数据无日期")
    )
    return Message(*(f"{_CREDIT} · {text} · plugin-advisor {__version__}" for text in date))


def _verification_badge(plugin: Plugin) -> Badge:
    level = plugin.verification.level
    if plugin.kind:  # these carry level 5 without having been run
        return Badge(Message("not a plugin", "非插件"), "yellow")
    return Badge(_LEVELS.get(level, Message("unverified", "未验证")), "green" if level == 5 else "yellow")


def _security_badge(plugin: Plugin) -> Badge:
    status, risk = plugin.security
    if risk in ("high", "critical") or (status == "audited" and risk in _RISKS):
        return _RISKS[risk]
    return _AUDITS.get(status, Badge(Message("not audited", "未审计"), "yellow"))
