"""Finding the user's dsh, and what its version means."""

import json
import os
import re
import shlex
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from advisor.host.diagnosis import excerpt
from advisor.host.profile import DESKTOP_PROFILE, dsh_home, running_profile
from advisor.host.scratch import Outcome, Scratch
from indexer.registry.compatibility import satisfies, version_key
from lexicon.command import as_typed
from lexicon.message import AdvisorError

NODE_VARIABLE = "ADVISOR_NODE"
SCRIPT_VARIABLE = "ADVISOR_DSH"
TIMEOUT_SECONDS = 600


class Dsh(NamedTuple):
    command: tuple[str, ...]  # past any npx or version manager, which need the user's own home to work
    version: str
    typed: str = "dsh"  # for a command that the user is to run

    @classmethod
    def find(cls, dsh_command: str, scratch: Scratch) -> Dsh:
        command, environment = find_command(dsh_command), user_environment()
        environment["NODE_OPTIONS"] = f"{environment.get('NODE_OPTIONS', '')} {preloading('locate.cjs')}"
        outcome = scratch.run([*command, "--version"], environment, TIMEOUT_SECONDS)
        if outcome.status != 0 or not (version := next(filter(version_key, outcome.stdout.split()), None)):
            shown, said = " ".join(command), excerpt(re.sub("(?m)^launcher: .*", "", outcome.output))
            raise AdvisorError(
                f"`{shown} --version` gave no version: {said}. Reinstall DSH, or set dsh_command in config.toml.",
                f"`{shown} --version` 没有给出版本号：{said}。请重新安装 DSH，或在 config.toml 中设置 dsh_command。",
            )
        launchers = re.findall("(?m)^launcher: (.*)", outcome.stderr)
        return cls(tuple(json.loads(launchers[-1])) if launchers else command, version, typed_command(dsh_command))

    @property
    def manages_plugins(self) -> bool:
        """From 0.2 it loads a new plugin while it runs, and lets the user allow one that doesn't fit."""
        return satisfies(self.version, ">=0.2")

    @property
    def standard_profiles(self) -> tuple[str, ...]:
        return ("headless", "web", *(("acp", "sdk", "sdk-minimal") if self.manages_plugins else ()))

    def dump_config(self, scratch: Scratch, profile_name: str, home: Path | None = None) -> Outcome:
        """Composes the profile's rows without running any. A standard profile is made if it is missing."""
        environment = user_environment() | {"DSH_HOME": str(home or dsh_home())}
        command = [*self.command, "--profile", profile_name, "--dump-config"]
        return scratch.run(command, environment, TIMEOUT_SECONDS, scratch.folder)


def find_command(dsh_command: str) -> tuple[str, ...]:
    """By the setting, else the DSH that started this process, else on PATH."""
    if dsh_command.strip():
        return _configured(dsh_command.strip())
    program = shutil.which("dsh")
    runtime, script = (os.environ.get(variable, "") for variable in (NODE_VARIABLE, SCRIPT_VARIABLE))
    # Desktop's own program may open a window, so there it is the last resort.
    if os.path.isfile(runtime) and not (program and running_profile() == DESKTOP_PROFILE):
        if os.path.isfile(script) and not os.path.samefile(runtime, script):
            return runtime, script
        if Path(runtime).stem != "node":  # one executable, whose script is inside it
            return (runtime,)
    if program:
        return (program,)
    raise AdvisorError(
        'dsh is not on PATH. Install it, or put dsh_command = "npx @deepseek-ai/dsh" in config.toml.',
        'PATH 中没有 dsh。请先安装，或在 config.toml 中写入 dsh_command = "npx @deepseek-ai/dsh"。',
    )


def typed_command(dsh_command: str) -> str:
    """How the user starts this dsh in a terminal. npx puts one on PATH, but only for what it runs."""
    on_path = shutil.which("dsh")
    if dsh_command.strip() or not on_path or "node_modules" in Path(on_path).parts:
        with suppress(AdvisorError):
            return " ".join(map(as_typed, find_command(dsh_command)))
    return "dsh"


def user_environment() -> dict[str, str]:
    """For dsh, pnpm and git, which need the user's mirror and credentials. Never for a plugin's code."""
    # pnpm needs Node, and is often installed beside it.
    folders = (os.environ.get("PATH"), os.path.dirname(os.environ.get(NODE_VARIABLE, "")))
    environment = dict(
        os.environ,
        PATH=os.pathsep.join(filter(None, folders)),
        DSH_HOME=str(dsh_home()),
        GIT_TERMINAL_PROMPT="0",
        NO_COLOR="1",
    )
    # The first would make DSH's one executable act as plain Node.
    for variable in ("PKG_EXECPATH", "FORCE_COLOR", "GIT_DIR", "GIT_WORK_TREE"):
        environment.pop(variable, None)
    return environment


def preloading(script: str) -> str:
    """For NODE_OPTIONS."""
    return f"--require {json.dumps(str(Path(__file__).parent / script), ensure_ascii=False)}"


def _configured(dsh_command: str) -> tuple[str, ...]:
    words = shlex.shlex(dsh_command, posix=True)
    words.whitespace_split, words.escape, words.commenters = True, "", ""  # a backslash is part of a path
    with suppress(ValueError):  # an unclosed quote
        program, *arguments = [dsh_command] if os.path.isfile(dsh_command) else words
        if found := shutil.which(os.path.expanduser(program)):
            return (found, *arguments)
    raise AdvisorError(
        f"dsh_command names no program that can be run: {dsh_command}. Correct it, and quote a path with spaces.",
        f"dsh_command 指向的程序无法运行：{dsh_command}。请更正；含空格的路径要加引号。",
    )
