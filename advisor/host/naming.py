"""From what someone typed to exactly one install target, and back."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from indexer.registry.identity import identity_of
from indexer.registry.names import exact_name, spelled_target
from indexer.registry.plugin import Plugin
from indexer.registry.targets import is_target, npm_package
from lexicon.message import AdvisorError
from lexicon.printable import one_line

Find = Callable[[str], list[Plugin]]  # Advisor.find

_MAX_CHOICES = 10
# Names are the feed's free text. Only one like this is harmless in a command and in Markdown.
_PLAIN_NAME = re.compile(r"@?[A-Za-z0-9][\w./-]{0,79}", re.ASCII)


class Resolved(NamedTuple):
    target: str
    entries: list[Plugin]  # all that list this target; none if it is unlisted

    @classmethod
    def of(cls, find: Find, target: str) -> Resolved:
        return cls(target, [each for each in find(exact_name(target)) if each.install_target == target])


def resolve(find: Find, text: str) -> Resolved:
    text = text.strip()
    meant, shown = _meant_by(find, text), repr(one_line(text, 120))
    if len({plugin.install_target for plugin in meant}) > 1:
        raise _ambiguity(find, shown, meant)
    target = meant[0].install_target if meant else spelled_target(text) or text
    if target is None:
        raise AdvisorError(
            f"The registry gives no valid install target for {shown}. See the plugin's own page, or choose another.",
            f"插件库没有给出 {shown} 的有效安装目标。请查看该插件自己的页面，或另选一个。",
        )
    if not is_target(target):
        raise AdvisorError(
            f"{shown} is neither a listed plugin nor an npm or github: target. Search for the plugin's name.",
            f"{shown} 既不是已收录的插件，也不是 npm 或 github: 安装目标。请先搜索插件名称。",
        )
    return Resolved.of(find, target)


def offered_name(find: Find, plugin: Plugin) -> str | None:
    """The shortest familiar spelling that installs this plugin and could mean no other."""
    familiar = (plugin.bare_name, plugin.name, plugin.install_target or "", f"@{plugin.repository}")
    return _first_unique(find, plugin, sorted(dict.fromkeys(familiar), key=len))


def _first_unique(find: Find, plugin: Plugin, spellings: Iterable[str]) -> str | None:
    if not (target := plugin.install_target):
        return None
    for spelling in spellings:
        is_plain = spelling == target or _PLAIN_NAME.fullmatch(spelling)
        if is_plain and {each.install_target for each in _meant_by(find, spelling)} == {target}:
            return spelling
    return exact_name(target)


def _meant_by(find: Find, text: str) -> list[Plugin]:
    found = find(text)
    is_pinned = npm_package(text) not in (None, text)
    if not (target := text if is_pinned else spelled_target(text)):
        return found
    identity = identity_of(target)
    # An entry that is merely named like this target is not meant, and the exact case beats look-alikes.
    alike = [plugin for plugin in found if (plugin.install_target or "").lower() == target.lower()]
    if not alike and target.lower() == str(identity).removeprefix("npm:"):  # unpinned, so perhaps a former name
        alike = [plugin for plugin in found if identity in plugin.aliases]
    return [plugin for plugin in alike if plugin.install_target == target] or alike


def _ambiguity(find: Find, shown: str, meant: list[Plugin]) -> AdvisorError:
    by_stars = sorted(meant, key=lambda plugin: -plugin.stars)
    by_target = {plugin.install_target: plugin for plugin in by_stars if plugin.install_target}
    plugins = list(by_target.values())[:_MAX_CHOICES]
    choices = ", ".join(str(_first_unique(find, plugin, [f"@{plugin.repository}"])) for plugin in plugins)
    if len(by_target) > _MAX_CHOICES:
        choices += ", …"
    return AdvisorError(
        f"{shown} could mean {len(meant)} plugins, so nothing was installed. Name one of: {choices}",
        f"{shown} 可能指 {len(meant)} 个插件，因此没有安装。请指明其中之一：{choices}",
    )
