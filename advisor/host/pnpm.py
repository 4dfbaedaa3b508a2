"""pnpm, with the mirror and credentials of the user and of the profile."""

import shutil
from pathlib import Path

from advisor.host.dsh import TIMEOUT_SECONDS, user_environment
from advisor.host.scratch import Outcome, Scratch
from lexicon.message import AdvisorError

_LIVE_IN_CMD = frozenset("&|^%")


def run_pnpm(scratch: Scratch, folder: Path, *arguments: str) -> Outcome:
    environment = user_environment() | {"npm_config_ignore_workspace_root_check": "true"}  # for pnpm 9
    if not (program := shutil.which("pnpm", path=environment["PATH"])):
        raise AdvisorError(
            "DSH's plugins need pnpm, which is not on PATH. Run `npm install -g pnpm` and try again.",
            "DSH 的插件需要 pnpm，但 PATH 中没有。请运行 `npm install -g pnpm` 后重试。",
        )
    return scratch.run(_command(Path(program), arguments, environment["PATH"]), environment, TIMEOUT_SECONDS, folder)


def _command(program: Path, arguments: tuple[str, ...], path: str) -> list[str]:
    """On Windows pnpm may be a batch file, whose arguments cmd.exe reads, and a pinned folder has a `&`."""
    live = " ".join(sorted(_LIVE_IN_CMD.intersection("".join(arguments))))
    if not (live and program.suffix.lower() in (".cmd", ".bat")):
        return [str(program), *arguments]
    script, node = next(program.parent.glob("node_modules/pnpm/bin/pnpm.?js"), None), shutil.which("node", path=path)
    if not (script and node):
        raise AdvisorError(
            f"Your pnpm is started through cmd.exe, which would act on the {live} in this target. "
            "Run `npm install -g pnpm`, and try again.",
            f"你的 pnpm 要经 cmd.exe 启动，而它会误解该安装目标中的 {live}。请运行 `npm install -g pnpm` 后重试。",
        )
    return [node, str(script), *arguments]
