"""Booting with the plugin, and telling its faults from those that were there without it."""

import re

from advisor.host.diagnosis import quoted
from advisor.host.profile import ProfileFiles, dsh_home, profiles_folder
from advisor.host.rehearsal import boot as booting
from advisor.host.rehearsal.boot import HUNG, Boot, Cast, Failure
from advisor.host.rehearsal.composition import Composition
from advisor.host.rehearsal.declarations import declarations_in
from advisor.host.scratch import Scratch
from lexicon.message import AdvisorError, Message

_DESKTOP_STAND_IN = ["@deepseek-ai/dsh-base", "@deepseek-ai/dsh-web-app"]
_SETTING = (
    r"(?i:api.?key|\bkey\b|(?<!unexpected )token|secret|credential|password|\bconfig(?:ur\w+)?\b|setting|app.?id"
    r"|environment variable|\benv\b|webhook|endpoint|base.?url|密钥|令牌|配置|凭[据证]|环境变量)|\b[A-Z]+(?:_[A-Z]+)+\b"
)
_LACKING = r"(?i)missing|requir|\bnot? |unset|empty|must|need|please|\bset\b|provide|缺|未|必|需要|请|为空"
_BUG = r"SyntaxError|ReferenceError|ERR_|Cannot find|is not (?:a function|defined|iterable)|export named|without inject"


def rehearse(scratch: Scratch, composition: Composition, label: str) -> list[Message]:
    """Raises unless DSH runs with the plugin. Returns what the user should know."""
    trial = _Trial(scratch, composition, label)
    seen, cast = trial.boot_with_what_it_needs()
    failures = trial.new_failures(seen, cast)
    if not failures:
        trial.check_clashes(seen)
        return []
    failure = min(failures, key=lambda each: (not each.error, asks_for_settings(each.error)))
    if failure.error and asks_for_settings(failure.error):
        return [trial.settle_settings(failure, cast)]
    raise trial.refusal(failure)


def asks_for_settings(error: str) -> bool:
    return bool(re.search(_SETTING, error) and re.search(_LACKING, error) and not re.search(_BUG, error))


