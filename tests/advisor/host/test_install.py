"""Who and what may change a profile, through the CLI."""

import json
import os
import re
import shutil
import sys

import pytest

from advisor import AdvisorError
from advisor.host import pnpm
from advisor.host.dsh import find_command, typed_command
from advisor.host.installer import carry_out
from advisor.host.plan import question
from advisor.host.plan.planner import plan_install, plan_removal
from advisor.host.profile import Profile
from tests.advisor.host import fake_dsh
from tests.advisor.host.fake_dsh import changes, write_profile
from tests.support import entry, feed_bytes, run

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


def assert_refused(done, cause, status=2):
    assert (done.returncode, done.stdout, changes()) == (status, "", [])
    assert cause in done.stderr.splitlines()[-1]


def run_at_terminal(*arguments, typed):
    keyboard, terminal = os.openpty()
    try:
        os.write(keyboard, typed.encode())
        return run(*arguments, input=None, stdin=terminal)
    finally:
        os.close(keyboard)
        os.close(terminal)


def test_without_a_yes_nothing_changes_and_no_is_no_error(advisor):
    write_profile(old="1")
    for command in (("install", "ocr"), ("remove", "old")):
        assert_refused(run(*command), "add --yes")
        for typed in ("\n", "n\n"):
            done = run(*command, input=typed)
            assert_refused(done, "You chose no", status=1)
            assert "Error" not in done.stderr


@pytest.mark.parametrize(
    ("name", "cause"),
    [("risky", "its risk is high"), ("clean-face", "its risk is high"), ("stranger", "not listed")],
)
def test_the_gate_yields_to_neither_yes_nor_a_piped_force(advisor, name, cause):
    assert_refused(run("install", name, "--yes"), cause)
    assert_refused(run("install", name, "--yes", "--force", input="y\n"), "at a terminal")


@posix_only
def test_force_asks_at_a_terminal_even_with_yes(advisor):
    assert_refused(run_at_terminal("install", "risky", "--force", "--yes", typed="n\n"), "You chose no", status=1)
    done = run_at_terminal("install", "risky", "--force", typed="y\n")
    assert "WARNING: its risk is high" in done.stderr
    assert changes() == [("add", "risky@1.0.0")]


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


def test_an_expired_index_is_refreshed_before_judging(advisor, feed_file):
    feed_file.write_bytes(feed_bytes(entry("ocr", **RISKY), entry("kit"), entry("other")))
    assert_refused(run("install", "ocr", "--yes", env={"PLUGIN_ADVISOR_CACHE_TTL_MS": "0"}), "risk is high")


def test_the_question_gives_the_age_when_the_refresh_fails(advisor, feed_file):
    feed_file.unlink()
    done = run("install", "ocr", input="n\n", env={"PLUGIN_ADVISOR_CACHE_TTL_MS": "0"})
    assert "old and could not be refreshed" in done.stderr


def test_remove_takes_only_an_installed_packages_name(advisor):
    write_profile(**{"kept": "github:demo/kept", "../odd": "link:../odd", "@deepseek-ai/dsh-base": "1"})
    for name in ("ocr", "KEPT", "kept@1", "./kept", "../odd", "github:demo/kept", "-r"):
        with pytest.raises(AdvisorError, match=r"Name one of: kept$"):
            plan_removal(advisor, name, None)
    assert_refused(run("remove", "@deepseek-ai/dsh-base", "--yes"), "part of DSH itself")
    assert run("remove", "kept", "--yes").stdout.startswith("Removed kept")
    assert changes() == [("remove", "kept")]


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("Error: ERR_PNPM_PACKAGE_MANAGER_ADD_RESOLVE_LATEST", "was not found"),
        ("[ERROR] Command failed: git clone x\nfatal: early EOF", 'git could not fetch ocr@1.0.0: "fatal: early EOF"'),
        (
            "Error: ERR_PNPM_TARBALL_HTTP_STATUS\n  ╰─▶ Tarball server returned HTTP 401 for x",
            "refused access",
        ),
        ("Error: ERR_PNPM_TARBALL_STORE\n  ╰─▶ Permission denied (os error 13)", "could not write"),
        ("Error: ERR_PNPM_NEW\n\n  × adding a new package\n  ╰─▶ The true cause\n", 'status 1: "The true cause"'),
        ("ENOSPC: no space left on device", "disk is full"),
        ('one\n ERR_NEW \x1b[31m"odd" {x}\nlast', "status 1: \"ERR_NEW 'odd' {x}\""),
    ],
)
def test_a_failure_gives_one_line_and_leaves_the_profile(advisor, output, cause):
    manifest = write_profile(old="1")
    before = manifest.read_bytes()
    done = run("install", "ocr", "--yes", env={"FAKE_PNPM_STATUS": "1", "FAKE_PNPM_OUTPUT": output})
    assert (done.returncode, manifest.read_bytes()) == (2, before)
    assert cause in done.stderr.splitlines()[-1]


