"""What an install or a removal would do, or why it is refused."""

import re
import threading

from advisor.facade import Advisor
from advisor.host.diagnosis import quoted
from advisor.host.dsh import Dsh
from advisor.host.naming import offered_name, resolve
from advisor.host.plan import origin, verdict
from advisor.host.plan.change import Change, Pinned
from advisor.host.plan.release import pin_release
from advisor.host.profile import Profile, installed_check, mapping, running_profile
from advisor.host.rows import own_rows_naming
from advisor.host.scratch import Scratch
from advisor.upkeep.alternatives import closest_safe
from indexer.registry.compatibility import newest_first, unmet_requirements
from indexer.registry.identity import declared_origin, identity_of
from indexer.registry.targets import CORE_PACKAGES, is_target, npm_package
from lexicon.message import AdvisorError, Message, joined
from lexicon.printable import one_line

_THIRD_PARTY = Message("It is third-party code that runs with your rights.", "它是第三方代码，将以你的权限运行。")


def plan_install(
    advisor: Advisor,
    name: str,
    profile_name: str | None,
    *,
    force: bool = False,
    keep_off: bool = False,
    cancelled: threading.Event | None = None,
    dsh: Dsh | None = None,
) -> Change:
    """`dsh` is from `find_dsh`, for a caller that plans several."""
    if profile_name is None and not running_profile() and (pasted := re.search(r"--profile[ =](\S+) add ", name)):
        profile_name = pasted[1]
    profile = _reachable(profile_name)
    staleness = verdict.refresh(advisor)
    target, entries = resolved = resolve(advisor.find, name)
    _check_not_core(npm_package(target))
    if (objections := verdict.objections(advisor, resolved)) and not force:
        raise verdict.refusal(target, profile, objections, staleness)
    with Scratch(cancelled) as scratch:
        dsh = dsh or find_dsh(advisor, scratch, profile)
        known = [release for plugin in entries for release in plugin.releases]
        pinned = pin_release(scratch, target, profile, known, dsh.version, lambda each: not _unmet(each, dsh, profile))
    if not pinned.commit:
        objections += origin.foreign_repository(pinned, entries)
        objections += verdict.objections_to_origin(advisor, declared_origin(pinned.manifest))
    if objections and not force:
        raise verdict.refusal(target, profile, objections, staleness)
    _check_is_plugin(pinned)
    _check_fits(advisor, target, pinned, dsh, profile)
    origin.check_replaces_only_itself(pinned, entries, profile)

    plugin = next(iter([*entries, *advisor.listed(identity_of(target))]), None)
    # Loaded by the user's own row, it would clash with itself as a bundle.
    enable = pinned.package in profile.bundles() or not (keep_off or own_rows_naming(pinned.package, profile))
    change = Change(target, profile, dsh, pinned, plugin, profile.dependencies().get(pinned.package), enable)
    remarks = [*_replacement(change), *pinned.remarks, *staleness, _THIRD_PARTY]
    if objections:
        reasons = joined(list(dict.fromkeys(objections)), "; ", "；")
        remarks.append(Message(f"WARNING: {reasons.en}.", f"警告：{reasons.zh}。"))
    return change._replace(remarks=tuple(remarks), forced=bool(objections), needless=_needless(change, pinned))


def plan_removal(advisor: Advisor, name: str, profile_name: str | None) -> Change:
    profile, package = _reachable(profile_name), name.strip()
    _check_not_core(package)
    with Scratch() as scratch:
        dsh = find_dsh(advisor, scratch, profile)
    # Not only what DSH loads: a half-installed package blocks every install until it is removed.
    dependencies = profile.dependencies()
    removable = [each for each in dependencies if is_target(each) and npm_package(each) == each]
    removable = [each for each in removable if each not in CORE_PACKAGES]
    if package not in removable:
        shown, choices = repr(one_line(package, 120)), ", ".join(removable)
        raise AdvisorError(
            f"{shown} is not the name of a package installed in the profile {profile.name}. "
            + (f"Name one of: {choices}" if choices else "It has none; check the profile."),
            f"{shown} 不是 {profile.name} profile 中已安装的包名。"
            + (f"请指明其中之一：{choices}" if choices else "其中没有已安装的包，请检查 profile。"),
        )
    for file, line, row_id in own_rows_naming(package, profile):
        raise AdvisorError(
            f"Your own row {quoted(row_id)} ({file}, line {line}) loads {package}, and would fail without it. "
            "Delete that row first.",
            f"你自己的条目 {quoted(row_id)}（{file} 第 {line} 行）会加载 {package}，卸载后它将出错。请先删除该条目。",
        )
    return Change(package, profile, dsh, replaces=dependencies[package])


def _reachable(profile_name: str | None) -> Profile:
    profile = Profile(profile_name)
    if profile.is_desktop and running_profile() != profile.name:
        raise AdvisorError(
            "Only DSH Desktop itself may change its profile. Ask the agent in Desktop, or use its plugin page.",
            "只有 DSH 桌面版自己能更改它的 profile。请在桌面版中让智能体操作，或使用它的插件页面。",
        )
    return profile


