import json
import os
import re
import subprocess
import sys
from unittest.mock import Mock

import click
import pytest

from advisor import Advisor, __version__
from advisor.cli import _run, cli
from tests.support import COMMAND, ROOT, entry, run

FOOTER = f"Powered by dsh.so · data of 2026-11-05 · plugin-advisor {__version__}\n"


@pytest.fixture
def indexed(advisor_of):
    return advisor_of(
        entry("demo-ocr", "Reads the text in a screenshot. 识别截图中的文字。", stars=120, topics=["vision"])
        | {"alias": "@ann/demo-ocr"},
        entry("demo-snap", "Takes a screenshot of a window. 给窗口截图。", stars=8),
        entry("demo-scan", "OCR for scanned pages.", security={"status": "pending"}),
    )


@pytest.mark.parametrize(
    ("readme", "query"), [("README.md", "get the text out of a screenshot"), ("README.zh.md", "截图转文字")]
)
def test_the_readme_shows_a_real_card(indexed, readme, query):
    done = run("search", query)
    assert (done.returncode, done.stderr) == (0, "")
    assert f'$ plugin-advisor search "{query}"\n{done.stdout}```' in (ROOT / readme).read_text("utf-8")


def test_json(indexed):
    answer = json.loads(run("search", "ocr", "--json", "--limit", 1).stdout)
    (hit,) = answer["hits"]
    assert (answer["held_back"], answer["notices"]) == (1, [])
    assert hit.pop("score") > 0
    assert hit == {
        "id": "demo-ocr",
        "confidence": "strong",
        "name": "demo-ocr",
        "owner": "ann",
        "description": "Reads the text in a screenshot. 识别截图中的文字。",
        "stars": 120,
        "topics": ["vision"],
        "url": "https://registry.example/demo-ocr/",
        "install": "demo-ocr",
        "install_target": "demo-ocr",
        "install_command": "dsh plugin --profile web add demo-ocr",
        "installed": False,
        "verification": {"level": 5, "label": "L5 · Run tested"},
        "security": {"status": "audited", "riskLevel": "low"},
        "version": None,
        "published": None,
        "compatible": None,
        "unchecked": False,
        "objections": [],
    }


def test_no_match(indexed):
    card, data = run("search", "qzxv"), run("search", "qzxv", "--json")
    assert card.returncode == data.returncode == run("show", "qzxv").returncode == 1
    assert card.stdout.startswith("No match. Try")
    assert card.stdout.endswith(FOOTER)
    assert json.loads(data.stdout)["hits"] == []


def test_all_lifts_the_gate_and_marks_the_result(indexed):
    assert re.search(
        r"demo-scan.*\[audit pending\].*(fails|Fails) the", run("search", "ocr", "--all").stdout, re.DOTALL
    )


def test_language_and_attribution_can_be_set(indexed):
    output = run("search", "ocr", "--lang", "zh", env={"PLUGIN_ADVISOR_ATTRIBUTION": "false"}).stdout
    assert output.startswith("最佳匹配")
    assert "Powered by" not in output


def test_explain(indexed):
    output = run("search", "screnshot", "--explain").stdout
    assert "screnshot → screenshot" in output
    assert re.search(r"keywords \+\d", output)
    assert output.endswith(FOOTER)
    answer = json.loads(run("search", "截图", "--explain", "--json").stdout)
    assert "[screenshot]" in answer["query"]["needs"][0]["terms"]


@pytest.mark.parametrize("arguments", [("search", "--limit", 0), ("serch",), ("show",), ("search", "x" * 4001)])
def test_an_error_is_one_line(arguments):
    done = run(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)


def test_status_builds_nothing(home):
    assert "none yet" in run("status").stdout
    assert list(home.iterdir()) == []