class _Trial:
    def __init__(self, scratch: Scratch, composition: Composition, label: str) -> None:
        self._scratch, self._composition, self._label = scratch, composition, label
        self._change, self._draft = composition.change, composition.draft
        self._own_ids = [row.id for row in composition.own_rows]
        # DSH's own packages that the user has added. An MCP server is a program of theirs, and provides no service.
        self._users_modules = [
            row.module
            for row in composition.rows
            if row.origin not in self._draft.bundles() and not row.is_off
            if row.module.startswith("@deepseek-ai/") and row.package != "@deepseek-ai/dsh-mcp-client"
        ]

    def boot_with_what_it_needs(self) -> tuple[Boot, Cast]:
        """Alone at first. A neighbour joins only if it provides a service that is waited for."""
        composition = self._composition
        hosts = _DESKTOP_STAND_IN if self._change.profile.is_desktop else composition.host_bundles
        cast = Cast(hosts, [self._change.package], [], [row.package for row in composition.own_rows])
        while True:
            seen = self._boot(cast)
            if not (missing := {service for failure in seen.failures for service in failure.missing}):
                return seen, cast
            neighbours = composition.neighbours.items()
            if providers := [name for name, has in neighbours if missing & has.services and name not in cast.plugins]:
                cast = cast._replace(plugins=providers + cast.plugins)
            elif self._users_modules and not cast.modules:
                cast = cast._replace(modules=self._users_modules)
            else:
                return seen, cast

    def new_failures(self, seen: Boot, cast: Cast) -> list[Failure]:
        if all(failure.row in self._own_ids and failure.error for failure in seen.failures):
            return seen.failures
        without = self._boot(cast._replace(plugins=cast.plugins[:-1], also_needed=[])).failures
        if (broken := next((each for each in without if not each.row), None)) and cast.plugins[:-1] + cast.modules:
            # What it builds on can't start here, most likely for want of its settings.
            return [broken._replace(error=f"{', '.join(cast.plugins[:-1] + cast.modules)}: {broken.error}")]
        if broken:
            said = quoted(broken.error or ", ".join(broken.missing))
            raise AdvisorError(
                f"Your dsh does not start even without {self._label}, so that could not be tried: {said}. "
                "Reinstall DSH, or try again when the machine is less busy.",
                f"即使不装 {self._label}，你的 dsh 也无法启动，无从试运行：{said}。请重装 DSH，或待机器空闲时重试。",
            )
        new = [failure for failure in seen.failures if failure not in without]
        lacking = [each for each in without if asks_for_settings(each.error)]
        return lacking if lacking and cast.plugins[:-1] and new and not any(each.error for each in new) else new

    def check_clashes(self, seen: Boot) -> None:
        """With what the profile has and the rehearsal left out."""
        neighbours = self._composition.neighbours
        services = {service for service, row in seen.services.items() if row in self._own_ids}
        tools = declarations_in(self._draft.folder_of(self._change.package)).tools.intersection(seen.tools)
        for neighbour, has in neighbours.items():
            for name in sorted(services & has.services | tools & has.tools):
                raise AdvisorError(
                    f"{self._label} clashes with the installed {neighbour}: both provide {quoted(name)}. "
                    "Remove that one first, or choose another plugin.",
                    f"{self._label} 与已安装的 {neighbour} 冲突：两者都提供 {quoted(name)}。请先卸载后者，或另选插件。",
                )
        off = {row.id for row in self._composition.rows if row.is_off}
        for service in (service for row in self._own_ids if row not in off for service in seen.needs.get(row, ())):
            is_replaced = self._users_modules or any(service in has.services for has in neighbours.values())
            if (provider := seen.services.get(service)) in off and not is_replaced:
                raise AdvisorError(
                    f"{self._label} needs the row {quoted(provider)}, which is switched off in this profile. "
                    "Switch it on, or choose another plugin.",
                    f"{self._label} 需要条目 {quoted(provider)}，而它在该 profile 中已停用。请启用它，或另选插件。",
                )

    def settle_settings(self, failure: Failure, cast: Cast) -> Message:
        """The rehearsal has none of the user's settings, so only they can say that DSH has what is asked for."""
        change, asked = self._change, quoted(failure.error)
        is_working = change.package in change.profile.installed() and change.profile.manifest_of(change.package)
        if change.configured or (is_working and failure in self._boot(cast, change.profile).failures):
            return Message(
                f"It could be tried only up to where it asks for its settings: {asked}.",
                f"试运行只进行到它索要配置为止：{asked}。",
            )
        row, home = quoted(next(iter(self._own_ids), change.package)), dsh_home()
        then = Message(f"run `{change.command} --configured`", f"运行 `{change.command} --configured`")
        if change.profile.is_desktop:
            then = Message("install it from Desktop's plugin page", "在桌面版的插件页面安装")
        raise AdvisorError(
            f"{self._label} does not start without its own key or settings. It asked for: {asked}. Put a variable "
            f"in {home / '.env'}, or settings under the row {row} in {change.profile.patch_file}; then {then.en}.",
            f"{self._label} 缺少自己的密钥或配置，无法启动。它的提示是：{asked}。请把环境变量写入 {home / '.env'}，"
            f"或在 {change.profile.patch_file} 的条目 {row} 下写入配置，然后{then.zh}。",
        )

    def refusal(self, failure: Failure) -> AdvisorError:
        label, profile, seconds = self._label, self._change.profile.name, booting.BOOT_SECONDS
        if failure == HUNG:
            return AdvisorError(
                f"{label} never finishes loading: with it, DSH was not up within {seconds} seconds. "
                "Tell its author, or choose another plugin.",
                f"{label} 一直加载不完：装上它后 DSH 在 {seconds} 秒内未能启动。请告知作者，或另选插件。",
            )
        if "Cannot find package '@deepseek-ai/" in failure.error and booting.is_out_of_dshs_reach(self._draft):
            link, target = self._draft.folder.parent / "node_modules", profiles_folder() / "node_modules"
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

    def _boot(self, cast: Cast, source: ProfileFiles | None = None) -> Boot:
        return booting.boot(self._scratch, self._change.dsh, source or self._draft, cast)
