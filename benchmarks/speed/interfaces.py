"""Timing the same tasks as whole commands, as Python calls and as calls of the agent's tool."""

import asyncio
import time
from collections.abc import Mapping
from statistics import median

from mcp import ClientSession, StdioServerParameters, stdio_client

from benchmarks.speed.sandbox import Sandbox
from benchmarks.speed.tasks import Task
from benchmarks.speed.timing import Clock, Cost, run_in_turns, time_calls
from lexicon.message import AdvisorError

IMPORTS = "Importing click, Whoosh and the standard library"
SERVER_START = "Start to first answer"
_IMPORTS = "import click, whoosh.index, whoosh.reading, whoosh.codec.whoosh3, dataclasses, json, pathlib, tomllib"


def time_commands(sandbox: Sandbox, tasks: Mapping[str, Task], runs: int, by_cpu: bool) -> dict[str, Cost]:
    commands = {label: sandbox._replace(installed=each.installed).command(*each.words) for label, each in tasks.items()}
    return run_in_turns({IMPORTS: sandbox.command(script=_IMPORTS)} | commands, runs, by_cpu)


def time_python(sandbox: Sandbox, tasks: Mapping[str, Task], runs: int, clock: Clock) -> dict[str, float]:
    medians = {}
    for label, task in tasks.items():
        if task.call:
            with sandbox._replace(installed=task.installed).advisor() as advisor:
                medians[label] = median(time_calls(task.call, [advisor] * (runs + 1), clock)[1:])
    return medians


def time_tool(sandbox: Sandbox, tasks: Mapping[str, Task], runs: int) -> dict[str, float]:
    """Round trips, so always by the wall clock. A server for each profile."""
    medians: dict[str, float] = {}
    for installed in sorted({task.installed for task in tasks.values()}):
        own = {label: task for label, task in tasks.items() if task.arguments and task.installed == installed}
        times, failures = asyncio.run(_round_trips(sandbox._replace(installed=installed), own, runs))
        if failures:
            raise AdvisorError(
                f"The tool failed, so it can't be timed: {failures[0]}", f"工具调用失败，无法计时：{failures[0]}"
            )
        medians = times | medians
    return medians


async def _round_trips(sandbox: Sandbox, tasks: Mapping[str, Task], runs: int) -> tuple[dict[str, float], list[object]]:
    (program, *words), folder, environment = sandbox.command("mcp")
    server = StdioServerParameters(command=program, args=words, env=dict(environment), cwd=folder)
    times: dict[str, list[float]] = {label: [] for label in tasks}
    failures: list[object] = []
    start = time.perf_counter()
    async with stdio_client(server) as streams, ClientSession(*streams) as session:
        await session.initialize()
        await session.call_tool("plugin_advisor", {"query": "screenshot"})
        first_answer = 1000 * (time.perf_counter() - start)
        for label, task in [*tasks.items()] * (runs + 1):
            start = time.perf_counter()
            result = await session.call_tool("plugin_advisor", task.arguments)
            times[label].append(1000 * (time.perf_counter() - start))
            failures += [result.structured_content] * result.is_error
    return {SERVER_START: first_answer} | {label: median(each[1:]) for label, each in times.items()}, failures
