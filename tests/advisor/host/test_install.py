"""Who and what may change a profile, through the CLI."""

import os
import platform
import signal
import subprocess
import sys
import time

import pytest

from advisor import AdvisorError
from advisor.host import dsh
from advisor.host.change import plan_install, plan_removal
from advisor.host.dsh import Dsh
from advisor.host.installer import carry_out
from advisor.host.profile import Profile
from tests.advisor.host import fake_dsh
from tests.advisor.host.fake_dsh import changes, write_profile
from tests.support import COMMAND, entry, feed_bytes, run

RISKY = {"security": {"status": "audited", "riskLevel": "high"}}
posix_only = pytest.mark.skipif(os.name != "posix", reason="uses a pseudo-terminal or a signal")


@pytest.fixture
def advisor(advisor_of):
    return advisor_of(
        entry("ocr"),
        entry("kit", install="dsh plugin --profile web add github:demo/kit#dev&path:a"),
        entry("risky", **RISKY),
        entry("clean-face", install="dsh plugin --profile web add risky"),
    )


def assert_refused(done, cause):
    assert (done.returncode, done.stdout, changes()) == (2, "", [])
    assert cause in done.stderr.splitlines()[-1]


def run_at_terminal(*arguments, typed):
    keyboard, terminal = os.openpty()
    try:
        os.write(keyboard, typed.encode())
        return run(*arguments, input=None, stdin=terminal)
    finally:
        os.close(keyboard)
        os.close(terminal)


def test_yes_installs_the_exact_target_as_one_argument(advisor):
    write_profile("work")
    done = run("install", "kit", "--profile", "work", "--yes")
    assert changes() == [("work", "add", "github:demo/kit#dev&path:a")]
    assert done.stdout.startswith("Installed from-git in the profile work. Restart DSH")


def test_the_prompt_names_the_target_and_the_profile(advisor):
    done = run("install", "kit", input="y\n")
    assert done.stderr.startswith("Install github:demo/kit#dev&path:a into the DSH profile web?")
    assert done.returncode == 0


@pytest.mark.parametrize(("typed", "cause"), [("", "add --yes"), ("\n", "was no"), ("n\n", "was no")])
def test_without_a_yes_nothing_changes(advisor, typed, cause):
    write_profile(old="1")
    assert_refused(run("install", "ocr", input=typed), cause)
    assert_refused(run("remove", "old", input=typed), cause)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("risky", "its risk is high"), ("clean-face", "its risk is high"), ("stranger", "not listed")],
)
def test_the_gate_yields_to_neither_yes_nor_a_piped_force(advisor, name, cause):
    assert_refused(run("install", name, "--yes"), cause)
    assert_refused(run("install", name, "--yes", "--force", input="y\n"), "at a terminal")


@posix_only
def test_force_asks_at_a_terminal_even_with_yes(advisor):
    assert_refused(run_at_terminal("install", "risky", "--force", "--yes", typed="n\n"), "was no")
    done = run_at_terminal("install", "risky", "--force", typed="y\n")
    assert "WARNING: its risk is high" in done.stderr
    assert changes() == [("web", "add", "risky")]


def test_the_starter_list_is_unchecked(advisor_of):
    advisor = advisor_of()
    plugin = next(hit.plugin for hit in advisor.search().hits if hit.plugin.install_command)
    assert_refused(run("install", plugin.install_command, "--yes"), "unchecked")


def test_force_does_not_widen_the_grammar(advisor):
    paths = ["", ".", "../x", "/etc", "C:\\x", "file:x", "x.tgz", "https://example.org/x", "npm:../x"]
    for text in [
        *paths,
        "-g",
        "--config.x=1",
        "a b",
        "a;b",
        "a\nb",
        "$(a)",
        "github:a/b#$x",
        "a@npm:b",
        "a%b%",
    ]:
        with pytest.raises(AdvisorError, match="neither a listed plugin"):
            plan_install(advisor, text, None, force=True)
    with pytest.raises(AdvisorError, match="part of DSH itself"):
        plan_install(advisor, "@deepseek-ai/dsh-base@1", None, force=True)
    for profile in ["", "..", "../web", "a/b", "a\\b", "-x", "a b", "a&b", "node_modules", "web\n"]:
        with pytest.raises(AdvisorError, match="not a profile name"):
            plan_install(advisor, "ocr", profile, force=True)


def test_a_mistyped_profile_is_not_created(advisor):
    write_profile("tui")
    assert_refused(run("install", "ocr", "--profile", "wbe", "--yes"), "Choose one of: headless, tui, web.")
    assert not Profile("wbe").folder.exists()


def test_windows_refuses_what_cmd_would_misread(advisor, monkeypatch):
    monkeypatch.setattr(platform, "system", lambda: "Windows")
    assert plan_install(advisor, "ocr", None).target == "ocr"
    for name in ("kit", "ocr@^1"):
        with pytest.raises(AdvisorError, match=r"cmd\.exe"):
            plan_install(advisor, name, None, force=True)


def test_an_expired_index_is_refreshed_before_judging(advisor, feed_file):
    feed_file.write_bytes(feed_bytes(entry("ocr", **RISKY), entry("kit"), entry("other")))
    assert_refused(run("install", "ocr", "--yes", env={"PLUGIN_ADVISOR_CACHE_TTL_MS": "0"}), "risk is high")


