"""The cause and the remedy of a failed run of pnpm or git, from its output."""

import re
from urllib.parse import unquote

from advisor.host.commands import remove_command
from advisor.host.profile import Profile
from advisor.host.scratch import Outcome
from indexer.registry.identity import github_place, identity_of_dependency
from indexer.registry.targets import npm_package
from lexicon.message import AdvisorError, Message
from lexicon.printable import one_line

_IGNORED_BUILDS = r"Ignored build scripts: ([\w@./:+#&, -]+)"
_GIT_BUILD_KEY = r"""allowBuilds:\s+["']?([\w@./:+#&-]{1,400})["']?: true"""
_MAX_KEYS = 10
_NETWORK = "ECONN|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|status server error|returned HTTP 5|error sending request"
_ERROR_LINE = r"\W*(?:ERR_|ERROR|npm error|fatal:|message\W|\w*Error\b[^(]*:)"
_CAUSE_LINE = r"(?m)^ *[╰├]─▶ (.+)"  # pnpm 12's error line has only a code
_GONE = "FETCH_404|HTTP 404|MATCHING_VERSION|LINKED_PKG|NO_IMPORTER|ENOENT|does not exist|ls-remote|to a commit"

_NEEDS_BUILD = Message(
    "{target} needs a build script, which pnpm blocks and we never approve for you. If you trust it, "
    "add {keys} under allowBuilds in {workspace} (DSH makes that file when it first starts), and try again.",
    "{target} 需要运行构建脚本；pnpm 默认禁止，我们也不会替你批准。"
    "如果信任它，请在 {workspace}（DSH 首次启动时生成）的 allowBuilds 下加入 {keys} 后重试。",
)
NEEDS_GIT = Message(
    "{target} needs git, which is not on PATH. Install git and try again.",
    "安装 {target} 需要 git，但 PATH 中没有。请安装 git 后重试。",
)
GIT_FAILED = Message(
    "git could not fetch {target}: {excerpt}. Check that GitHub is reachable and that the repository and ref exist.",
    "git 无法获取 {target}：{excerpt}。请确认能访问 GitHub，且该仓库和分支仍然存在。",
)
_TIMED_OUT = Message(
    "Fetching {target} took too long. Check the network and your npm mirror, and try again.",
    "获取 {target} 超时。请检查网络和 npm 镜像后重试。",
)
_UNKNOWN = Message(
    "pnpm or git failed on {target}, with status {status}: {excerpt}. Mend what it names, and try again.",
    "pnpm 或 git 处理 {target} 时失败，状态码 {status}：{excerpt}。请按其提示处理后重试。",
)
# The first sign that shows decides, so a specific one comes before a general one.
_SIGNS = {
    r"UNEXPECTED_(?:VIRTUAL_)?STORE|MODULES_BREAKING|ERR_PNPM_\w+_DIFF|REMOVE_MODULES_DIR": Message(
        "The profile was already in trouble: its packages came from another pnpm store, version or setting. "
        "Run `CI=true {dsh} plugin --profile {profile} install --force`, and try again.",
        "该 profile 原本就有问题：其中的包来自另一个 pnpm 存储目录、版本或配置。"
        "请运行 `CI=true {dsh} plugin --profile {profile} install --force` 后重试。",
    ),
    "ERR_PNPM_GIT_DEP_PREPARE_NOT_ALLOWED|ERR_PNPM_IGNORED_BUILDS": _NEEDS_BUILD,
    "ERR_PNPM_TARBALL_INTEGRITY|ERR_PNPM_BAD_TARBALL_SIZE": Message(
        "A download for {target} does not match its checksum. Try again, or use another npm mirror.",
        "{target} 的下载内容与校验值不符。请重试，或换一个 npm 镜像。",
    ),
    "ERR_PNPM_NO_MATCHING_VERSION|NO_MATURE_MATCHING_VERSION|ETARGET|No match(?:ing version)? found": Message(
        "Your npm registry has no usable version of {target}, or of a package that it needs. "
        "A new release can take a day to arrive: try again later.",
        "你的 npm 源中没有 {target}（或其依赖）的可用版本。新版本可能要一天后才可用，请稍后重试。",
    ),
    r"ERR_PNPM_FETCH_40[13]|\bE40[13]\b|returned HTTP 40[13]|client error \(40[13]": Message(
        "Your npm registry refused access to {target}. Check the registry and the login in your .npmrc.",
        "你的 npm 源拒绝访问 {target}。请检查 .npmrc 中的源地址和登录信息。",
    ),
    "ENOSPC|No space left|not enough space": Message(
        "The disk is full. Free some space and try again.", "磁盘已满。请清理空间后重试。"
    ),
    r"\b(?:EACCES|EPERM|EBUSY|EROFS)\b|(?:denied\.?|not permitted|Read-only file system) \(os error": Message(
        "pnpm could not write to {folder} or to its own store. Check your rights there, or close DSH, and try again.",
        "pnpm 无法写入 {folder} 或它自己的存储目录。请检查权限，或关闭 DSH 后重试。",
    ),
    "spawn git ENOENT|GIT_NOT_FOUND": NEEDS_GIT,
    "git (?:ls-remote|clone|fetch)|ERR_PNPM_GIT_|Could not resolve .* to a commit": GIT_FAILED,
    # pnpm 12 has one code for a missing package and for a registry that is down.
    rf"(?s)ERR_PNPM_FETCH_404|\bE404\b|returned HTTP 404|ADD_RESOLVE_LATEST(?!.*(?:{_NETWORK}))": Message(
        "{target}, or a package that it needs, was not found: {excerpt}. It may be unpublished, or missing from your "
        "npm mirror: try another mirror or another plugin.",
        "找不到 {target}（或其依赖）：{excerpt}。它可能已下架，或你的 npm 镜像尚未同步：请换一个镜像或另选插件。",
    ),
    f"ERR_PNPM_META_FETCH_FAIL|ERR_PNPM_FETCH_5|fetch failed|{_NETWORK}": Message(
        "pnpm could not download {target}. Check the network, your proxy and your npm mirror, and try again.",
        "pnpm 无法下载 {target}。请检查网络、代理和 npm 镜像后重试。",
    ),
}