def find_dsh(advisor: Advisor, scratch: Scratch, profile: Profile) -> Dsh:
    dsh = Dsh.find(advisor.settings.dsh_command, scratch)
    advisor.remember_dsh_version(dsh.version)
    profile.check_exists(dsh.standard_profiles)
    return dsh


def _unmet(pinned: Pinned, dsh: Dsh, profile: Profile) -> dict[str, str]:
    is_allowed = profile.allows_anyway(pinned.package, pinned.version, dsh.version)
    return {} if is_allowed else unmet_requirements(pinned.manifest, dsh.version)


def _check_fits(advisor: Advisor, target: str, pinned: Pinned, dsh: Dsh, profile: Profile) -> None:
    """Searches learn from it too."""
    identity = identity_of(target)
    assert identity
    if unmet := _unmet(pinned, dsh, profile):
        is_listed = any(plugin.install_target == target for plugin in advisor.listed(identity))
        advisor.remember_misfit(identity, dsh.version, "" if is_listed else pinned.version)
        said = [misfit(pinned, unmet, dsh, profile).message, *_instead(advisor, target, dsh, profile)]
        raise AdvisorError(*joined(said, " ", ""))
    if not unmet_requirements(pinned.manifest, dsh.version):
        advisor.dsh_memory.forget_misfits(identity)


def misfit(pinned: Pinned, unmet: dict[str, str], dsh: Dsh, profile: Profile) -> AdvisorError:
    ranges = ", ".join(map(quoted, list(dict.fromkeys(unmet.values()))[:3]))
    en = f"{pinned.label} needs DSH {ranges}, and yours is {dsh.version}. Choose another plugin, or another DSH."
    zh = f"{pinned.label} 要求 DSH {ranges}，而你的版本是 {dsh.version}。请另选插件，或更换 DSH 版本。"
    if dsh.manages_plugins and not profile.is_desktop and newest_first([pinned.version]):
        allow = (
            f"{dsh.typed} plugin --profile {profile.name} allow-version {pinned.package}@{pinned.version} "
            f"--dsh-version {dsh.version} --accept-risk"
        )
        en += f" To take the risk, run `{allow}` yourself in a terminal, and try again."
        zh += f"如愿承担风险，可亲自在终端运行 `{allow}` 后重试。"
    return AdvisorError(en, zh)


def _instead(advisor: Advisor, target: str, dsh: Dsh, profile: Profile) -> list[Message]:
    entries = advisor.listed(identity_of(target))
    try:
        hit = closest_safe(advisor, entries[0], installed_check(profile.name), dsh.version) if entries else None
    except AdvisorError:  # a broken stage must not take the place of the refusal
        return []
    if not hit:
        return []
    name = offered_name(advisor.find, hit.plugin)
    return [Message(f"The closest plugin that may fit is `{name}`.", f"最接近且可能适用的插件是 `{name}`。")]


def _replacement(change: Change) -> list[Message]:
    if change.replaces is None:
        return []
    version = change.profile.manifest_of(change.package).get("version")
    present = quoted(change.replaces if ":" in change.replaces or not version else str(version))
    remarks = [Message(f"It replaces the installed {present}.", f"它将替换已安装的 {present}。")]
    if change.enable and change.package not in change.profile.bundles():
        remarks.append(Message("It is switched off now, and will be switched on.", "它目前已停用，安装后将被启用。"))
    return remarks


def _needless(change: Change, pinned: Pinned) -> Message | None:
    profile, present = change.profile, change.replaces or ""
    manifest = profile.manifest_of(pinned.package)
    if not (present and manifest) or change.enable != (pinned.package in profile.bundles()):
        return None
    if pinned.commit:
        is_current = pinned.commit in present
    else:
        installed = pinned._replace(spec=f"{pinned.package}@{manifest.get('version')}", manifest=manifest)
        # An unpinned name is no wish to go back from a newer release that works.
        is_ahead = change.target == pinned.package and not _unmet(installed, change.dsh, profile)
        is_ahead = is_ahead and newest_first([installed.version, pinned.version])[0] == installed.version
        is_current = ":" not in present and (installed.version == pinned.version or is_ahead)
        pinned = installed._replace(remarks=()) if is_ahead and installed.version != pinned.version else pinned
    said = Message(
        f"{pinned.label} is already installed in the profile {profile.name}, so nothing was changed.",
        f"{profile.name} profile 中已安装 {pinned.label}，未做任何更改。",
    )
    return joined([said, *pinned.remarks], " ", "") if is_current else None


def _check_is_plugin(pinned: Pinned) -> None:
    _check_not_core(pinned.package)
    if not mapping(mapping(pinned.manifest.get("dsh")).get("bundle")).get("patch"):
        raise AdvisorError(
            f"{pinned.label} declares no dsh.bundle, so DSH would never load it. See its page for how to use it.",
            f"{pinned.label} 没有声明 dsh.bundle，DSH 不会加载它。请查看它的页面了解正确用法。",
        )


def _check_not_core(package: str | None) -> None:
    if package in CORE_PACKAGES:
        raise AdvisorError(
            f"{package} is part of DSH itself, and changes only with DSH. Name a plugin instead.",
            f"{package} 是 DSH 自带组件，只随 DSH 一起变更。请改为指定一个插件。",
        )
