"""What the user is told when a plugin does not start in the rehearsal."""

import re

from advisor.host.diagnosis import quoted
from advisor.host.plan.change import Change
from advisor.host.profile import ProfileFiles, dsh_home, profiles_folder
from advisor.host.rehearsal import boot
from advisor.host.rehearsal.boot import HUNG, Failure
from lexicon.message import AdvisorError, Message


def of_failure(change: Change, draft: ProfileFiles, label: str, failure: Failure) -> AdvisorError:
    profile, seconds = change.profile.name, boot.BOOT_SECONDS
    if failure == HUNG:
        return AdvisorError(
            f"{label} never finishes loading: with it, DSH was not up within {seconds} seconds. "
            "Tell its author, or choose another plugin.",
            f"{label} 一直加载不完：装上它后 DSH 在 {seconds} 秒内未能启动。请告知作者，或另选插件。",
        )
    if "Cannot find package '@deepseek-ai/" in failure.error and boot.is_out_of_dshs_reach(draft):
        link, target = draft.folder.parent / "node_modules", profiles_folder() / "node_modules"
        return AdvisorError(
            f"The profile {profile} is a link to a folder where {label} can't find DSH's own packages. "
            f"Make {link} a link to {target}, and try again.",
            f"{profile} profile 是一个链接，{label} 在它指向的目录中找不到 DSH 自带的包。"
            f"请把 {link} 链接到 {target} 后重试。",
        )
    if not failure.error:
        services = quoted(", ".join(failure.missing[:3]))
        return AdvisorError(
            f"{label} leaves DSH waiting for the service {services}, which nothing in the profile {profile} "
            "provides. It may be meant for another kind of profile, or need another plugin first: see its page.",
            f"{label} 会让 DSH 一直等待服务 {services}，而 {profile} profile 中没有任何组件提供它。"
            "它可能适用于另一类 profile，或需要先安装其他插件：请查看它的页面。",
        )
    return AdvisorError(
        f"{label} fails when DSH starts it: {quoted(failure.error)}. Tell its author, or choose another plugin.",
        f"{label} 在 DSH 中启动失败：{quoted(failure.error)}。请告知作者，或另选插件。",
    )


def for_settings(change: Change, label: str, rows: list[str], asked: str, last_error: str) -> AdvisorError:
    row, variables, patch = quoted(next(iter(rows), change.package)), dsh_home() / ".env", change.profile.patch_file
    said = Message(quoted(asked), quoted(asked))
    if last_error != asked:
        said = Message(f"{said.en}, and stopped at {quoted(last_error)}", f"{said.zh}，并停在 {quoted(last_error)}")
    command = f"{change.command} --configured"
    then = Message(
        f"install it again. If DSH has it already, run `{command}` yourself in a terminal",
        f"重新安装。如果 DSH 已有该配置，请亲自在终端运行 `{command}`",
    )
    if change.profile.is_desktop:
        then = Message(
            "restart Desktop and install it again, or use its plugin page", "重启桌面版并重新安装，或使用它的插件页面"
        )
    return AdvisorError(
        f"{label} does not start without its own key or settings. It asked for: {said.en}. Put a variable "
        f"in {variables}, or settings under the row {row} in {patch}; then {then.en}.",
        f"{label} 缺少自己的密钥或配置，无法启动。它的提示是：{said.zh}。请把环境变量写入 {variables}，"
        f"或在 {patch} 的条目 {row} 下写入配置，然后{then.zh}。",
    )


def of_users_settings(change: Change, label: str, rows: list[str], error: str) -> AdvisorError:
    said, row = quoted(re.sub(" but got .*", "", error)), quoted(", ".join(rows))  # what it got was a stand-in
    return AdvisorError(
        f"{label} does not accept the settings that you have under the row {row}: {said}. See its page, change them "
        f"in {change.profile.patch_file} or the home's cordis.patch.yml, and try again.",
        f"{label} 不接受你在条目 {row} 下的配置：{said}。请参照它的页面，"
        f"在 {change.profile.patch_file} 或主目录的 cordis.patch.yml 中修改后重试。",
    )
