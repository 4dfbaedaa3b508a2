"""Carrying out a change that a person agreed to: draft it, rehearse it, and only then switch the profile to it."""

import threading
from collections.abc import Callable
from pathlib import Path

from advisor.host import diagnosis
from advisor.host.apply.draft import Draft
from advisor.host.apply.switch import ProfileChangedError
from advisor.host.commands import remove_command
from advisor.host.plan.change import Change, Pinned
from advisor.host.plan.planner import misfit
from advisor.host.pnpm import run_pnpm
from advisor.host.rehearsal.composition import Composition
from advisor.host.rehearsal.trial import rehearse
from advisor.host.scratch import Scratch
from indexer.registry.compatibility import dsh_requirements, unmet_requirements
from lexicon.message import AdvisorError, Message, joined

Progress = Callable[[Message], None]

_ATTEMPTS = 3
_UNCHANGED = Message("The profile is as it was.", "profile 保持原样。")
_RESTART = Message("Restart DSH for that to take effect.", "重启 DSH 后生效。")
_LIVE = Message("A running DSH follows in a few seconds, with no restart.", "运行中的 DSH 几秒后即生效，无需重启。")
_NEXT_START = Message("It takes effect when DSH next starts.", "下次启动 DSH 时生效。")
_STAYS_OFF = Message("It stays switched off.", "它仍保持停用。")
_ROWS_OFF = Message(
    "Its rows are switched off, so it won't run until you switch them on in cordis.patch.yml.",
    "它的条目处于停用状态，在 cordis.patch.yml 中启用后才会运行。",
)


def carry_out(change: Change, progress: Progress, cancelled: threading.Event | None = None) -> list[Message]:
    """Returns remarks for the user. Desktop's profile is left to Desktop, so for it this ends with the rehearsal."""
    try:
        with Scratch(cancelled) as scratch:
            for _ in range(_ATTEMPTS):
                try:
                    return _attempt(scratch, change, progress)
                except ProfileChangedError:
                    progress(Message("The profile changed meanwhile; starting again…", "profile 已被更改，重新开始…"))
            raise _changed_meanwhile(change)
    except AdvisorError as error:
        raise AdvisorError(*joined([error.message, _UNCHANGED], " ", "")) from error


def report(change: Change, remarks: list[Message], needs_restart: bool | None = None) -> Message:
    """`needs_restart` is DSH's own word on it, if it gave one."""
    package, profile = change.package, change.profile
    if needs_restart is None:  # Node keeps a module that it has loaded, so new code of it needs a new process
        needs_restart = not change.dsh.manages_plugins or bool(change.pinned and change.replaces)
    is_live = profile.is_desktop or "@deepseek-ai/dsh-web-app" in profile.bundles()
    effect = _RESTART if needs_restart else _LIVE if is_live else _NEXT_START
    if not change.pinned:
        done = Message(
            f"Removed {package} from the profile {profile.name}.", f"已从 {profile.name} profile 卸载 {package}。"
        )
        return joined([done, effect], " ", "")
    label, undo = change.pinned.label, remove_command(package, profile)
    done = Message(f"Installed {label} in the profile {profile.name}.", f"已将 {label} 安装到 {profile.name} profile。")
    hint = [] if profile.is_desktop else [Message(f"To remove it: `{undo}`.", f"如需卸载：`{undo}`。")]
    return joined([done, effect, *change.pinned.remarks, *remarks, *hint], " ", "")


def _attempt(scratch: Scratch, change: Change, progress: Progress) -> list[Message]:
    draft = Draft(scratch, change.profile, _template(scratch, change))
    if draft.dependencies().get(change.package) != change.replaces:
        raise _changed_meanwhile(change)
    remarks = []
    if change.pinned:
        remarks = _draft_install(scratch, change, change.pinned, draft, progress)
    else:
        _draft_removal(scratch, change, draft)
    scratch.check_not_cancelled()
    if not change.profile.is_desktop:
        draft.switch_to(change.package)
    return remarks


