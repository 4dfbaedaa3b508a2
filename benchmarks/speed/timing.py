"""Timing calls and whole processes. Whatever is compared takes turns, so that a busy moment costs all alike."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from lexicon.message import AdvisorError

Clock = Callable[[], float]  # in seconds

# A child starts with its parent's peak memory on record, so a small process launches them.
_LAUNCHER = """
import json, os, subprocess, sys, time
for words, folder, environment in json.load(sys.stdin):
    start, cpu, peak = time.perf_counter(), 0, 0
    child = subprocess.Popen(words, cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    said = child.stderr.read().decode(errors="replace")
    if hasattr(os, "wait4"):
        _, status, used = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        cpu, peak = used.ru_utime + used.ru_stime, used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(json.dumps([child.wait(), said, time.perf_counter() - start, cpu, peak]))
"""


class Command(NamedTuple):
    words: Sequence[str]
    folder: Path
    environment: Mapping[str, str]


class Spread(NamedTuple):
    p50: float  # milliseconds
    p95: float

    @classmethod
    def of(cls, times: Iterable[float]) -> Spread:
        ordered = sorted(times)
        return cls(median(ordered), ordered[round(0.95 * (len(ordered) - 1))])


class Cost(NamedTuple):
    milliseconds: float
    megabytes: float  # 0 on Windows

    @classmethod
    def of(cls, runs: Sequence[Cost]) -> Cost:
        return cls(median(run.milliseconds for run in runs), max(run.megabytes for run in runs))


def time_calls[T](call: Callable[[T], object], inputs: Iterable[T], clock: Clock) -> list[float]:
    times = []
    for each in inputs:
        start = clock()
        call(each)
        times.append((clock() - start) * 1000)
    return times


def run_each(commands: Sequence[Command], by_cpu: bool) -> list[Cost]:
    launcher, jobs = [sys.executable, "-c", _LAUNCHER], json.dumps(commands, default=str)
    lines = subprocess.check_output(launcher, input=jobs, text=True).splitlines()
    costs = []
    for command, (status, said, wall, cpu, peak) in zip(commands, map(json.loads, lines), strict=True):
        if status not in (0, 1) or "Traceback" in said:  # 1 is no match or a finding, and also Python's for a crash
            shown, cause = " ".join(command.words[3:]), said.strip().rpartition("\n")[2]
            raise AdvisorError(
                f"`{shown}` ended with status {status}, so it can't be timed: {cause}",
                f"`{shown}` 以状态 {status} 结束，无法计时：{cause}",
            )
        costs.append(Cost(1000 * (cpu if by_cpu else wall), peak / 1e6))
    return costs


def run_in_turns(commands: Mapping[str, Command], runs: int, by_cpu: bool) -> dict[str, Cost]:
    """The first round only warms up."""
    count = len(commands)
    costs = run_each([*commands.values()] * (runs + 1), by_cpu)
    return {label: Cost.of(costs[count + place :: count]) for place, label in enumerate(commands)}
