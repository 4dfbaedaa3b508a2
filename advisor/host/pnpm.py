"""pnpm, with the mirror and credentials of the user and of the profile."""

import shutil
from pathlib import Path

from advisor.host.dsh import TIMEOUT_SECONDS, user_environment
from advisor.host.scratch import Outcome, Scratch
from lexicon.message import AdvisorError


def run_pnpm(scratch: Scratch, folder: Path, *arguments: str) -> Outcome:
    environment = user_environment() | {"npm_config_ignore_workspace_root_check": "true"}  # for pnpm 9
    if not (program := shutil.which("pnpm", path=environment["PATH"])):
        raise AdvisorError(
            "DSH's plugins need pnpm, which is not on PATH. Run `npm install -g pnpm` and try again.",
            "DSH 的插件需要 pnpm，但 PATH 中没有。请运行 `npm install -g pnpm` 后重试。",
        )
    return scratch.run([program, *arguments], environment, TIMEOUT_SECONDS, folder)
