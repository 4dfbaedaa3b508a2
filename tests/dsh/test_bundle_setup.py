"""The bundle's setup on machines where it is hard, with real installers and a package that has no dependencies."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from advisor.version import __version__
from bundle.mirror import pip_settings_for_uv
from tests.dsh.machine import PYTHON, bare_machine
from tests.dsh.tools import PATIENCE_SECONDS, tools_folder
from tests.support import ROOT, serve

PROJECT = """
build-system = {requires = ["hatchling"], build-backend = "hatchling.build"}
project = {name = "dsh-plugin-advisor", version = "1"}
tool.hatch.build.targets.wheel.packages = ["advisor", "lexicon"]
"""
SERVER = "import sys\ndef main(): print('serving', flush=True); sys.stdin.read()"
PREPARE = """
const { prepareEnvironment } = await import(process.argv[1])
const alive = setInterval(() => {}, 1000)
console.log(JSON.stringify(await prepareEnvironment(process.argv[2], (message) => console.log(message.en))))
clearInterval(alive)
"""


class Setup:
    def __init__(self, home):
        self.source, self.folder = home / "源 code", home / "dsh" / "plugin-advisor" / "environments"
        shutil.copytree(ROOT / "bundle", self.source / "bundle")
        shutil.copy(ROOT / "package.json", self.source)
        files = {"pyproject.toml": PROJECT, "advisor/__main__.py": SERVER}
        for name in (*files, "advisor/agent/server.py", "lexicon/__init__.py"):
            (self.source / name).parent.mkdir(parents=True, exist_ok=True)
            (self.source / name).write_text(files.get(name, ""))

    def start(self):
        script = (self.source / "bundle" / "python.js").as_uri()
        command = [tools_folder() / "node/bin/node", "--input-type=module", "--eval", PREPARE, script, self.folder]
        return subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")

    def outcome(self, process=None):
        return json.loads((process or self.start()).communicate(timeout=PATIENCE_SECONDS)[0].splitlines()[-1])

    def problem(self):
        outcome = self.outcome()
        assert "python" not in outcome
        assert not outcome["message"]["zh"].isascii()
        assert self.environments() == []
        return outcome["message"]["en"]

    def environments(self):
        return sorted(self.folder.glob("*/bin/python"))


@pytest.fixture
def machine(tmp_path, monkeypatch):
    with bare_machine(tmp_path, monkeypatch) as machine:
        yield machine


@pytest.fixture
def setup(tmp_path):
    return Setup(tmp_path)


@pytest.fixture
def with_uv(machine):
    machine.give("python3")
    machine.give("uv")


def give_altered_python(machine, name, change):
    """One that runs this statement before its script."""
    run_script = (
        "sys.argv[:3] = []; sys.path[0] = os.path.dirname(sys.argv[0]); runpy.run_path(sys.argv[0], None, '__main__')"
    )
    machine.give_script(name, f'exec "{PYTHON}" -B -c "import os, runpy, sys; {change}; {run_script}" "$@"')


def test_an_old_python_is_named_and_a_newer_one_beside_it_is_used(machine, setup):
    give_altered_python(machine, "python3", "sys.version_info = (3, 14)")
    assert setup.problem().startswith("Python 3.14 is too old. Install uv")
    machine.give("python3.15", PYTHON)
    machine.give("uv")
    assert setup.outcome()["python"]


def test_debians_python_gets_its_remedy_unless_it_has_pip(machine, setup):
    give_altered_python(machine, "python3", "sys.modules.update(ensurepip=None, pip=None)")
    assert "run `sudo apt install python3." in setup.problem()
    give_altered_python(machine, "python3", f"sys.modules.update(ensurepip=None); sys.executable = '{sys.executable}'")
    assert Path(setup.outcome()["python"]).exists()


def test_uv_alone_supplies_a_python_or_is_said_to_have_none(machine, setup, monkeypatch):
    machine.give("uv")
    assert "uv could not get a Python" in setup.problem()
    monkeypatch.setenv("UV_PYTHON_SEARCH_PATH", os.path.dirname(PYTHON))
    assert setup.outcome()["python"]


@pytest.mark.parametrize("programs", [("python3", "uv"), ("python3",)], ids=["uv", "pip"])
def test_an_unreachable_mirror_is_named_without_its_password(machine, setup, monkeypatch, programs):
    for program in programs:
        machine.give(program)
    monkeypatch.setenv("UV_HTTP_RETRIES", "0")
    with serve(lambda request: None) as hangs_up:
        machine.set_pips_mirror(hangs_up.replace("//", "//me:hunter2@"))
        problem = setup.problem()
    assert "can't be reached. Check the network" in problem
    assert "hunter2" not in problem


@pytest.mark.parametrize(("status", "cause"), [(404, "lacks a package for Python 3."), (401, "refused")])
def test_a_mirror_that_does_not_deliver_is_named(machine, setup, with_uv, status, cause):
    with serve(lambda request: request.reply(status)) as mirror:
        machine.set_pips_mirror(mirror)
        assert cause in setup.problem()
    machine.set_pips_mirror(machine.mirror)
    again = setup.start()
    assert cause in again.stdout.readline()  # at once, for a run that will not wait
    assert setup.outcome(again)["message"]["en"] == "It is ready."


def test_a_folder_that_cannot_be_written_is_named(setup, with_uv):
    setup.folder.parent.parent.write_text("a file")
    assert "Check the rights and free space" in setup.problem()


def test_two_starts_share_one_setup(machine, setup, with_uv):
    machine.flowing.clear()
    both = setup.start(), setup.start()
    for process in both:
        assert "setting up" in process.stdout.readline()
    machine.flowing.set()
    assert [setup.outcome(process)["python"] for process in both] == [*map(str, setup.environments())] * 2


def test_a_killed_setup_is_reported_and_the_next_clears_up(machine, setup):
    machine.give_script("python3", f'echo $$ > "{machine.home}/pid"; exec "{PYTHON}" "$@"')
    machine.give("uv")
    machine.flowing.clear()
    process = setup.start()
    assert machine.asked.wait(PATIENCE_SECONDS)
    os.killpg(int((machine.home / "pid").read_text()), signal.SIGKILL)
    assert "interrupted" in setup.outcome(process)["message"]["en"]
    (half_made,) = setup.environments()
    machine.flowing.set()
    assert [Path(setup.outcome()["python"])] == setup.environments() != [half_made]


def test_an_old_environment_goes_once_no_server_or_profile_needs_it(setup, with_uv):
    old = Path(setup.outcome()["python"])
    other_profile = setup.folder.parent.parent / "profiles" / "tui"
    shutil.copytree(setup.source, other_profile / "node_modules" / "dsh-plugin-advisor")
    (setup.source / "lexicon" / "__init__.py").write_text("print('next')")
    new = Path(setup.outcome()["python"])
    assert subprocess.check_output([new, "-I", "-c", "import lexicon"]) == b"next\n"
    assert old.exists()

    shutil.rmtree(other_profile)
    serving = [old, "-I", setup.source / "bundle" / "serve.py"]
    with subprocess.Popen(serving, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdout.readline() == b"serving\n"
        setup.outcome()
        assert old.exists()
    assert setup.outcome() == {"python": str(new), "message": None}
    assert setup.environments() == [new]

    new.unlink()  # as when the Python that it was made from is uninstalled
    assert [Path(setup.outcome()["python"])] == setup.environments() != [new]


def test_pips_settings_reach_uv_unless_it_has_its_own(machine, monkeypatch):
    (machine.home / ".config" / "pip").mkdir(parents=True)
    (machine.home / ".config" / "pip" / "pip.conf").write_text(
        "[install]\nindex_url = https://a.example/%7E\ntrusted-host =\n  a.example\n  b.example\n"
    )
    monkeypatch.setenv("PIP_FIND_LINKS", f"/missing {machine.home} https://b.example/")
    variables = pip_settings_for_uv()[1]
    assert variables["UV_DEFAULT_INDEX"] == "https://a.example/%7E"
    assert variables["UV_INSECURE_HOST"] == "a.example b.example"
    assert variables["UV_FIND_LINKS"] == f"{machine.home},https://b.example/"

    (machine.home / ".config" / "uv").mkdir()
    (machine.home / ".config" / "uv" / "uv.toml").write_text('[[index]]\nurl = "https://c.example"\ndefault = true')
    assert pip_settings_for_uv() == ([], {})


def test_the_bundle_has_our_version_and_every_package_and_needs_nothing_of_npm():
    manifest = json.loads((ROOT / "package.json").read_bytes())
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["hatch"]["build"]["targets"]
    assert manifest["version"] == __version__
    assert set(wheel["wheel"]["packages"]) < set(manifest["files"])
    assert not {"scripts", "dependencies", "peerDependencies"} & set(manifest)
