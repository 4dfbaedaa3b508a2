"""The one line that a search adds when an installed plugin has turned dangerous or been deleted."""

from contextlib import suppress

from advisor.facade import Advisor
from advisor.host.profile import Profile, profile_names
from advisor.upkeep.entries import packages_in
from indexer.registry.plugin import Plugin
from lexicon.command import program
from lexicon.message import AdvisorError, Message, joined

_MOST_NAMED = 3
_RISKS = {"critical": Message("critical risk", "严重风险"), "high": Message("high risk", "高风险")}
_DELETED = Message("repository deleted", "仓库已删除")


def alarms(advisor: Advisor) -> list[Message]:
    """For every profile, since the user may live in any. One that can't be read is passed over."""
    troubles: dict[str, Message] = {}
    profiles = []
    for name in profile_names():
        with suppress(AdvisorError):
            for package in packages_in(advisor, profile := Profile(name)):
                if trouble := next(filter(None, map(_trouble, package.entries)), None):
                    troubles[package.name] = trouble
                    profiles.append(profile)
    if not troubles:
        return []
    named = [Message(f"{name} ({why.en})", f"{name}（{why.zh}）") for name, why in troubles.items()]
    en, zh = joined(named[:_MOST_NAMED], ", ", "、")
    if more := len(named[_MOST_NAMED:]):
        en, zh = f"{en} and {more} more", f"{zh}等 {len(named)} 个"
    commands = list(dict.fromkeys(f"`{program()} audit{profile.option}`" for profile in profiles))
    return [
        Message(
            f"Warning: you have installed {en}. Run {' and '.join(commands)}.",
            f"警告：你安装了 {zh}。请运行 {' 和 '.join(commands)}。",
        )
    ]


def _trouble(plugin: Plugin) -> Message | None:
    return _RISKS.get(plugin.security.risk_level) or (_DELETED if plugin.health == "deleted" else None)
