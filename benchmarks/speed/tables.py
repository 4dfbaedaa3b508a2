"""What was measured on one feed, and the tables that set several feeds side by side."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from benchmarks.report import print_table
from benchmarks.speed.builds import FIRST_ANSWER, OF_THE_BASELINE, REFRESH
from benchmarks.speed.interfaces import IMPORTS
from benchmarks.speed.tasks import SEARCH
from benchmarks.speed.timing import Cost, Spread
from benchmarks.speed.warm import OURS, WITH_KEYWORDS


class Column(NamedTuple):
    title: str
    builds: Mapping[str, Cost]
    commands: Mapping[str, Cost]
    python: Mapping[str, float]
    tool: Mapping[str, float]
    queries: Mapping[str, Spread]


def print_details(columns: list[Column], where: str = "") -> None:
    _print(f"Building: median time and peak memory{where}", columns, _builds)
    _print(f"A whole command: median time, its ratio to the first row, and peak memory{where}", columns, _commands)
    _print(f"The same call again in a warm process: median ms through Python / MCP{where}", columns, _calls)
    _print(f"New queries in a warm process: p50 / p95 in ms{where}", columns, _queries)


def print_ratios(columns: list[Column]) -> None:
    _print("Ratios within this run", columns, _ratios)


def _print(title: str, columns: list[Column], cells_of: Callable[[Column], dict[str, str]]) -> None:
    cells = list(map(cells_of, columns))
    if labels := dict.fromkeys(label for each in cells for label in each):
        rows = [[label, *(each.get(label, "–") for each in cells)] for label in labels]
        print_table(title, ["", *(column.title for column in columns)], rows)


def _builds(column: Column) -> dict[str, str]:
    return {label: f"{time / 1000:,.2f} s, {memory:,.0f} MB" for label, (time, memory) in column.builds.items()}


def _commands(column: Column) -> dict[str, str]:
    imports = column.commands[IMPORTS].milliseconds
    return {
        label: f"{time:,.0f} ms ({_ratio(time, imports)}), {memory:,.0f} MB"
        for label, (time, memory) in column.commands.items()
    }


def _calls(column: Column) -> dict[str, str]:
    return {
        label: " / ".join(f"{each[label]:,.2f}" if label in each else "–" for each in (column.python, column.tool))
        for label in {**column.python, **column.tool}
    }


def _queries(column: Column) -> dict[str, str]:
    return {label: f"{p50:.2f} / {p95:.2f}" for label, (p50, p95) in column.queries.items()}


def _ratios(column: Column) -> dict[str, str]:
    builds, commands, queries = column.builds, column.commands, column.queries
    first, ours, cells = builds[FIRST_ANSWER], queries[OURS], {}
    if old := builds.get(FIRST_ANSWER + OF_THE_BASELINE):
        cells[f"{FIRST_ANSWER}, over the baseline's"] = _ratio(first.milliseconds, old.milliseconds)
        cells["Peak memory of a build, over the baseline's"] = _ratio(first.megabytes, old.megabytes)
    if old := builds.get(REFRESH + OF_THE_BASELINE):
        cells[f"{REFRESH}, over the baseline's"] = _ratio(builds[REFRESH].milliseconds, old.milliseconds)
    cells[f"{REFRESH}, over the first answer"] = _ratio(builds[REFRESH].milliseconds, first.milliseconds)
    for peer in ("bm25s", "tantivy"):
        if theirs := queries.get(peer):
            cells[f"Warm query, p50 / p95, over {peer}'s p50"] = " / ".join(_ratio(each, theirs.p50) for each in ours)
    cells["With an agent's keywords, over a bare query"] = _ratio(queries[WITH_KEYWORDS].p50, ours.p50)
    search, imports = commands[SEARCH].milliseconds, commands[IMPORTS].milliseconds
    return cells | {"A whole search command, over the imports": _ratio(search, imports)}


def _ratio(ours: float, theirs: float) -> str:
    return f"{ours / theirs:.2f}×" if theirs else "–"