def test_version_and_completion():
    assert __version__ in run("--version").stdout
    asking = {"_PLUGIN_ADVISOR_COMPLETE": "bash_complete", "COMP_WORDS": "plugin-advisor reb", "COMP_CWORD": "1"}
    assert run(env=asking).stdout == "plain,rebuild-index\n"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_colour_and_progress(indexed):
    def on_terminal(*arguments):
        ours, theirs = os.openpty()
        with open(ours, "rb", buffering=0) as screen, open(theirs, "wb") as terminal:
            subprocess.run([*COMMAND, *arguments], stdout=terminal, stderr=terminal, check=True)
            return screen.read(4000)

    assert b"\x1b[" in on_terminal("search", "ocr")
    assert b"Indexing" in on_terminal("rebuild-index", "--force")
    assert "\x1b" not in run("search", "ocr").stdout


def test_libraries_stay_silent_and_out_of_the_temp_folder(indexed, tmp_path):
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    never_compiled = {"PYTHONPYCACHEPREFIX": str(tmp_path / "bytecode"), "TMPDIR": str(temporary)}
    done = run("rebuild-index", "--force", env=never_compiled)
    assert (done.returncode, done.stderr, list(temporary.iterdir())) == (0, "", [])


@pytest.mark.parametrize("query", ["read text in a screenshot", "有没有截图的插件"])
def test_a_search_imports_nothing_slow(indexed, query):
    imports = run("search", query, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    modules = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "whoosh.index" in modules
    assert not modules & {"jieba", "httpx", "numpy", "mcp", "rapidfuzz", "filelock", "importlib.metadata"}


def test_the_cli_reference_is_current():
    """To regenerate it, run this test with UPDATE_DOCS=1."""
    root = click.Context(cli, info_name="plugin-advisor", terminal_width=100, **cli.context_settings)
    contexts = [root, *(click.Context(command, root, name) for name, command in cli.commands.items())]
    reference = "".join(f"\n### {each.command_path}\n\n```text\n{each.get_help()}\n```\n" for each in contexts)
    page, marker = ROOT / "docs" / "cli.md", "<!-- Generated from --help by tests/end_to_end/test_cli.py -->\n"
    expected = page.read_text("utf-8").partition(marker)[0] + marker + reference
    if os.environ.get("UPDATE_DOCS"):
        page.write_text(expected, "utf-8")
    assert page.read_text("utf-8") == expected


def test_a_lexicon_term_stays_text_in_an_explanation(indexed, home):
    (home / "lexicon.tsv").write_text("zorb\x1b[2J\x07\t佐布", encoding="utf-8")
    (need,) = json.loads(run("search", "佐布", "--explain", "--json").stdout)["query"]["needs"]
    assert need["terms"][0] == "[zorb]"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("serch",), "没有 serch 这个命令，你是不是想用 search"),
        (("search", "--jsno"), "没有 --jsno 这个选项，你是不是想用 --json"),
        (("search", "--limit", 0), "--limit 必须是不小于 1 的整数"),
        (("search", "--sort", "best"), "--sort 只能是 stars、newest 之一"),
        (("search", "--limit"), "选项 --limit 缺少值"),
        (("install",), "缺少参数 NAME"),
        (("status", "now"), "参数过多"),
        (("rebuild-index", "--source", "absent.json"), "文件或目录不存在"),
    ],
)
def test_an_error_is_in_the_users_language(arguments, cause):
    error = run(*arguments, env={"PLUGIN_ADVISOR_LANGUAGE": "zh"}).stderr
    assert error.startswith("错误：")
    assert cause in error


@pytest.mark.parametrize(
    ("failure", "said"), [(KeyboardInterrupt(), "已中断"), (KeyError(1), "发生意外错误（KeyError(1)）")]
)
def test_so_is_an_interruption_or_a_bug(monkeypatch, capsys, failure, said):
    monkeypatch.setenv("PLUGIN_ADVISOR_LANGUAGE", "zh")
    monkeypatch.setattr(sys, "argv", ["plugin-advisor", "search"])
    monkeypatch.setattr(Advisor, "search", Mock(side_effect=failure))
    assert _run() == 2
    assert capsys.readouterr().err.startswith(f"错误：{said}")