def _draft_install(scratch: Scratch, change: Change, pinned: Pinned, draft: Draft, progress: Progress) -> list[Message]:
    if change.replaces is None:  # installing again may be the cure for a profile in trouble
        Composition(scratch, change, draft).check_was_sound()
    progress(Message(f"Downloading {pinned.package}…", f"正在下载 {pinned.package}…"))
    outcome = run_pnpm(scratch, draft.folder, "add", pinned.spec, "--save-exact", "--save-prod")
    if outcome.status != 0:
        raise diagnosis.diagnose(outcome, pinned.label, change.profile, pinned.package, change.dsh.typed)
    _check_is_what_was_agreed(change, pinned, draft)
    _check_neighbours_are_unmoved(change, draft)
    draft.set_enabled(pinned.package, change.enable)

    progress(Message("Trying it in a scratch DSH…", "正在临时 DSH 中试运行…"))
    composition = Composition(scratch, change, draft)
    if change.replaces is not None and not composition.blames_the_plugin:
        composition.check_was_sound()
    composition.check_install(pinned.label)
    composition.check_nothing_depends()
    remarks = rehearse(scratch, composition, pinned.label)
    if composition.stays_off:
        remarks.append(_ROWS_OFF if change.enable else _STAYS_OFF)
    if diagnosis.blocked_scripts(outcome.output):  # before version 11, pnpm only warns
        folder = change.profile.folder
        remarks.append(
            Message(
                f"pnpm skipped build scripts; to allow them, run `pnpm approve-builds` in {folder}.",
                f"pnpm 跳过了构建脚本；如果插件需要它们，请在 {folder} 中运行 `pnpm approve-builds`。",
            )
        )
    return remarks


def _draft_removal(scratch: Scratch, change: Change, draft: Draft) -> None:
    # Someone else's half install must not fail a removal. Its scripts stay blocked.
    outcome = run_pnpm(scratch, draft.folder, "remove", change.package, "--config.strict-dep-builds=false")
    if outcome.status != 0:
        raise diagnosis.diagnose(outcome, change.package, change.profile, change.package, change.dsh.typed)
    _check_neighbours_are_unmoved(change, draft)
    draft.set_enabled(change.package, False)
    Composition(scratch, change, draft).check_nothing_depends()


def _template(scratch: Scratch, change: Change) -> Path | None:
    if change.profile.manifest_file.exists():
        return None
    home = scratch.subfolder()
    outcome = change.dsh.dump_config(scratch, change.profile.name, home)
    if outcome.status != 0:
        said = diagnosis.excerpt(outcome.stderr)
        raise AdvisorError(
            f"dsh could not make the profile {change.profile.name}: {said}. Start DSH once, and try again.",
            f"dsh 无法创建 {change.profile.name} profile：{said}。请先启动一次 DSH 再重试。",
        )
    return home / "profiles" / change.profile.name


def _check_is_what_was_agreed(change: Change, pinned: Pinned, draft: Draft) -> None:
    manifest = draft.manifest_of(pinned.package)
    # A registry's account of a package need not agree with the package.
    is_same = dsh_requirements(manifest) == dsh_requirements(pinned.manifest)
    if not is_same and (unmet := unmet_requirements(manifest, change.dsh.version)):
        raise misfit(pinned, unmet, change.dsh, change.profile)
    if manifest.get("name") != pinned.package or (pinned.version and manifest.get("version") != pinned.version):
        got = diagnosis.quoted(f"{manifest.get('name')}@{manifest.get('version')}")
        workspace = change.profile.folder / "pnpm-workspace.yaml"
        raise AdvisorError(
            f"pnpm fetched {got} in place of {pinned.label}. Check your mirror, and the overrides in {workspace}.",
            f"pnpm 取到的是 {got}，而不是 {pinned.label}。请检查镜像，以及 {workspace} 中的 overrides。",
        )


def _check_neighbours_are_unmoved(change: Change, draft: Draft) -> None:
    """Without a lock file that matches, pnpm takes the newest of everything, which nobody agreed to or tried."""
    profile = change.profile
    for other in draft.dependencies().keys() - {change.package}:
        present, drafted = (each.manifest_of(other).get("version") for each in (profile, draft))
        if present and drafted and present != drafted:
            mend = f"{change.dsh.typed} plugin --profile {profile.name} install"
            moved = diagnosis.quoted(f"{other}@{drafted}")
            raise AdvisorError(
                f"The profile was already in trouble: its packages don't match its package.json and lock file, so "
                f"pnpm would also change to {moved}. If you want that, run `{mend}`; else pin {other} in "
                f"{profile.manifest_file}. Then try again.",
                f"该 profile 原本就有问题：其中的包与 package.json、锁文件不一致，pnpm 会顺带换成 {moved}。"
                f"如果可以接受，请运行 `{mend}`；否则请在 {profile.manifest_file} 中固定 {other} 的版本。然后重试。",
            )


def _changed_meanwhile(change: Change) -> AdvisorError:
    return AdvisorError(
        f"Something else changed the profile {change.profile.name} meanwhile. Try again when that has finished.",
        f"在此期间，{change.profile.name} profile 被其他程序更改。请等它结束后重试。",
    )
