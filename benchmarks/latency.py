"""`python -m benchmarks latency`."""

import asyncio
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path

import click

from advisor import Advisor
from advisor.paths import Paths
from advisor.settings import Settings
from benchmarks.peers import peers, terms_of
from benchmarks.queries import EXISTING_FILE, SETS, Question, read_questions
from benchmarks.report import print_table, save_chart
from benchmarks.timing import Cost, Spread, time_calls, time_process, time_processes
from indexer.registry.feed import parse_feed

_COMMAND = [sys.executable, "-c", "from advisor.__main__ import main; main()"]  # what the installed script runs
_IMPORTS = "Importing click, Whoosh and the standard library"
_OURS = "Advisor.search"


@click.command()
@click.option("--scale", type=EXISTING_FILE, help="A script that writes a feed when run as `SCRIPT ENTRIES FILE`.")
@click.option("--sizes", default="1000,30000,300000", show_default=True, help="Entries in each feed from --scale.")
@click.option("--feed", "feeds", type=EXISTING_FILE, multiple=True, help="A feed to time. Repeatable.")
@click.option("--runs", default=15, show_default=True, help="Runs of each command.")
@click.option("--peers/--no-peers", "with_peers", default=True, help="Also time other search engines.")
@click.option("--chart", type=click.Path(path_type=Path), help="Save a chart here (needs matplotlib).")
def latency(
    scale: Path | None, sizes: str, feeds: tuple[Path, ...], runs: int, with_peers: bool, chart: Path | None
) -> None:
    """Time every interface on each feed."""
    if not (scale or feeds):
        raise click.UsageError("Give --scale or --feed.")
    questions = read_questions(SETS / "snapshot" / "queries.jsonl")
    processes: dict[str, Mapping[str, Cost]] = {}
    calls: dict[str, Mapping[str, Spread]] = {}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        for size in sizes.split(",") if scale else ():
            feeds += (Path(scratch, f"{int(size)}.json"),)
            subprocess.run([sys.executable, str(scale), size, str(feeds[-1])], check=True)
        for feed in feeds:
            click.echo(f"Timing {feed.name}", err=True)
            home = Path(tempfile.mkdtemp(dir=scratch))
            environment = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
            environment |= {"PLUGIN_ADVISOR_HOME": str(home), "PLUGIN_ADVISOR_INDEX_URL": str(feed)}
            build = time_process([*_COMMAND, "rebuild-index"], environment)
            with Advisor(Settings(index_url=str(feed)), Paths.find(home)) as advisor:
                column = f"{advisor.manifest().indexed:,} entries"
                commands = _commands(advisor, questions)
                processes[column] = time_processes(commands, environment, runs) | {"rebuild-index": build}
                first_answer, round_trips = asyncio.run(_time_mcp(environment, questions))
                calls[column] = {
                    **_time_searches(advisor, questions),
                    "MCP round trip": round_trips,
                    "MCP, start to first answer (once)": Spread(first_answer, first_answer),
                    **(_time_peers(advisor, feed, home, questions) if with_peers else {}),
                }
    click.echo(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    _print_tables(processes, calls)
    if chart:
        panels = {
            f"p50 in ms, {column}": {
                label: spread.p50 for label, spread in spreads.items() if not label.startswith(("…", "MCP"))
            }
            for column, spreads in calls.items()
        }
        save_chart(chart, panels, _OURS, "%.2f")


def _paragraph(questions: list[Question]) -> str:
    return " ".join(question.query for question in questions[:12])


def _commands(advisor: Advisor, questions: list[Question]) -> dict[str, list[str]]:
    english = ["search", "Find me a plugin for OCR / screenshots"]
    arguments = {
        "search, English": english,
        "search, Chinese": ["search", "有没有终端 TUI 插件?"],
        "search, misspelt": ["search", "screnshot"],
        "search, empty": ["search"],
        "search, a paragraph": ["search", _paragraph(questions)],
        "search --keywords": [*english, "--keywords", "image text recognition", "--keywords", "文字识别 截图"],
        "search --explain": [*english, "--explain"],
        "search --all": [*english, "--all"],
        "show": ["show", advisor.search("ocr").hits[0].plugin.id],
        "status": ["status"],
        "--help": ["--help"],
        "rebuild-index, unchanged": ["rebuild-index"],
    }
    imports = "import click, whoosh.index, whoosh.reading, whoosh.codec.whoosh3, dataclasses, json, pathlib, tomllib"
    return {_IMPORTS: [sys.executable, "-c", imports]} | {label: _COMMAND + each for label, each in arguments.items()}


def _time_searches(advisor: Advisor, questions: list[Question]) -> dict[str, Spread]:
    """Each row opens the index afresh and warms up on 20 other queries, so it meets its own for the first time."""
    others = read_questions(SETS / "extra" / "queries.jsonl")[:20]
    paragraphs = [_paragraph(questions[start:]) for start in range(0, len(questions) - 12, 12)]

    def timed(texts: list[tuple[str, list[str]]], *, explain: bool = False, include_all: bool = False) -> Spread:
        advisor.close()
        for text in ["screnshot", *(other.query for other in others)]:
            advisor.search(text)
        return time_calls(
            lambda each: advisor.search(each[0], None, each[1], explain=explain, include_all=include_all), texts
        )

    alone = [(question.query, list[str]()) for question in questions]
    return {
        _OURS: timed(alone),
        "… with keywords": timed([(question.query, question.keywords) for question in questions]),
        "… with explain": timed(alone, explain=True),
        "… with the gate lifted": timed(alone, include_all=True),
        "… a paragraph": timed([(paragraph, []) for paragraph in paragraphs]),
        "… empty": timed([("", [])] * 20),
    }


def _time_peers(advisor: Advisor, feed: Path, folder: Path, questions: list[Question]) -> dict[str, Spread]:
    inputs = [(question.query, terms_of(advisor.search(question.query).query)) for question in questions]
    spreads = {}
    for name, search in peers(parse_feed(feed.read_bytes(), feed.name).plugins, folder):
        search(*inputs[0])
        spreads[name] = time_calls(lambda each: search(*each), inputs)  # noqa: B023 (called at once)
    return spreads


async def _time_mcp(environment: dict[str, str], questions: list[Question]) -> tuple[float, Spread]:
    from mcp import ClientSession, StdioServerParameters, stdio_client

    server = StdioServerParameters(command=_COMMAND[0], args=[*_COMMAND[1:], "mcp"], env=environment)
    moments = [time.perf_counter()]
    async with stdio_client(server) as streams, ClientSession(*streams) as session:
        await session.initialize()
        for question in questions:
            await session.call_tool("plugin_advisor", {"query": question.query, "keywords": question.keywords})
            moments.append(time.perf_counter())
    first, *rest = (1000 * (after - before) for before, after in pairwise(moments))
    return first, Spread.of(rest)


def _print_tables(processes: Mapping[str, Mapping[str, Cost]], calls: Mapping[str, Mapping[str, Spread]]) -> None:
    def cost(costs: Mapping[str, Cost], label: str) -> str:
        milliseconds, megabytes = costs[label]
        ratio = f" ({milliseconds / costs[_IMPORTS].milliseconds:.2f}×)" if label.startswith("search") else ""
        return f"{milliseconds:,.0f} ms{ratio}, {megabytes:,.0f} MB"

    rows = [[label, *(cost(costs, label) for costs in processes.values())] for label in next(iter(processes.values()))]
    print_table("Whole process: median time and peak memory", ["Command", *processes], rows)
    rows = [
        [label, *("{:.2f} / {:.2f}".format(*spreads[label]) for spreads in calls.values())]
        for label in next(iter(calls.values()))
    ]
    print_table("Per query in a warm process: p50 / p95 in ms", ["Through", *calls], rows)
