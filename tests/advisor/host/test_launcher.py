import json
import os
import subprocess
import sys
import tomllib

import pytest

from advisor.host.launcher import write_launcher
from lexicon.command import program
from tests.support import ROOT, run

pytestmark = pytest.mark.skipif(os.name != "posix", reason="types commands into sh")

ORIGINALS = {
    "indexUrl": "https://feed.example/a'b$c.json",
    "maxResults": 3,
    "cacheTtlMs": 600000,
    "timeoutMs": 9000,
    "attribution": False,
    "minVerificationLevel": 0,
    "requireLowRisk": False,
}


def in_a_terminal(command, home):
    variables = {"HOME": str(home), "PATH": "/nowhere", "PYTHONPATH": str(ROOT)}
    return subprocess.check_output(command, shell=True, env=variables, encoding="utf-8")


@pytest.mark.parametrize("dsh_home", ["张三's dsh #1", "me/my $dsh"])
def test_the_command_has_the_servers_home_and_the_rows_settings(home, tmp_path, monkeypatch, dsh_home):
    (tmp_path / dsh_home).mkdir(parents=True)
    (home / "config.toml").write_text("max_results = 7\ndsh_command = 'mine'")
    monkeypatch.delenv("PLUGIN_ADVISOR_INDEX_URL")
    monkeypatch.setenv("HOME", str(tmp_path / "me"))
    monkeypatch.setenv("DSH_HOME", str(tmp_path / dsh_home))
    monkeypatch.setenv("ADVISOR_PROFILE_URL", "file:///anywhere/profiles/tui/")
    monkeypatch.setenv("ADVISOR_ROW_SETTINGS", json.dumps(ORIGINALS))
    write_launcher()
    settings = tomllib.loads(in_a_terminal(f"{program()} config", tmp_path / "me"))
    found = {key.replace("_", ""): value for key, value in settings.items()}
    assert {key: found[key.lower()] for key in ORIGINALS} == ORIGINALS
    assert settings["dsh_command"] == "mine"


@pytest.mark.parametrize(("row", "cause"), [({"maxResults": "many"}, "max_results"), ({"maxResult": 3}, "maxResult")])
def test_a_bad_setting_in_the_row_is_named_with_its_place(row, cause):
    done = run("config", env={"ADVISOR_ROW_SETTINGS": json.dumps(row)})
    assert done.returncode == 2
    assert "cordis.patch.yml" in done.stderr
    assert cause in done.stderr


def test_outside_dsh_the_command_is_short_only_if_it_is_on_path(tmp_path, monkeypatch):
    monkeypatch.delenv("ADVISOR_COMMAND")
    monkeypatch.setenv("PATH", "/nowhere")
    write_launcher()
    assert "version" in in_a_terminal(f"{program()} --version", os.path.expanduser("~"))
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable))
    assert program() == "plugin-advisor"