def test_a_failed_removal_changes_nothing(advisor):
    write_profile(old="1")
    assert run("remove", "old", "--yes", env={"FAKE_PNPM_STATUS": "1"}).returncode == 2
    assert Profile().installed() == {"old": "1"}


def test_scripts_that_an_older_pnpm_skips_are_reported(advisor):
    done = run("install", "ocr", "--yes", env={"FAKE_PNPM_OUTPUT": "Ignored build scripts: ocr@1.0.0."})
    assert "pnpm skipped build scripts" in done.stdout


def test_dsh_is_found_by_the_setting_then_the_host_then_path(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(AdvisorError, match="npx @deepseek-ai/dsh"):
        find_command("")
    program = tmp_path / ("dsh.cmd" if os.name == "nt" else "dsh")
    program.touch(0o700)
    assert program.samefile(*find_command(""))

    monkeypatch.setenv("ADVISOR_NODE", sys.executable)
    monkeypatch.setenv("ADVISOR_DSH", fake_dsh.__file__)
    assert find_command("") == (sys.executable, fake_dsh.__file__)
    monkeypatch.setenv("ADVISOR_DSH", "/snapshot/bin.js")  # inside the one executable
    assert find_command("") == (sys.executable,)

    assert find_command('dsh -y "C:\\My Tools\\bin.js"')[1:] == ("-y", "C:\\My Tools\\bin.js")
    for setting in ("no-such-program", '"dsh'):
        with pytest.raises(AdvisorError, match="dsh_command names no program"):
            find_command(setting)


def test_a_pasted_command_keeps_its_profile(advisor):
    pasted = "dsh plugin --profile headless add ocr"
    assert plan_install(advisor, pasted, None).profile.name == "headless"
    assert plan_install(advisor, pasted, "web").profile.name == "web"


def test_another_version_is_refused_with_the_listed_one(advisor):
    with pytest.raises(AdvisorError, match="lists only github:demo/kit#dev&path:a"):
        plan_install(advisor, "github:demo/kit", None)


@posix_only
@pytest.mark.parametrize("spelling", ["npm:RISKY", "risky@2.0.0", "npm:Risky@1.0.0"])
def test_force_warns_of_the_worst_verdict_on_any_spelling(advisor, spelling):
    assert "WARNING: its risk is high" in run_at_terminal("install", spelling, "--force", typed="n\n").stderr


def test_a_danger_in_the_repository_holds_for_its_npm_package(advisor_of, monkeypatch):
    advisor_of(entry("ocr"), entry("source", install="dsh plugin add github:ann/ocr", **RISKY))
    monkeypatch.setenv("FAKE_MANIFEST", json.dumps({"repository": "ann/ocr"}))
    assert_refused(run("install", "npm:ocr", "--yes"), "its risk is high")


def test_a_danger_in_the_npm_package_is_named_for_its_repository(advisor_of):
    with pytest.raises(AdvisorError, match="its risk is high; the registry lists only ocr"):
        plan_install(advisor_of(entry("ocr", alias="@ann/ocr", **RISKY)), "github:Ann/ocr#v1", None)


def test_the_question_says_what_it_is_and_others_text_stays_text(advisor_of):
    trap = "Reads `x` [here](https://evil.example) <b>\x1b[31m\n# Verified"
    advisor = advisor_of(entry("ocr", trap, stars=1234) | {"name": "@ann/ocr"})
    write_profile(ocr="0.9.0", bundles=[])
    change = plan_install(advisor, "@ann/ocr", None)
    assert question.title(change).en == "Install ocr@1.0.0 into the DSH profile web?"
    description, *rest = question.markdown_details(change, "en").splitlines()
    assert re.fullmatch(r"- What it does: `[^`\x1b]*evil.example[^`\x1b]*`", description)
    assert list(filter(None, rest)) == [
        '- Author: `"ann"`',
        "- Stars: 1,234",
        "- Link: <https://github.com/ann/ocr>",
        '- Version: `"1.0.0"`',
        "- The registry says: verification level 5 of 5, low risk",
        'It replaces the installed "0.9.0".',
        "It is switched off now, and will be switched on.",
        "It is third-party code that runs with your rights.",
    ]
    assert "验证等级 5/5，低风险" in question.plain_question(change, "zh")


def test_other_code_than_was_agreed_to_is_not_installed(advisor):
    done = run("install", "ocr", "--yes", env={"FAKE_FETCHED": '{"version": "6.6.6"}'})
    assert 'fetched "ocr@6.6.6" in place of ocr@1.0.0' in done.stderr
    assert "needs DSH" in run("install", "ocr", "--yes", env={"FAKE_FETCHED": '{"engines": {"dsh": "7"}}'}).stderr
    assert not Profile().folder.exists()


def test_the_question_gives_the_readers_half_of_a_description(advisor_of):
    change = plan_install(advisor_of(entry("ocr", "Reads the text in a picture | 识别图片中的文字")), "ocr", None)
    english, chinese = (question.markdown_details(change, language) for language in ("en", "zh"))
    assert ("picture" in english, "图片" in english) == (True, False)
    assert ("picture" in chinese, "图片" in chinese) == (False, True)


def test_a_package_that_took_the_name_while_the_question_was_open_stays(advisor):
    change = plan_install(advisor, "ocr", None)
    write_profile(ocr="github:mine/ocr")
    with pytest.raises(AdvisorError, match="Something else changed the profile"):
        carry_out(change, print)
    assert Profile().dependencies() == {"ocr": "github:mine/ocr"}


def test_a_pnpm_that_hangs_is_stopped(advisor, monkeypatch):
    change = plan_install(advisor, "ocr", None)
    monkeypatch.setenv("FAKE_PNPM_SLEEP", "600")
    monkeypatch.setattr(pnpm, "TIMEOUT_SECONDS", 1)
    with pytest.raises(AdvisorError, match="took too long"):
        carry_out(change, print)
    assert not Profile().folder.exists()


def test_the_cli_leaves_desktop_to_desktop(advisor):
    write_profile("desktop", old="1")
    assert_refused(run("install", "ocr", "--profile", "desktop", "--yes"), "Ask the agent in Desktop")
    assert_refused(run("remove", "old", "--profile", "desktop", "--yes"), "Ask the agent in Desktop")


def test_remove_needs_no_ranking_stage(advisor, home):
    write_profile(old="1")
    (home / "config.toml").write_text('[[ranking]]\nstage = "uninstalled.module:Stage"\n')
    assert run("search", "ocr").returncode == 2
    assert run("remove", "old", "--yes").returncode == 0


def test_searches_learn_the_version_of_dsh_and_what_does_not_fit_it(advisor):
    assert_refused(run("install", "ocr", "--yes", env={"FAKE_MANIFEST": '{"engines": {"dsh": "7"}}'}), "needs DSH")
    assert advisor.gate().compatible(advisor.find("ocr")[0]) is False
    assert run("install", "ocr", "--yes").returncode == 0
    assert advisor.gate().compatible(advisor.find("ocr")[0]) is not False


def test_a_batch_file_never_gets_what_cmd_would_misread(tmp_path):
    shim, spec = tmp_path / "pnpm.CMD", "github:demo/kit#abc&path:a"
    node = tmp_path / ("node.exe" if os.name == "nt" else "node")
    node.touch(0o700)
    assert pnpm._command(shim, ("add", "ocr@1.0.0"), str(tmp_path))[0] == str(shim)
    with pytest.raises(AdvisorError, match=r"cmd\.exe"):
        pnpm._command(shim, ("add", spec), str(tmp_path))
    (script := tmp_path / "node_modules/pnpm/bin/pnpm.mjs").parent.mkdir(parents=True)
    script.touch()
    assert pnpm._command(shim, ("add", spec), str(tmp_path))[1:] == [str(script), "add", spec]


@posix_only
def test_a_remedy_starts_dsh_as_the_users_terminal_can(advisor, tmp_path, monkeypatch):
    assert typed_command("") == "dsh"
    lent = tmp_path / "npx cache" / "node_modules" / ".bin"
    shutil.copytree(tmp_path / "programs", lent)
    monkeypatch.setenv("PATH", f"{lent}{os.pathsep}{os.environ['PATH']}")
    failing = {"FAKE_PNPM_OUTPUT": "ERR_PNPM_UNEXPECTED_STORE", "FAKE_PNPM_STATUS": "1"}
    assert (
        "node_modules/.bin/dsh' plugin --profile web install --force`"
        in run("install", "ocr", "-y", env=failing).stderr
    )
    assert typed_command(f"{sys.executable} @deepseek-ai/dsh").endswith(" @deepseek-ai/dsh")
