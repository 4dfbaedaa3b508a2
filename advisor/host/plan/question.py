"""What a person is asked. Whatever a registry or a package wrote stays text."""

from collections.abc import Callable

from advisor.host.diagnosis import quoted
from advisor.host.plan.change import Change
from indexer.registry.identity import github_place
from indexer.registry.plugin import Plugin
from lexicon.message import Language, Message
from lexicon.printable import one_line

DECLINED = Message("You chose no, so nothing was changed.", "你选择了“否”，未做任何更改。")
_RISKS = {"low": "低", "medium": "中", "high": "高", "critical": "严重"}


def title(change: Change) -> Message:
    profile = change.profile.name
    if change.pinned:
        return Message(
            f"Install {change.pinned.label} into the DSH profile {profile}?",
            f"要把 {change.pinned.label} 安装到 DSH 的 {profile} profile 吗？",
        )
    return Message(
        f"Remove {change.package} from the DSH profile {profile}?",
        f"要从 DSH 的 {profile} profile 中卸载 {change.package} 吗？",
    )


def plain_details(change: Change, language: Language) -> list[str]:
    return [f"  {line}" for line in _facts(change, language, quoted, str)] + _remarks(change, language)


def plain_question(change: Change, language: Language) -> str:
    return "\n".join([title(change).say(language), *plain_details(change, language)])


def markdown_details(change: Change, language: Language) -> str:
    facts = "\n".join(f"- {line}" for line in _facts(change, language, _code_span, "<{}>".format))
    return "\n\n".join(filter(None, [facts, *map(_escaped, _remarks(change, language))]))


def _facts(change: Change, language: Language, text: Callable[[str], str], link: Callable[[str], str]) -> list[str]:
    if not (pinned := change.pinned):
        return []
    plugin = change.plugin or Plugin("", "")
    repository = plugin.repository or github_place(plugin.identity or "")[0]
    description = plugin.description_in(language) or str(pinned.manifest.get("description") or "")
    author = pinned.manifest.get("author")
    author = repository.partition("/")[0] or str((author.get("name") if isinstance(author, dict) else author) or "")
    page = f"https://github.com/{repository}" if repository else plugin.url
    is_plain_link = page.startswith(("https://", "http://")) and not set(page) & set("<> `")
    facts = {
        Message("What it does", "功能"): description and text(description),
        Message("Author", "作者"): author and text(author),
        Message("Stars", "星标"): f"{plugin.stars:,}" if change.plugin else "",
        Message("Link", "链接"): link(page) if is_plain_link else "",
        Message("Version", "版本"): pinned.version and text(pinned.version),
        Message("Commit", "提交"): pinned.commit,
        Message("The registry says", "插件库评级"): _verdict(change.plugin).say(language),
    }
    colon = Message(": ", "：").say(language)
    return [f"{name.say(language)}{colon}{value}" for name, value in facts.items() if value]


def _verdict(plugin: Plugin | None) -> Message:
    """In our words: a label from the feed could claim anything."""
    if not plugin or plugin.unchecked:
        return Message("nothing; it is unchecked", "无，未经检查")
    level, (status, risk) = plugin.verification.level, plugin.security
    if risk in _RISKS and (status == "audited" or plugin.security.is_dangerous):
        return Message(f"verification level {level} of 5, {risk} risk", f"验证等级 {level}/5，{_RISKS[risk]}风险")
    return Message(f"verification level {level} of 5, not audited", f"验证等级 {level}/5，未经安全审计")


def _remarks(change: Change, language: Language) -> list[str]:
    return [one_line(remark.say(language), 2000) for remark in change.remarks]


def _code_span(text: str) -> str:
    """The one place where Markdown makes nothing of a text, not even a link of an address."""
    return f"`{quoted(text)}`"


def _escaped(text: str) -> str:
    return "".join(f"\\{character}" if character in "\\`*_[]<>!~$&#|" else character for character in text)
