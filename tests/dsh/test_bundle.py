"""The repository, added to the real dsh from a git URL."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from advisor.host.profile import Profile
from tests.dsh.machine import bare_machine, push_this_repository
from tests.dsh.model import TOOL_NAME
from tests.dsh.steps import wait_until
from tests.dsh.tools import PATIENCE_SECONDS
from tests.support import ROOT, run

PACKAGE = "dsh-plugin-advisor"
ADVICE = f"search with {TOOL_NAME}"
RELEASED = Path(__file__).with_name("attached-by-0.1.0")


@pytest.fixture
def machine(dsh, tmp_path, monkeypatch):
    with bare_machine(tmp_path, monkeypatch) as machine:
        yield machine


@pytest.fixture
def repository(dsh, machine):
    return push_this_repository(dsh.github)


def search(dsh, page, query="screenshot"):
    time.sleep(0.5)  # it is called in loops, and each call is a new session
    page.have_agent_call(query=query)
    result = dsh.tool_result()
    assert "setup failed" not in dsh.model.system_prompt
    return result


def agree_to_install(dsh, page, name):
    page.have_agent_call(install=name)
    question = page.next_question()
    page.answer(question, question["options"][-1]["label"])
    return dsh.tool_result()  # a second question would keep this from coming


def ready_environments(dsh):
    return sorted(dsh.home.glob("plugin-advisor/environments/*/ready"))


@pytest.mark.parametrize("programs", [("python3", "uv"), ("python3",)], ids=["uv", "pip"])
def test_one_line_and_the_agent_searches_asks_and_installs(dsh, machine, repository, programs):
    for program in programs:
        machine.give(program)
    dsh.add(repository, profile="web")
    machine.flowing.clear()
    with dsh.web() as page:  # it boots although the mirror does not answer
        assert machine.asked.wait(PATIENCE_SECONDS)
        assert "demo-ocr" not in search(dsh, page)
        assert "setting up" in dsh.model.system_prompt
        machine.flowing.set()

        wait_until(lambda: "demo-ocr" in search(dsh, page))
        assert ADVICE in dsh.model.system_prompt
        assert "Installed demo-ocr" in agree_to_install(dsh, page, "demo-ocr")
    assert set(Profile("web").installed()) == {PACKAGE, "demo-ocr"}
    (mark,) = ready_environments(dsh)
    assert ("uv =" in mark.with_name("pyvenv.cfg").read_text()) == ("uv" in programs)


def test_headless_gets_settings_a_working_command_and_upgrades(dsh, machine, repository):
    dsh.add(repository)
    done = dsh.run("--profile", "headless", "Hello")
    assert (done.returncode, done.stdout.strip()) == (0, "All done.")
    assert "No Python was found on PATH. Install uv" in done.stderr
    assert "No Python was found on PATH. Install uv" in dsh.model.system_prompt

    machine.give("python3")
    machine.give("uv")
    dsh.boot()  # it ends long before the setup, which goes on
    first = wait_until(lambda: ready_environments(dsh))
    (Profile("headless").folder / "cordis.patch.yml").write_text("- {id: plugin-advisor, config: {maxResults: 2}}")
    refusal = dsh.have_agent_call(install="demo-ocr")
    command = re.search(r"`([^`]*plugin-advisor) install ", refusal)[1]
    terminal = {name: value for name, value in os.environ.items() if not re.match("PLUGIN_ADVISOR|DSH_HOME", name)}

    def type_in(words):
        return subprocess.check_output(f"{command} {words}", shell=True, env=terminal, encoding="utf-8")

    assert "max_results = 2\n" in type_in("config")
    assert "installed as a plugin in headless" in type_in("status")
    type_in("install demo-ocr --yes")
    assert "demo-ocr" in Profile("headless").installed()

    dsh.github.push("demo/advisor", {"advisor/version.py": '__version__ = "0.1.0"\n__version__ += "+next"\n'})
    assert dsh.run("plugin", "--profile", "headless", "update", PACKAGE).returncode == 0
    dsh.boot()
    wait_until(lambda: (marks := ready_environments(dsh)) and first[0] not in marks)
    assert "0.1.0+next" in dsh.have_agent_call(query="screenshot")
    assert "0.1.0+next" in type_in("--version")


def test_with_attach_there_is_one_tool_and_one_question(dsh, machine, repository):
    machine.give("python3")
    machine.give("uv")
    patch, gate = dsh.home / "cordis.patch.yml", dsh.home / "plugin-advisor" / "gate.mjs"
    dsh.add(repository, profile="web")
    (Profile("web").folder / "cordis.patch.yml").write_text("- {id: plugin-advisor, config: {maxResults: 1}}")
    gate.parent.mkdir()
    shutil.copy(RELEASED / "gate.mjs", gate)
    rows = (RELEASED / patch.name).read_text().replace("SCRIPT_URL", gate.as_uri()).replace("PYTHON", "/gone/python")
    patch.write_text(rows + '          PLUGIN_ADVISOR_ATTRIBUTION: "false"\n')

    def served_by_the_bundle(page):
        card = search(dsh, page, query="")
        return ("demo-ocr" in card) != ("notes" in card) and card  # one result of the two

    with dsh.web() as page:
        assert "Powered by" not in wait_until(lambda: served_by_the_bundle(page))  # the user's line still holds
        assert "Installed demo-ocr" in agree_to_install(dsh, page, "demo-ocr")

        assert run("detach", env={"PYTHONPATH": str(ROOT)}).returncode == 0
        assert run("attach", env={"PYTHONPATH": str(ROOT)}).returncode == 0
        # Another plugin's start shows that DSH has read the file again, and has not undone it.
        witness = dsh.home / "witness.mjs"
        witness.write_text("import fs from 'node:fs'; export const apply = () => fs.rmSync(new URL(import.meta.url))")
        with patch.open("a") as file:
            file.write(f"- insert: [{{id: witness, name: '{witness.as_uri()}'}}]\n")
        # Its watcher drops a change that comes right after another, so the file is saved until one is seen.
        wait_until(lambda: time.sleep(1) or not witness.exists() or patch.touch())
        assert served_by_the_bundle(page)
    patch.write_text(patch.read_text().partition("- insert: [{id: witness")[0])
    assert json.dumps(sys.executable) in patch.read_text(encoding="utf-8")

    with dsh.web() as page:
        assert served_by_the_bundle(page)
        assert [name for name in dsh.model.tools if "advisor" in name] == [TOOL_NAME]
        assert "Installed @demo/notes" in agree_to_install(dsh, page, "notes")
