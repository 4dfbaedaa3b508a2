"""The cause and the remedy of a failed `dsh plugin`, from its output."""

import re

from advisor.host.change import Change, command_for
from advisor.host.dsh import TIMEOUT_SECONDS, Outcome
from indexer.registry.targets import npm_package
from lexicon.message import Message
from lexicon.printable import one_line

_IGNORED_BUILDS = r"Ignored build scripts: ([\w@./:+#&, -]+)"
_GIT_BUILD_KEY = r"""allowBuilds:\s+["']?([\w@./:+#&-]{1,400})["']?: true"""
_MAX_KEYS = 10
_NETWORK = "ECONN|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|status server error|error sending request"
_ERROR_LINE = r"\W*(?:ERR_|ERROR|npm error|\w*Error\b[^(]*:)"

_NEEDS_BUILD = Message(
    "{target} needs a build script, which pnpm blocks and we never approve for you. If you trust it, "
    "add {keys} under allowBuilds in {workspace} (DSH makes that file when it first starts), and try again.",
    "{target} 需要运行构建脚本；pnpm 默认禁止，我们也不会替你批准。"
    "如果信任它，请在 {workspace}（DSH 首次启动时生成）的 allowBuilds 下加入 {keys} 后重试。",
)
NOT_A_BUNDLE = Message(
    "{target} declares no dsh.bundle, so DSH would never load it. See its page for how it is meant to be used.",
    "{target} 没有声明 dsh.bundle，DSH 不会加载它。请查看它的页面了解正确用法。",
)
_TIMED_OUT = Message(
    "dsh did not finish within {minutes} minutes. Check the network and your npm mirror, and try again.",
    "dsh 在 {minutes} 分钟内没有完成。请检查网络和 npm 镜像后重试。",
)
_UNKNOWN = Message(
    "dsh failed with status {status}: {excerpt}. For its full output, run `{dsh_command}`.",
    "dsh 失败，状态码 {status}：{excerpt}。运行 `{dsh_command}` 可查看完整输出。",
)
# The first sign that shows decides, so a specific one comes before a general one.
_SIGNS = {
    r"pnpm not found on PATH|'pnpm' (?:is not recognized|不是)": Message(
        "dsh needs pnpm, which is not on PATH. Run `npm install -g pnpm` and try again.",
        "dsh 需要 pnpm，但 PATH 中没有。请运行 `npm install -g pnpm` 后重试。",
    ),
    "ERR_PNPM_GIT_DEP_PREPARE_NOT_ALLOWED|ERR_PNPM_IGNORED_BUILDS": _NEEDS_BUILD,
    "ERR_PNPM_CANNOT_REMOVE_MISSING_DEPS": Message(
        "{target} is no longer in the profile. There is nothing to remove.",
        "{target} 已不在该 profile 中，无需卸载。",
    ),
    "ERR_PNPM_NO_MATCHING_VERSION|ERR_PNPM_NO_MATURE_MATCHING_VERSION": Message(
        "Your npm registry has no usable version of {target}, or of a package that it needs. "
        "A new release can take a day to arrive: try again later.",
        "你的 npm 源中没有 {target}（或其依赖）的可用版本。新版本可能要一天后才可用，请稍后重试。",
    ),
    "ERR_PNPM_FETCH_40[13]": Message(
        "Your npm registry refused access to {target}. Check the registry and the login in your .npmrc.",
        "你的 npm 源拒绝访问 {target}。请检查 .npmrc 中的源地址和登录信息。",
    ),
    "ENOSPC": Message("The disk is full. Free some space and try again.", "磁盘已满。请清理空间后重试。"),
    r"\b(?:EACCES|EPERM|EBUSY|EROFS)\b": Message(
        "pnpm could not write to {folder} or to its own store. Check your rights there, or close DSH, and try again.",
        "pnpm 无法写入 {folder} 或它自己的存储目录。请检查权限，或关闭 DSH 后重试。",
    ),
    "spawn git ENOENT": Message(
        "{target} needs git, which is not on PATH. Install git and try again.",
        "安装 {target} 需要 git，但 PATH 中没有。请安装 git 后重试。",
    ),
    "git ls-remote|ERR_PNPM_GIT_|Could not resolve .* to a commit": Message(
        "git could not fetch {target}. Check that GitHub is reachable and that the repository and ref exist.",
        "git 无法获取 {target}。请确认能访问 GitHub，且该仓库和分支仍然存在。",
    ),
    # pnpm 12 has one code for a missing package and for a registry that is down.
    rf"(?s)ERR_PNPM_FETCH_404|ADD_RESOLVE_LATEST(?!.*(?:{_NETWORK}))": Message(
        "{target}, or a package that it needs, was not found. It may be unpublished, or missing from your "
        "npm mirror: try another mirror or another plugin.",
        "找不到 {target}（或其依赖）。它可能已下架，或你的 npm 镜像尚未同步：请换一个镜像或另选插件。",
    ),
    f"ERR_PNPM_META_FETCH_FAIL|ERR_PNPM_FETCH_5|{_NETWORK}": Message(
        "pnpm could not download {target}. Check the network, your proxy and your npm mirror, and try again.",
        "pnpm 无法下载 {target}。请检查网络、代理和 npm 镜像后重试。",
    ),
}


def diagnose(change: Change, outcome: Outcome, earlier_packages: set[str]) -> Message:
    """`earlier_packages` are those that the profile held before the change."""
    if outcome.status is None:
        return explain(_TIMED_OUT, change, minutes=TIMEOUT_SECONDS // 60)
    blocked = blocked_scripts(outcome.output)
    blockers = earlier_packages.intersection(blocked) - {npm_package(change.target)}
    if blockers and "ERR_PNPM_IGNORED_BUILDS" in outcome.output:
        blocker = min(blockers)
        remove = command_for("remove", blocker, change.profile)
        return Message(
            f"{blocker} is half installed, with a blocked build script, and makes every install fail. Run `{remove}`.",
            f"{blocker} 的构建脚本被拦下，处于半安装状态，导致所有安装都失败。请运行 `{remove}`。",
        )
    for sign, cause in _SIGNS.items():
        if re.search(sign, outcome.output):
            keys = ", ".join(f'`"{key}": true`' for key in blocked or [change.target])
            return explain(cause, change, keys=keys)
    return explain(
        _UNKNOWN,
        change,
        status=outcome.status,
        excerpt=excerpt(outcome.output),
        dsh_command=change.dsh_command,
    )


def explain(template: Message, change: Change, **details: object) -> Message:
    folder = change.profile.folder
    details |= {"target": change.target, "folder": folder, "workspace": folder / "pnpm-workspace.yaml"}
    return Message(*(text.format(**details) for text in template))


def excerpt(output: str) -> str:
    """The most telling line, short and in quotes, since a package can write what it likes there."""
    lines = [line for line in output.splitlines() if line.strip()] or ["no output"]
    telling = next((line for line in lines if re.match(_ERROR_LINE, line)), lines[-1])
    return '"' + one_line(telling, 240).replace('"', "'") + '"'


def blocked_scripts(output: str) -> list[str]:
    """The packages whose build scripts pnpm did not run, as `allowBuilds` names them."""
    specs = " ".join(re.findall(_IGNORED_BUILDS, output)).replace(",", " ").split()
    names = [npm_package(spec) or spec for spec in specs] + re.findall(_GIT_BUILD_KEY, output)
    return list(dict.fromkeys(names))[:_MAX_KEYS]
