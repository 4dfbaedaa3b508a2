"""Carrying out a change that a person agreed to. A failure leaves the profile as it was."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock

from advisor.host import diagnosis
from advisor.host.change import Change, command_for
from advisor.host.load_check import load_failure
from advisor.host.profile import package_of
from indexer.cache.atomic import write_atomically
from indexer.registry.targets import CORE_PACKAGES
from lexicon.message import AdvisorError, Message

_PNPM_FILES = ("package.json", "pnpm-lock.yaml", "pnpm-workspace.yaml")


def carry_out(change: Change, lock_folder: Path) -> Message:
    """Returns what to tell the user. Changes take turns, or one's rollback would undo another."""
    lock_folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with filelock.FileLock(lock_folder / "profiles.lock"), _rolled_back_on_failure(change):
        return _install(change) if change.action == "install" else _remove(change)


def _install(change: Change) -> Message:
    profile = change.profile
    before = profile.dependencies()
    outcome = change.dsh.plugin(profile, "add", change.target)
    if outcome.status != 0:
        raise AdvisorError(*diagnosis.diagnose(change, outcome, set(before)))
    package = _added_package(change, before)
    if package in CORE_PACKAGES or package not in profile.installed():
        raise AdvisorError(*diagnosis.explain(diagnosis.NOT_A_BUNDLE, change))
    if failure := load_failure(change.dsh, profile, package):
        raise AdvisorError(
            f"{package} fails to load and would stop DSH from starting: {failure}. Tell its author, or choose another.",
            f"{package} 无法加载，会导致 DSH 不能启动：{failure}。请告知作者，或另选插件。",
        )
    undo = command_for("remove", package, profile)
    en = f"Installed {package} in the profile {profile.name}. Restart DSH to load it. To undo: `{undo}`."
    zh = f"已将 {package} 安装到 {profile.name} profile。重启 DSH 后生效。如需撤销：`{undo}`。"
    if package in before and not package_of(change.target, before):  # git names it only now
        en += f" It replaced another {package}, from {before[package]}."
        zh += f"它替换了原有的同名包（{before[package]}）。"
    if diagnosis.blocked_scripts(outcome.output):  # before version 11, pnpm only warns
        en += f" pnpm skipped build scripts; to allow them, run `pnpm approve-builds` in {profile.folder}."
        zh += f"pnpm 跳过了构建脚本；如果插件需要它们，请在 {profile.folder} 中运行 `pnpm approve-builds`。"
    return Message(en, zh)


def _added_package(change: Change, before: dict[str, str]) -> str:
    """A git install takes its name from its own package.json."""
    after = change.profile.dependencies()
    changed = {package: spec for package, spec in after.items() if before.get(package) != spec}
    package = package_of(change.target, changed) or package_of(change.target, after) or next(iter(changed), None)
    if not package:
        raise AdvisorError(
            f"dsh reported success, but {change.profile.manifest_file} does not list {change.target}. "
            "Check DSH_HOME and dsh_command.",
            f"dsh 报告成功，但 {change.profile.manifest_file} 中没有 {change.target}。请检查 DSH_HOME 和 dsh_command。",
        )
    return package


def _remove(change: Change) -> Message:
    package, profile = change.target, change.profile
    outcome = change.dsh.plugin(profile, "remove", package)
    if outcome.status != 0:
        raise AdvisorError(*diagnosis.diagnose(change, outcome, set(profile.dependencies())))
    return Message(
        f"Removed {package} from the profile {profile.name}. Restart DSH to unload it.",
        f"已从 {profile.name} profile 中卸载 {package}。重启 DSH 后生效。",
    )


@contextmanager
def _rolled_back_on_failure(change: Change) -> Iterator[None]:
    profile = change.profile
    existed, saved = profile.folder.exists(), _read_files(profile.folder)

    def roll_back() -> bool:
        if existed:
            return _restore(change, saved)
        shutil.rmtree(profile.folder, ignore_errors=True)
        return True

    try:
        yield
    except AdvisorError as error:
        repair = f"dsh plugin --profile {profile.name} install"
        en, zh = (
            (" The profile is as it was.", "profile 已保持原样。")
            if roll_back()
            else (
                f" The profile's files are restored; run `{repair}` to restore its packages too.",
                f"profile 的配置文件已还原；请运行 `{repair}` 还原其中的包。",
            )
        )
        raise AdvisorError(error.message.en + en, error.message.zh + zh) from error
    except BaseException:  # Ctrl-C too
        roll_back()
        raise


def _restore(change: Change, saved: dict[Path, bytes | None]) -> bool:
    """Puts the files back, and has pnpm bring node_modules in line with them. False if it could not."""
    if _read_files(change.profile.folder) == saved:
        return True
    _restore_files(saved)
    try:
        return change.dsh.plugin(change.profile, "install", "--no-frozen-lockfile").status == 0
    finally:
        _restore_files(saved)  # pnpm and dsh rewrite them


def _read_files(folder: Path) -> dict[Path, bytes | None]:
    files = ((folder / name).resolve() for name in _PNPM_FILES)
    return {file: file.read_bytes() if file.exists() else None for file in files}


def _restore_files(saved: dict[Path, bytes | None]) -> None:
    for file, content in saved.items():
        if content is None:
            file.unlink(missing_ok=True)
        elif not file.exists() or file.read_bytes() != content:
            write_atomically(file, content)
