"""What `list` and `audit` show, in a terminal and in an agent."""

from collections.abc import Iterator

from click import style

from advisor.cards import wording
from advisor.cards.markdown import MarkdownCard, quoted
from advisor.cards.terminal import INDENT, TerminalCard
from advisor.cards.width import padded, width
from advisor.upkeep.inventory import Installed, Inventory
from lexicon.command import program
from lexicon.message import Message, joined
lazy from advisor.upkeep.audit import Audit, Finding

_HEADINGS = (
    Message("Package", "包名"),
    Message("Version", "版本"),
    Message("Newer", "新版本"),
    Message("State", "状态"),
    Message("Verdict", "评级"),
    Message("Source", "来源"),
)
_ON, _OFF = Message("on", "已启用"), Message("off", "已停用")
_UNLISTED = Message("unlisted", "未收录")
_INSTEAD = Message("Closest safe plugin: ", "最接近的安全插件：")
_NO_ALTERNATIVE = Message("No safe alternative was found.", "没有找到安全的替代插件。")


def list_lines(card: TerminalCard, inventory: Inventory) -> Iterator[str]:
    say = card.viewer.say
    yield from card.wrapped(say(count_of(inventory)))
    if not inventory.plugins:
        return
    rows = [list(map(say, _HEADINGS))]
    for each in inventory.plugins:
        newer = each.newer.version if each.newer else "-"
        rows.append([each.package, each.version or "-", newer, say(_state(each)), say(_verdict(each)), each.source])
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    heading, *lines = ("  ".join(map(padded, row, widths, strict=True)).rstrip() for row in rows)
    yield from ("", style(heading, bold=True), *lines)
    if troubled := [each for each in inventory.plugins if each.objections]:
        yield ""
        for each in troubled:
            yield from _red(card.wrapped(say(wording.because(each.package, each.objections))))
        command = f"`{program()} audit{inventory.profile.option}`"
        yield say(Message(f"{command} says what to do.", f"{command} 会给出处理建议。"))


def audit_lines(card: TerminalCard, audit: Audit) -> Iterator[str]:
    say = card.viewer.say
    yield from card.wrapped(say(_summary(audit)))
    for finding in audit.findings:
        installed, alternative = finding
        yield ""
        yield from _red(card.wrapped(say(wording.because(_title(installed), installed.objections))))
        yield INDENT + say(_remedy(finding, audit.inventory))
        if alternative:
            yield INDENT + say(_INSTEAD).rstrip()
            yield from card.in_brief(2 * INDENT, alternative)
            if command := card.viewer.install_command(alternative):
                yield 2 * INDENT + style(command, bold=True)
        else:
            yield INDENT + say(_NO_ALTERNATIVE)
    if names := ", ".join(audit.unlisted):
        yield ""
        yield from card.wrapped(
            say(Message(f"Not in the registry, so with no verdict: {names}.", f"插件库未收录，因此没有评级：{names}。"))
        )


def audit_markdown(card: MarkdownCard, audit: Audit) -> str:
    say, inventory = card.viewer.say, audit.inventory
    findings = {finding.installed.package: finding for finding in audit.findings}
    lines = []
    for each in inventory.plugins:
        parts = [f"- `{each.package}`", each.version and quoted(each.version), f"[{say(_state(each))}]"]
        parts += [f"[{say(_verdict(each))}]", "" if each.source == "npm" else quoted(each.source)]
        if each.newer:
            parts.append(say(Message("Newer: ", "新版本：")) + quoted(each.newer.version))
        lines.append(" ".join(filter(None, parts)))
        if finding := findings.get(each.package):
            lines.append("  - " + card.plain(wording.because(say(Message("Problem", "问题")), each.objections)))
            hit = finding.alternative
            lines.append("  - " + (say(_INSTEAD) + card.line(hit) if hit else say(_NO_ALTERNATIVE)))
    blocks = [*map(card.plain, inventory.notices), f"**{card.plain(_summary(audit))}**", "\n".join(lines)]
    return "\n\n".join(filter(None, [*blocks, *card.footer(inventory.feed_date)]))


def count_of(inventory: Inventory) -> Message:
    name, count = inventory.profile.name, len(inventory.plugins)
    if not count:
        return Message(f"The profile {name} has no plugins.", f"{name} profile 中没有插件。")
    return Message(
        f"The profile {name} has {count} plugin{'s' * (count > 1)}.", f"{name} profile 中有 {count} 个插件。"
    )


def _summary(audit: Audit) -> Message:
    inventory, count = audit.inventory, len(audit.findings)
    if not inventory.plugins:
        return count_of(inventory)
    found = Message("No problem was found", "没有发现问题")
    if count:
        found = Message(f"{count} {'has a problem' if count == 1 else 'have problems'}", f"其中 {count} 个有问题")
    version = inventory.dsh_version
    under = Message(f", with DSH {version}.", f"（按 DSH {version} 检查）。") if version else Message(".", "。")
    return joined([count_of(inventory), joined([found, under], "", "")], " ", "")


def _remedy(finding: Finding, inventory: Inventory) -> Message:
    package, newer, profile = finding.installed.package, finding.installed.newer, inventory.profile
    if profile.is_desktop:
        return Message("Update or remove it on Desktop's plugin page.", "请在桌面版的插件页面更新或卸载它。")
    if newer and not finding.installed.distrust:
        command = f"{program()} update {package}{profile.option}"
        return Message(f"Release {newer.version} may fit: {command}", f"版本 {newer.version} 可能适用：{command}")
    command = f"{program()} remove {package}{profile.option}"
    return Message(f"To remove it: {command}", f"如需卸载：{command}")


def _title(installed: Installed) -> str:
    return f"{installed.package} {installed.version}".strip()


def _state(installed: Installed) -> Message:
    return _ON if installed.enabled else _OFF


def _verdict(installed: Installed) -> Message:
    if not (installed.plugin and installed.is_listed):
        return _UNLISTED
    return joined([badge.text for badge in wording.badges(installed.plugin)], ", ", "，")


def _red(lines: list[str]) -> list[str]:
    return [style(line, fg="red") for line in lines]
