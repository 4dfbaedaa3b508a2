"""What people ask for, each spelt for the CLI, for Python and for the agent's tool."""

from collections.abc import Callable
from typing import Any, NamedTuple

from advisor import Advisor

SEARCH = "search, English"
FEW, MANY = 3, 200
_ENGLISH = "Find me a plugin for OCR / screenshots"
_KEYWORDS = ["image text recognition", "文字识别 截图"]
_PARAGRAPH = (
    "I work on a large TypeScript repository and keep losing track of what the agent changed between sessions. "
    "It should remember our conventions, show a diff before each commit, count the tokens that I spend, and tell "
    "me on my phone when a long task ends. 最好还能读取截图里的文字，支持本地模型，并且把每天的工作整理成周报。"
)
_OPTIONS = {"keywords": "--keywords", "exclude": "--without", "sort": "--sort"}
_FLAGS = {"explain": "--explain", "include_all": "--all"}


class Task(NamedTuple):
    words: list[str]
    call: Callable[[Advisor], object] | None = None
    arguments: dict[str, Any] | None = None  # of the tool, where it can do this
    installed: int = 0


def _search(query: str, installed: int = 0, **options: Any) -> Task:
    words = ["search", query]
    for name, value in options.items():
        values = value if isinstance(value, list) else [value]
        words += [_FLAGS[name]] if name in _FLAGS else [f"{_OPTIONS[name]}={each}" for each in values]
    arguments = {"query": query, **options} if options.keys() <= {"keywords", "exclude"} else None
    return Task(words, lambda advisor: advisor.search(query, **options), arguments, installed)


def _with_a_profile(installed: int) -> dict[str, Task]:
    return {
        f"search, {installed} installed": _search(_ENGLISH, installed),
        f"list, {installed} installed": Task(["list"], Advisor.installed, None, installed),
        f"audit, {installed} installed": Task(["audit"], Advisor.audit, {"installed": True}, installed),
    }


def every_task(names: list[str]) -> dict[str, Task]:
    """`names` are plugins to show."""
    return {
        SEARCH: _search(_ENGLISH),
        "search, Chinese": _search("有没有终端 TUI 插件?"),
        "search, misspelt": _search("screnshot"),
        "search, pinyin": _search("zhuomian chongwu"),
        "search, empty": _search(""),
        "search, a paragraph": _search(_PARAGRAPH),
        "search, several needs": _search("git 面板和 token 统计"),
        "search, an exclusion": _search("notifications but not on Slack"),
        "search --without": _search("notifications", exclude=["slack", "web ui"]),
        "search --keywords": _search(_ENGLISH, keywords=_KEYWORDS),
        "search --sort stars": _search("memory", sort="stars"),
        "search --explain": _search(_ENGLISH, explain=True),
        "search --all": _search(_ENGLISH, include_all=True),
        "show A": Task(["show", "--", names[0]], lambda advisor: advisor.find(names[0])),
        "show A B": Task(["show", "--", *names], lambda advisor: list(map(advisor.find, names))),
        **_with_a_profile(FEW),
        **_with_a_profile(MANY),
        "status": Task(["status"]),
        "--help": Task(["--help"]),
    }


def catalogue_tasks() -> dict[str, Task]:
    """Those that read what a catalogue adds: releases, their dates and their DSH ranges."""
    return {
        SEARCH: _search(_ENGLISH),
        "search --sort newest": _search("memory", sort="newest"),
        "search --sort newest, empty": _search("", sort="newest"),
        f"search, {FEW} installed": _search(_ENGLISH, FEW),
        **_with_a_profile(MANY),
    }
