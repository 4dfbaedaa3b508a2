"""Finding dsh and running it, never through a shell."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from advisor.host.profile import Profile, dsh_home
from lexicon.message import AdvisorError

NODE_VARIABLE = "ADVISOR_NODE"
SCRIPT_VARIABLE = "ADVISOR_DSH"
TIMEOUT_SECONDS = 600


class Outcome(NamedTuple):
    status: int | None  # None when it ran out of time
    output: str  # both streams, as pnpm's versions disagree on where errors go


class Dsh(NamedTuple):
    command: tuple[str, ...]

    @classmethod
    def find(cls, dsh_command: str) -> "Dsh":
        """By the setting, else the DSH that started this process, else on PATH."""
        if dsh_command.strip():
            return cls(_configured(dsh_command.strip()))
        host = tuple(os.environ.get(variable, "") for variable in (NODE_VARIABLE, SCRIPT_VARIABLE))
        if all(map(os.path.isfile, host)):
            return cls(host)
        if program := shutil.which("dsh"):
            return cls((program,))
        raise AdvisorError(
            'dsh is not on PATH. Install it, or put dsh_command = "npx @deepseek-ai/dsh" in config.toml.',
            'PATH 中没有 dsh。请先安装，或在 config.toml 中写入 dsh_command = "npx @deepseek-ai/dsh"。',
        )

    def plugin(self, profile: Profile, verb: str, argument: str) -> Outcome:
        # Someone else's half install must not fail a removal or a rollback. Its scripts stay blocked.
        variables = {} if verb == "add" else {"pnpm_config_strict_dep_builds": "false"}
        command = [*self.command, "plugin", "--profile", profile.name, verb, argument]
        return run(command, TIMEOUT_SECONDS, variables=variables)

    def dump_config(self, profile: Profile) -> Outcome:
        return run([*self.command, "--profile", profile.name, "--dump-config"], TIMEOUT_SECONDS)


def find_node() -> str | None:
    return shutil.which(os.environ.get(NODE_VARIABLE) or "node")


def run(
    command: Sequence[str],
    timeout_seconds: float,
    folder: Path | None = None,
    variables: dict[str, str] | None = None,
) -> Outcome:
    # A file, unlike a pipe, lets pnpm finish its work if this process is killed.
    with tempfile.TemporaryFile() as log:
        try:
            process = subprocess.Popen(
                command,
                cwd=folder,
                env=_environment() | (variables or {}),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            raise AdvisorError(
                f"Can't run {command[0]}: {error.strerror}. Reinstall it, or set dsh_command in config.toml.",
                f"无法运行 {command[0]}：{error.strerror}。请重新安装，或在 config.toml 中设置 dsh_command。",
            ) from error
        try:
            status = process.wait(timeout_seconds)
        except subprocess.TimeoutExpired:
            status = None
        finally:
            if process.poll() is None:
                _kill_tree(process)
        log.seek(0)
        return Outcome(status, log.read().decode(errors="replace"))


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


def _environment() -> dict[str, str]:
    # pnpm needs Node, and is often installed beside it.
    folders = (os.environ.get("PATH"), os.path.dirname(os.environ.get(NODE_VARIABLE, "")))
    return dict(
        os.environ,
        PATH=os.pathsep.join(filter(None, folders)),
        DSH_HOME=str(dsh_home()),
        GIT_TERMINAL_PROMPT="0",
    )


def _kill_tree(process: "subprocess.Popen[bytes]") -> None:
    """dsh's pnpm must not go on writing to a profile that is being rolled back."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/T", "/F", "/PID", str(process.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
