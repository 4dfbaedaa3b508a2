"""The tool and its consent script inside the real dsh."""

import json
import subprocess
import sys

import pytest

from advisor.host.profile import Profile
from tests.dsh.model import TOOL_NAME
from tests.support import run

COMMAND = "plugin-advisor install npm:demo-ocr --profile"


@pytest.fixture
def attached(dsh):
    assert run("attach").returncode == 0
    return dsh


def test_the_card_reaches_the_model_until_detach(attached):
    card = attached.have_agent_call(query="帮我把截图转文字", keywords=["ocr", "文字识别"])
    assert "最佳匹配" in card
    assert "`demo-ocr`" in card
    assert "before you tell the user that you can't" in attached.model.tools[TOOL_NAME]["description"]

    assert run("detach").returncode == 0
    attached.boot()
    assert TOOL_NAME not in attached.model.tools


def test_headless_installs_nothing_whatever_the_model_claims(attached):
    result = attached.have_agent_call(install="demo-ocr", yes=True, force=True, consent={"ticket": "x"})
    assert f"{COMMAND} headless" in result
    assert Profile("headless").dependencies() == {}


def test_without_its_consent_script_dsh_boots_and_installs_nothing(attached):
    (attached.home / "plugin-advisor" / "gate.mjs").unlink()
    with attached.web() as page:
        page.have_agent_call(install="demo-ocr")
        assert f"{COMMAND} web" in attached.tool_result()
    assert Profile("web").dependencies() == {}


def test_a_profile_that_cannot_ask_boots_and_installs_nothing(attached):
    with (attached.home / "cordis.patch.yml").open("a", encoding="utf-8") as patch:
        patch.writelines(f"- {{id: {row}, disabled: true}}\n" for row in ("user-questions", "plan-mode"))
    assert f"{COMMAND} headless" in attached.have_agent_call(install="demo-ocr")


@pytest.mark.parametrize("what_is_left", ["nothing", "a Python without our package"])
def test_dsh_boots_after_our_package_is_deleted(attached, tmp_path, monkeypatch, what_is_left):
    if what_is_left != "nothing":
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    patch, python = attached.home / "cordis.patch.yml", tmp_path / "venv" / "bin" / "python"
    text = patch.read_text(encoding="utf-8")
    patch.write_text(text.replace(json.dumps(sys.executable), json.dumps(str(python))), encoding="utf-8")
    monkeypatch.delenv("PYTHONPATH")
    attached.boot()
    assert TOOL_NAME not in attached.model.tools


def test_the_agents_folder_cannot_shadow_our_code(attached):
    (attached.workspace / "advisor.py").write_text("raise SystemExit")
    assert "demo-ocr" in attached.have_agent_call(query="screenshot")


@pytest.mark.parametrize(
    "patch",
    [
        "# only a comment\n",
        "\ufeff# 我的配置\r\n---\r\n  - id: plan-mode\r\n    disabled: !!js 1 > 0",
        '[{"id": "plan-mode", "disabled": true}]',
    ],
    ids=["comment", "notepad", "json"],
)
def test_dsh_boots_from_a_patch_file_as_people_save_it(dsh, tmp_path, monkeypatch, patch):
    home = tmp_path / "张三's dsh #1"
    home.mkdir()
    monkeypatch.setenv("DSH_HOME", str(home))
    (home / "cordis.patch.yml").write_bytes(patch.encode())
    assert run("attach").returncode == 0
    assert "demo-ocr" in dsh.have_agent_call(query="screenshot")
    assert run("detach").returncode == 0
    dsh.boot()