def diagnose(
    outcome: Outcome, target: str, profile: Profile, package: str | None = None, dsh: str = "dsh"
) -> AdvisorError:
    """With `package`, the one being changed, a fault of any other in the profile is named as that one's."""
    if outcome.status is None:
        return explain(_TIMED_OUT, target, profile, outcome)
    if package and (fault := _earlier_fault(outcome.output, profile, package)):
        return fault
    cause = next((cause for sign, cause in _SIGNS.items() if re.search(sign, outcome.output)), _UNKNOWN)
    return explain(cause, target, profile, outcome, dsh)


def explain(template: Message, target: str, profile: Profile, outcome: Outcome, dsh: str = "dsh") -> AdvisorError:
    details = {
        "dsh": dsh,
        "target": target,
        "profile": profile.name,
        "folder": profile.folder,
        "workspace": profile.folder / "pnpm-workspace.yaml",
        "status": outcome.status,
        "excerpt": excerpt(outcome.output),
        "keys": ", ".join(f'`"{key}": true`' for key in blocked_scripts(outcome.output) or [target]),
    }
    return AdvisorError(template.en.format(**details), template.zh.format(**details))


def _earlier_fault(output: str, profile: Profile, package: str) -> AdvisorError | None:
    # pnpm names the dependency that it can't get as the root of a chain, or else in its error.
    lines = re.findall(r"(?m)^.*(?:ERR_PNPM_|ENOENT|ERROR|─▶|Failed to resolve).*", output)
    errors = unquote(" ".join(re.findall("installing the dependencies of.*", output) or lines))
    is_gone = re.search(_GONE, " ".join(lines))
    for other, spec in profile.dependencies().items():
        if other == package:
            continue
        remove = remove_command(other, profile)
        if "ERR_PNPM_IGNORED_BUILDS" in output and other in blocked_scripts(output):
            return AdvisorError(
                f"The profile was already in trouble: {other} is half installed, with a blocked build script, "
                f"and makes every install fail. Run `{remove}`, and try again.",
                f"该 profile 原本就有问题：{other} 的构建脚本被拦下，处于半安装状态，导致所有安装都失败。"
                f"请运行 `{remove}` 后重试。",
            )
        repository, _ = github_place(identity_of_dependency(other, spec) or "")
        source = repository or (spec.rstrip("/").rpartition("/")[2] if ":" in spec else "") or other
        if is_gone and re.search(rf"(?i)(?<![\w@.-]){re.escape(source)}(?:\.git|/-/|[@:'\"\s]|$)", errors):
            return AdvisorError(
                f"The profile was already in trouble: its package {other} can no longer be fetched, which makes "
                f"every install fail. Run `{remove}`, and try again.",
                f"该 profile 原本就有问题：其中的 {other} 已无法获取，导致所有安装都失败。请运行 `{remove}` 后重试。",
            )
    return None


def excerpt(output: str) -> str:
    """The most telling line, short and in quotes, since a package can write what it likes there."""
    lines = [line for line in output.splitlines() if line.strip()] or ["no output"]
    errors = re.findall(_CAUSE_LINE, output) or [line for line in lines if re.match(_ERROR_LINE, line)] or lines[-1:]
    telling = next((line for line in errors if line.startswith("fatal:")), errors[0])  # git's word, inside pnpm's
    return quoted(telling)


def quoted(text: str) -> str:
    return '"' + one_line(text, 300).replace('"', "'").replace("`", "'") + '"'


def blocked_scripts(output: str) -> list[str]:
    """The packages whose build scripts pnpm did not run, as `allowBuilds` names them."""
    specs = " ".join(re.findall(_IGNORED_BUILDS, output)).replace(",", " ").split()
    names = [npm_package(spec) or spec for spec in specs] + re.findall(_GIT_BUILD_KEY, output)
    return list(dict.fromkeys(names))[:_MAX_KEYS]
