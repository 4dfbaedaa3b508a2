"""`list`, `audit` and `update`, and what the agent is told, against the real dsh."""

import json

from advisor.host.profile import Profile
from tests.dsh.model import prompt_for
from tests.dsh.registry import bundle
from tests.dsh.steps import install, state
from tests.dsh.tools import PATIENCE_SECONDS
from tests.support import catalogue_bytes, catalogued, entry, installing, release, run

CRITICAL = {"security": {"status": "audited", "riskLevel": "critical"}}


def command(*arguments, **options):
    return run(*arguments, "--profile", "headless", timeout=PATIENCE_SECONDS, **options)


def test_what_dsh_installed_is_listed_audited_and_updated(dsh, offer):
    dsh.github.push("ann/Clock", bundle("clock"))
    offer(bundle("snap", engines={"dsh": "<9"}), installing("github:Ann/clock", "clock"))
    dsh.add("demo-ocr", "snap", "github:ann/Clock")
    listed = json.loads(command("list", "--json").stdout)["plugins"]
    assert [(each["package"], each["version"], each["id"], each["enabled"]) for each in listed] == [
        ("clock", "1.0.0", "clock", True),
        ("demo-ocr", "1.0.0", "demo-ocr", True),
        ("snap", "1.0.0", None, True),
    ]

    clean = command("audit", "--json")
    assert (clean.returncode, json.loads(clean.stdout)["dsh_version"]) == (0, dsh.version)
    after_upgrade = command("audit", "--dsh-version", "9.0.0")
    assert after_upgrade.returncode == 1
    assert "snap 1.0.0: it doesn't fit DSH 9.0.0" in after_upgrade.stdout

    offer(installing("github:ann/Clock", "clock"), bundle("demo-ocr", "1.1.0", top="throw new Error('broken')"))
    before = state()
    failed = command("update", "--yes")
    assert (failed.returncode, failed.stdout) == (2, "clock 1.0.0 is up to date.\n")
    assert "snap was not updated" in failed.stderr
    assert state() == before

    offer(bundle("demo-ocr", "1.2.0"))
    assert command("update", "demo-ocr", "--yes").returncode == 0
    assert dsh.boot()["demo-ocr"] == "1.2.0"


def test_the_agent_audits_and_updates_in_the_users_language(dsh, offer):
    offer(bundle("snap"), entry("snap", "Reads the text in a screenshot", **CRITICAL))
    dsh.add("snap", "@demo/notes", profile="web")
    offer(bundle("@demo/notes", "1.1.0"))
    assert run("attach").returncode == 0

    dsh.boot("帮我找个插件 " + prompt_for({"query": "read the text in a screenshot", "language": "en"}))
    assert dsh.tool_result().startswith("警告：你安装了 snap（严重风险）")
    dsh.boot("find me a plugin " + prompt_for({"query": "截图", "language": "zh"}))
    assert dsh.tool_result().startswith("Warning: you have installed snap")
    assert f"{dsh.version} (last seen)" in run("status").stdout

    with dsh.web() as page:
        page.have_agent_call(installed=True)
        assert "its risk is critical\n  - Closest safe plugin: `demo-ocr`" in dsh.tool_result()
        page.have_agent_call(update="@demo/notes")
        question = page.next_question()
        page.answer(question, question["options"][-1]["label"])
        assert dsh.tool_result().startswith("Installed @demo/notes@1.1.0")
    assert Profile("web").manifest_of("@demo/notes")["version"] == "1.1.0"
    assert list(dsh.home.glob("plugin-advisor/said-*")) == []


def test_a_misfit_is_remembered_and_another_plugin_offered(dsh, offer):
    offer(bundle("snap", engines={"dsh": ">=9"}), entry("snap", "Reads the text in a screenshot"))
    assert "The closest plugin that may fit is `demo-ocr`" in install("snap").stderr
    assert f"snap: no release of it fits DSH {dsh.version}" in run("search", "screenshot", "--sort", "stars").stdout
    compared = json.loads(run("show", "snap", "demo-ocr", "--json").stdout)["plugins"]
    assert [each["compatible"] for each in compared] == [False, None]


def test_a_catalogue_leads_to_the_release_that_fits(dsh, offer, home):
    fitting = dsh.github.push("ann/clock", bundle("clock"))
    dsh.github.push("ann/clock", bundle("clock", "2.0.0", engines={"dsh": ">=9"}))
    from_git = release("1.0.0", "<9", type="git", url="https://github.com/ann/clock", commit=fitting)
    entries = catalogued("clock", from_git), catalogued("demo-ocr", release("2.0.0", ">=9"), release("1.0.0"))
    (home / "catalogue.json").write_bytes(catalogue_bytes(*entries))
    (home / "config.toml").write_text("catalogs = ['catalogue.json']")
    offer(bundle("demo-ocr", "2.0.0"), installing("github:ann/clock", "clock"))
    for name, release_taken in (("clock", fitting), ("demo-ocr", "demo-ocr@1.0.0")):
        question = install(name, yes=False, input="n\n").stderr
        assert release_taken in question
        assert "A newer release, 2.0.0, exists, but does not fit" in question
