"""The real dsh, in scratch folders, with a scripted model and a package registry on loopback."""

import os
import subprocess

import pytest

from tests.dsh import registry
from tests.dsh.model import Model, prompt_for
from tests.dsh.web import PATIENCE_SECONDS
from tests.support import entry, serve

LISTED = [
    entry("demo-ocr", "Reads the text in a screenshot. 截图转文字"),
    entry("notes", install="dsh plugin --profile web add @demo/notes@1.0.0"),
    entry("notes-next", install="dsh plugin --profile web add @demo/notes@2.0.0"),
    entry("notes-future", install="dsh plugin --profile web add @demo/notes@9.0.0"),
    entry("from-git", install="dsh plugin --profile web add github:demo/from-git#main"),
    entry("from-monorepo", install="dsh plugin --profile web add github:demo/monorepo#main&path:plugins/one"),
    entry("prepared", install="dsh plugin --profile web add github:demo/prepared"),
    entry("demo-needs-scripted"),
    entry("vanished", install="dsh plugin --profile web add github:demo/vanished"),
    *(entry(f"demo-{kind}") for kind in ("library", "scripted", "unloadable", "bad-patch", "clashing", "missing")),
]


class RealDsh:
    def __init__(self, folder, model):
        self.home, self.workspace, self.model = folder / "dsh", folder / "workspace", model
        self.workspace.mkdir()

    def run(self, *arguments):
        options = {"capture_output": True, "encoding": "utf-8", "timeout": PATIENCE_SECONDS, "input": ""}
        return subprocess.run(["dsh", *arguments], cwd=self.workspace, **options)

    def boot(self, prompt="Hello"):
        done = self.run("--profile", "headless", prompt)
        assert (done.returncode, done.stdout.strip()) == (0, "All done."), done.stderr

    def have_agent_call(self, **arguments):
        """In the headless profile. Returns what the model was given."""
        self.boot(prompt_for(arguments))
        return self.tool_result()

    def tool_result(self):
        return self.model.results.get(timeout=PATIENCE_SECONDS)


@pytest.fixture
def dsh(home, tmp_path, monkeypatch, advisor_of):
    if not (tools := os.environ.get("REAL_DSH_PATH")):
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up('needs the real dsh: eval "$(.ci/install-dsh FOLDER)"')
    for variable in list(os.environ):
        if variable.lower().startswith(("npm_", "pnpm_", "xdg_", "git_")) or variable == "CI":
            monkeypatch.delenv(variable)
    advisor_of(*LISTED)
    model = Model()
    with serve(model.respond) as model_url, serve(registry.respond) as registry_url:
        variables = {
            "PATH": tools + os.pathsep + os.environ["PATH"],
            "HOME": tmp_path,
            "USERPROFILE": tmp_path,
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
            monkeypatch.setenv(variable, str(value))
        yield RealDsh(tmp_path, model)
