"""The real dsh in a scratch folder, with a scripted model, an npm registry on loopback and a GitHub on disk."""

import os
import subprocess
from contextlib import contextmanager

import pytest

from tests.dsh.model import Model, prompt_for
from tests.dsh.registry import GitHub, Registry
from tests.dsh.tools import OLD, PATIENCE_SECONDS, PROGRAMS, tools_folder
from tests.dsh.web import open_web
from tests.support import serve


class RealDsh:
    def __init__(self, version, folder):
        self.version, self.is_old = version, version == OLD
        self.home, self.workspace, self.temp = folder / "dsh", folder / "workspace", folder / "temp"
        self.model, self.registry, self.github = Model(), Registry(), GitHub(folder)
        self.workspace.mkdir()
        self.temp.mkdir()

    def run(self, *arguments):
        options = {"capture_output": True, "encoding": "utf-8", "timeout": PATIENCE_SECONDS, "input": ""}
        return subprocess.run(["dsh", *arguments], cwd=self.workspace, **options)

    def add(self, *targets, profile="headless"):
        """As the user would without us."""
        done = self.run("plugin", "--profile", profile, "add", *targets)
        assert done.returncode == 0, done.stdout + done.stderr

    def boot(self, prompt="Hello"):
        """Boots the headless profile, and returns the marks of the plugins that ran."""
        for mark in self.home.glob("loaded-*"):
            mark.unlink()
        done = self.run("--profile", "headless", prompt)
        assert (done.returncode, done.stdout.strip()) == (0, "All done."), done.stderr
        return self.loaded()

    def loaded(self):
        return {mark.name.removeprefix("loaded-"): mark.read_text() for mark in self.home.glob("loaded-*")}

    def web(self):
        """A context manager that yields the page."""
        return open_web(self.version, self.workspace)

    def have_agent_call(self, **arguments):
        """In the headless profile. Returns what the model was given."""
        self.boot(prompt_for(arguments))
        return self.tool_result()

    def tool_result(self):
        return self.model.results.get(timeout=PATIENCE_SECONDS)


@contextmanager
def real_dsh(version, folder):
    """Sets this process's environment, so that whatever it starts meets this dsh and nothing of the user's."""
    tools, dsh = tools_folder(), RealDsh(version, folder)
    (folder / "bin").mkdir()
    (folder / "bin" / "dsh").symlink_to(tools / PROGRAMS[version])  # without the Python beside it
    path = [folder / "bin", tools / "node/bin", tools / "pnpm/node_modules/.bin", os.environ["PATH"]]
    with (
        pytest.MonkeyPatch.context() as patch,
        serve(dsh.model.respond) as model_url,
        serve(dsh.registry.respond) as registry_url,
    ):
        for variable in list(os.environ):
            if variable.lower().startswith(("npm_", "pnpm_", "xdg_", "git_")) or variable == "CI":
                patch.delenv(variable)
        variables = {
            "PATH": os.pathsep.join(map(str, path)),
            "HOME": folder,
            "USERPROFILE": folder,
            "TMPDIR": dsh.temp,
            "NODE_COMPILE_CACHE": folder.parent / "node-compile-cache",  # shared by the tests, to start faster
            "DSH_HOME": dsh.home,
            "DSH_TELEMETRY_DISABLED": 1,
            "DEEPSEEK_API_KEY": "mock",
            "DEEPSEEK_BASE_URL": model_url,
            "DEEPSEEK_SEARCH_BASE_URL": model_url,
            "npm_config_registry": registry_url,
            "pnpm_config_registry": registry_url,
            "pnpm_config_update_notifier": "false",
            "pnpm_config_fetch_retries": 0,
            # Nothing leaves the machine: this proxy refuses, and git reads only local repositories.
            "https_proxy": registry_url,
            "no_proxy": "127.0.0.1",
            "GIT_ALLOW_PROTOCOL": "file",
        }
        for variable, value in variables.items():
            patch.setenv(variable, str(value))
        yield dsh
