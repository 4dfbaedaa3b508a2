"""An update is an install of a newer release, from the same source, that leaves a plugin on or off as it was."""

import threading
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress

from advisor.facade import Advisor
from advisor.host.dsh import Dsh, typed_command
from advisor.host.plan.change import Change
from advisor.host.plan.planner import find_dsh, plan_install
from advisor.host.plan.verdict import refresh
from advisor.host.profile import Profile
from advisor.host.scratch import Scratch
from advisor.upkeep.inventory import Installed, Inventory, is_newer
from indexer.registry.names import exact_name
from lexicon.command import program
from lexicon.message import AdvisorError, Message, joined
from lexicon.printable import one_line

_AT_ONCE = 6


def fresh_inventory(advisor: Advisor, profile_name: str | None) -> Inventory:
    """A verdict can have changed either way since the index was built."""
    refresh(advisor)
    return advisor.installed(profile_name)


def meant_by(advisor: Advisor, inventory: Inventory, name: str) -> Installed:
    """By its package's name, or by any that the registry has for it."""
    entries = advisor.find(name)
    meant = [each for each in inventory.plugins if each.package == name.strip()]
    meant = meant or [each for each in inventory.plugins if each.plugin in entries]
    if len(meant) == 1:
        return meant[0]
    shown, profile = repr(one_line(name, 120)), inventory.profile
    raise AdvisorError(
        f"{shown} is not the name of a package installed in the profile {profile.name}. "
        f"`{program()} list{profile.option}` shows them.",
        f"{shown} 不是 {profile.name} profile 中已安装的包名。可用 `{program()} list{profile.option}` 查看。",
    )


def obstacle(advisor: Advisor, installed: Installed, profile: Profile) -> Message | None:
    """Why it can't be updated, whatever its releases."""
    package = installed.package
    if installed.distrust:
        why, command = joined(installed.distrust, "; ", "；"), f"{program()} audit{profile.option}"
        return Message(
            f"{package} was not updated: {why.en}. `{command}` finds an alternative.",
            f"未更新 {package}：{why.zh}。`{command}` 可查找替代插件。",
        )
    if not installed.target:
        command = f"{typed_command(advisor.settings.dsh_command)} plugin --profile {profile.name} update {package}"
        return Message(
            f"{package} was not updated: the registry doesn't list it from this source. "
            f"If you trust it, run `{command}`.",
            f"未更新 {package}：插件库没有收录这个来源。如果你信任它，请运行 `{command}`。",
        )
    return None


def plan_updates(advisor: Advisor, chosen: Sequence[Installed], profile: Profile) -> list[Future[Change]]:
    """Several at once, as each waits for npm or git. All have ended, with a change or an error, when this returns."""
    dsh, cancelled = None, threading.Event()
    if not all(obstacle(advisor, installed, profile) for installed in chosen):
        with Scratch() as scratch:
            dsh = find_dsh(advisor, scratch, profile)
    pool = ThreadPoolExecutor(_AT_ONCE)
    try:
        plans = [pool.submit(plan_update, advisor, installed, profile, cancelled, dsh) for installed in chosen]
        wait(plans)
        return plans
    finally:  # after Ctrl-C, this stops the rest
        cancelled.set()
        pool.shutdown(cancel_futures=True)


def plan_update(
    advisor: Advisor,
    installed: Installed,
    profile: Profile,
    cancelled: threading.Event | None = None,
    dsh: Dsh | None = None,
) -> Change:
    if problem := obstacle(advisor, installed, profile):
        raise AdvisorError(*problem)
    target = exact_name(installed.target)
    change = plan_install(advisor, target, profile.name, keep_off=True, cancelled=cancelled, dsh=dsh)
    pinned = change.pinned
    assert pinned
    if pinned.commit:  # a repository moves on without a new version number
        is_current = pinned.commit in _lockfile(profile) or is_newer(installed.version, pinned.version)
    else:
        is_current = not is_newer(pinned.version, installed.version)
    if not (is_current and installed.version):
        return change._replace(needless=None)
    label = f"{installed.package} {installed.version}"
    said = Message(f"{label} is up to date.", f"{label} 已是最新。")
    if pinned.remarks:
        said = joined([Message(f"{label} stays.", f"{label} 保持不变。"), *pinned.remarks], " ", "")
    return change._replace(needless=said)


def _lockfile(profile: Profile) -> str:
    """It has the commit also of a plugin that was added without naming one."""
    with suppress(OSError):
        return (profile.folder / "pnpm-lock.yaml").read_text("utf-8", "replace")
    return ""
