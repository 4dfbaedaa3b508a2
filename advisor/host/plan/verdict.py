"""What the registry and the quality gate say to a target."""

from advisor.facade import Advisor
from advisor.host.commands import install_command
from advisor.host.naming import Resolved
from advisor.host.plan.change import Change
from advisor.host.profile import Profile
from advisor.notices import describe_age
from indexer.registry.identity import Identity, identity_of
from indexer.registry.names import unpinned
from indexer.registry.plugin import Plugin
from indexer.registry.targets import github_repository
from lexicon.message import AdvisorError, Message, joined

_UNLISTED = Message("it is not listed in the registry", "插件库未收录")


def refresh(advisor: Advisor) -> list[Message]:
    """A verdict can have changed since the index was built. Returns a warning if the data is still old."""
    manifest = advisor.manifest()
    try:
        if advisor.is_expired(manifest):
            advisor.refresh()
    except AdvisorError:
        if manifest.is_starter:
            return [Message("The registry could not be fetched.", "无法获取插件库。")]
        age = describe_age(manifest.age_seconds)
        return [
            Message(
                f"The registry data is {age.en} old and could not be refreshed.",
                f"插件库数据已有 {age.zh}未更新，且刷新失败。",
            )
        ]
    return []


def objections(advisor: Advisor, resolved: Resolved) -> list[Message]:
    """A verdict on any spelling or version of the same code counts."""
    found = _objections_to(advisor, [*resolved.entries, *advisor.listed(identity_of(resolved.target))])
    if resolved.entries:
        return found
    kin = advisor.find(unpinned(resolved.target))
    if github_repository(resolved.target) and all(plugin.security.is_dangerous for plugin in kin):
        found += _objections_to(advisor, kin)  # listed only by the package that was made from it
    listed = (plugin.install_target for plugin in kin)
    others = ", ".join(list(dict.fromkeys(filter(None, listed)))[:3])
    unlisted = Message(f"the registry lists only {others}", f"插件库只收录了 {others}") if others else _UNLISTED
    return list(dict.fromkeys([*found, unlisted]))


def objections_to_origin(advisor: Advisor, origin: Identity | None) -> list[Message]:
    """A danger that was found in a repository is in the npm package that was made from it."""
    return _objections_to(advisor, [plugin for plugin in advisor.listed(origin) if plugin.security.is_dangerous])


def refusal(target: str, profile: Profile, found: list[Message], remarks: list[Message]) -> AdvisorError:
    reasons, command = joined(found, "; ", "；"), f"{install_command(target, profile)} --force"
    refused = Message(
        f"{target} is refused: {reasons.en}. Choose another plugin; or, to take the risk, "
        f"run `{command}` yourself in a terminal.",
        f"已拒绝安装 {target}：{reasons.zh}。请另选插件；如愿承担风险，可亲自在终端运行 `{command}`。",
    )
    return AdvisorError(*joined([refused, *remarks], " ", ""))


def check_still_allowed(advisor: Advisor, change: Change) -> None:
    """After a yes: the index may have changed while the question was open."""
    if change.pinned and (found := objections(advisor, Resolved.of(advisor.find, change.target))):
        raise refusal(change.target, change.profile, found, [])


def _objections_to(advisor: Advisor, plugins: list[Plugin]) -> list[Message]:
    return list(dict.fromkeys(each for plugin in plugins for each in advisor.settings.gate.objections(plugin)))