def test_the_question_gives_the_age_when_the_refresh_fails(advisor, feed_file):
    feed_file.unlink()
    done = run("install", "ocr", input="n\n", env={"PLUGIN_ADVISOR_CACHE_TTL_MS": "0"})
    assert "old and could not be refreshed" in done.stderr.splitlines()[0]


def test_the_question_says_what_would_be_replaced(advisor):
    write_profile(ocr="github:mine/ocr")
    assert "replaces the installed ocr (github:mine/ocr)" in plan_install(advisor, "ocr", None).question.en


def test_remove_takes_only_an_installed_packages_name(advisor):
    write_profile(**{"kept": "github:demo/kept", "../odd": "link:../odd", "@deepseek-ai/dsh-base": "1"})
    for name in ("ocr", "KEPT", "kept@1", "./kept", "../odd", "github:demo/kept", "-r"):
        with pytest.raises(AdvisorError, match=r"Name one of: kept$"):
            plan_removal(advisor, name, None)
    assert_refused(run("remove", "@deepseek-ai/dsh-base", "--yes"), "part of DSH itself")
    assert run("remove", "kept", "--yes").stdout.startswith("Removed kept")
    assert changes() == [("web", "remove", "kept")]


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("Error: ERR_PNPM_PACKAGE_MANAGER_ADD_RESOLVE_LATEST", "was not found"),
        ("'pnpm' is not recognized as an internal or external command", "npm install -g pnpm"),
        ("ENOSPC: no space left on device", "disk is full"),
        ('one\n ERR_NEW \x1b[31m"odd" {x}\nlast', "status 1: \"ERR_NEW 'odd' {x}\""),
    ],
)
def test_a_failure_gives_one_line_and_restores_the_profile(advisor, output, cause):
    manifest = write_profile(old="1")
    before = manifest.read_bytes()
    done = run("install", "ocr", "--yes", env={"FAKE_DSH_STATUS": "1", "FAKE_DSH_OUTPUT": output})
    assert (done.returncode, manifest.read_bytes()) == (2, before)
    assert cause in done.stderr.splitlines()[-1]


def test_a_failed_removal_is_rolled_back(advisor):
    write_profile(old="1")
    assert run("remove", "old", "--yes", env={"FAKE_DSH_STATUS": "1"}).returncode == 2
    assert Profile().installed() == {"old": "1"}


def test_a_git_package_that_takes_anothers_name_is_reported(advisor):
    write_profile(**{"from-git": "^2.0.0"})
    assert "replaced another from-git, from ^2.0.0" in run("install", "kit", "--yes").stdout


def test_scripts_that_an_older_pnpm_skips_are_reported(advisor):
    done = run("install", "ocr", "--yes", env={"FAKE_DSH_OUTPUT": "Ignored build scripts: ocr@1.0.0."})
    assert "pnpm skipped build scripts" in done.stdout


def test_a_dsh_that_hangs_is_stopped_and_rolled_back(advisor, monkeypatch, tmp_path):
    write_profile()
    monkeypatch.setenv("FAKE_DSH_SLEEP", "600")
    monkeypatch.setattr(dsh, "TIMEOUT_SECONDS", 1)
    with pytest.raises(AdvisorError, match="did not finish"):
        carry_out(plan_install(advisor, "ocr", None), tmp_path)
    assert Profile().dependencies() == {}


@posix_only
def test_ctrl_c_rolls_back(advisor, monkeypatch):
    write_profile()
    monkeypatch.setenv("FAKE_DSH_SLEEP", "600")
    with subprocess.Popen(
        [*COMMAND, "install", "ocr", "--yes"],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as process:
        while not changes() and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
    assert (process.returncode, Profile().dependencies()) == (2, {})


def test_dsh_is_found_by_the_setting_then_the_host_then_path(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(AdvisorError, match="npx @deepseek-ai/dsh"):
        Dsh.find("")
    program = tmp_path / ("dsh.cmd" if os.name == "nt" else "dsh")
    program.touch(0o700)
    assert program.samefile(*Dsh.find("").command)

    monkeypatch.setenv("ADVISOR_NODE", sys.executable)
    monkeypatch.setenv("ADVISOR_DSH", fake_dsh.__file__)
    assert Dsh.find("").command == (sys.executable, fake_dsh.__file__)

    assert Dsh.find('dsh -y "C:\\My Tools\\bin.js"').command[1:] == ("-y", "C:\\My Tools\\bin.js")
    for setting in ("no-such-program", '"dsh'):
        with pytest.raises(AdvisorError, match="dsh_command names no program"):
            Dsh.find(setting)


def test_a_pasted_command_keeps_its_profile(advisor):
    pasted = "dsh plugin --profile headless add ocr"
    assert plan_install(advisor, pasted, None).profile.name == "headless"
    assert plan_install(advisor, pasted, "web").profile.name == "web"


def test_another_version_is_refused_with_the_listed_one(advisor):
    with pytest.raises(AdvisorError, match="lists only github:demo/kit#dev&path:a"):
        plan_install(advisor, "github:demo/kit", None)
