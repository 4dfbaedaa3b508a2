"""What an install or a removal would do, worked out before anyone is asked. It touches no profile."""

import platform
import re
from typing import Literal, NamedTuple

from advisor.cards import wording
from advisor.facade import Advisor
from advisor.host.dsh import Dsh
from advisor.host.naming import Resolved, resolve
from advisor.host.profile import Profile, package_of, running_profile
from advisor.notices import describe_age
from indexer.registry.names import exact_name, unpinned
from indexer.registry.targets import CORE_PACKAGES, install_command, is_target, npm_package, shell_word
from lexicon.message import AdvisorError, Message, joined
from lexicon.printable import one_line

Action = Literal["install", "remove"]

DECLINED = Message("The answer was no, so nothing was changed.", "回答为“否”，未做任何更改。")
_LIVE_IN_CMD = frozenset("&|^%")
_UNLISTED = Message("it is not listed in the registry", "插件库未收录")


class Change(NamedTuple):
    action: Action
    target: str  # for a removal, the package
    profile: Profile
    dsh: Dsh
    remarks: tuple[Message, ...] = ()  # what to know before answering
    forced: bool = False  # over the quality gate's objections

    @property
    def subject(self) -> tuple[str, str, str]:
        """What a yes is a yes to."""
        return self.action, self.target, self.profile.name

    @property
    def question(self) -> Message:
        target, profile = self.target, self.profile.name
        if self.action == "install":
            asked = Message(
                f"Install {target} into the DSH profile {profile}?",
                f"要把 {target} 安装到 DSH 的 {profile} profile 吗？",
            )
        else:
            asked = Message(
                f"Remove {target} from the DSH profile {profile}?",
                f"要从 DSH 的 {profile} profile 中卸载 {target} 吗？",
            )
        return joined([asked, *self.remarks], " ", "")

    @property
    def command(self) -> str:
        """For a person to run in a terminal."""
        return command_for(self.action, self.target, self.profile)

    @property
    def dsh_command(self) -> str:
        """The same without our checks and our rollback."""
        if self.action == "install":
            return install_command(self.target, self.profile.name)
        return f"dsh plugin --profile {self.profile.name} remove {self.target}"


def command_for(action: Action, target: str, profile: Profile) -> str:
    name = shell_word(exact_name(target)) if action == "install" else target
    return f"plugin-advisor {action} {name} --profile {profile.name}"


def plan_install(
    advisor: Advisor, name: str, profile_name: str | None, *, force: bool = False, refresh: bool = True
) -> Change:
    if profile_name is None and not running_profile() and (pasted := re.search(r"--profile[ =](\S+) add ", name)):
        profile_name = pasted[1]
    profile = Profile(profile_name)
    profile.check_exists()
    staleness = _refresh(advisor) if refresh else []
    resolved = resolve(advisor.find, name)
    target = resolved.target
    _check_not_core(npm_package(target))
    _check_survives_windows(target)
    remarks = [Message("It is third-party code that runs with your rights.", "它是第三方代码，将以你的权限运行。")]
    if objections := _objections(advisor, resolved):
        reasons = joined(objections, "; ", "；")
        if not force:
            command = f"{command_for('install', target, profile)} --force"
            refusal = Message(
                f"{target} is refused: {reasons.en}. Choose another plugin; or, to take the risk, "
                f"run `{command}` yourself in a terminal.",
                f"已拒绝安装 {target}：{reasons.zh}。请另选插件；如愿承担风险，可亲自在终端运行 `{command}`。",
            )
            raise AdvisorError(*joined([refusal, *staleness], " ", ""))
        remarks.append(Message(f"WARNING: {reasons.en}.", f"警告：{reasons.zh}。"))
    else:
        badges = joined([badge.text for badge in wording.badges(resolved.entries[0])], ", ", "，")
        remarks.append(Message(f"The registry says: {badges.en}.", f"插件库评级：{badges.zh}。"))
    remarks += _replacement(target, profile) + staleness
    dsh = Dsh.find(advisor.settings.dsh_command)
    return Change("install", target, profile, dsh, tuple(remarks), forced=bool(objections))


def plan_removal(advisor: Advisor, name: str, profile_name: str | None) -> Change:
    profile = Profile(profile_name)
    profile.check_exists()
    package = name.strip()
    _check_not_core(package)
    # Not only what DSH loads: a half-installed package blocks every install until it is removed.
    removable = [
        each
        for each in profile.dependencies()
        if is_target(each) and npm_package(each) == each and each not in CORE_PACKAGES
    ]
    if package not in removable:
        shown, choices = repr(one_line(package, 120)), ", ".join(removable)
        raise AdvisorError(
            f"{shown} is not the name of a package installed in the profile {profile.name}. "
            + (f"Name one of: {choices}" if choices else "It has none; check the profile."),
            f"{shown} 不是 {profile.name} profile 中已安装的包名。"
            + (f"请指明其中之一：{choices}" if choices else "其中没有已安装的包，请检查 profile。"),
        )
    return Change("remove", package, profile, Dsh.find(advisor.settings.dsh_command))


def _refresh(advisor: Advisor) -> list[Message]:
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


def _objections(advisor: Advisor, resolved: Resolved) -> list[Message]:
    """Entries with one target install the same code, so an objection to any of them counts."""
    if not resolved.entries:
        listed = (plugin.install_target for plugin in advisor.find(unpinned(resolved.target)))
        others = ", ".join(list(dict.fromkeys(filter(None, listed)))[:3])
        return [Message(f"the registry lists only {others}", f"插件库只收录了 {others}") if others else _UNLISTED]
    objections = (each for plugin in resolved.entries for each in advisor.settings.gate.objections(plugin))
    return list(dict.fromkeys(objections))


def _replacement(target: str, profile: Profile) -> list[Message]:
    dependencies = profile.dependencies()
    package = package_of(target, dependencies) or npm_package(target)
    if package not in dependencies:
        return []
    present = f"{package} ({one_line(dependencies[package], 120)})"
    return [Message(f"It replaces the installed {present}.", f"它将替换已安装的 {present}。")]


def _check_not_core(package: str | None) -> None:
    if package in CORE_PACKAGES:
        raise AdvisorError(
            f"{package} is part of DSH itself, and changes only with DSH. Name a plugin instead.",
            f"{package} 是 DSH 自带组件，只随 DSH 一起变更。请改为指定一个插件。",
        )


def _check_survives_windows(target: str) -> None:
    if (live := " ".join(sorted(_LIVE_IN_CMD.intersection(target)))) and platform.system() == "Windows":
        raise AdvisorError(
            f"On Windows dsh hands {target} unquoted to cmd.exe, which would act on the {live} in it. "
            "Install it under WSL, or ask its author for a plain target.",
            f"在 Windows 上，dsh 会把 {target} 不加引号地交给 cmd.exe，其中的 {live} 会被误解。"
            "请在 WSL 中安装，或请作者提供不含该字符的安装目标。",
        )
