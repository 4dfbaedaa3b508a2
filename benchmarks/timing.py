"""Timing calls and whole processes."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import median, quantiles
from typing import NamedTuple, TypeVar

T = TypeVar("T")

# A child starts with its parent's peak memory on record, so a small process launches each one.
_LAUNCHER = """
import json, subprocess, sys, time
start = time.perf_counter()
status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
elapsed, peak = time.perf_counter() - start, 0
if sys.platform != "win32":
    import resource
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(json.dumps([status, elapsed * 1000, peak / 1e6]))
"""


class Spread(NamedTuple):
    p50: float  # milliseconds
    p95: float

    @classmethod
    def of(cls, times: Sequence[float]) -> "Spread":
        return cls(median(times), quantiles(times, n=20, method="inclusive")[-1])


class Cost(NamedTuple):
    milliseconds: float
    megabytes: float


def time_calls(call: Callable[[T], object], inputs: Iterable[T]) -> Spread:
    times = []
    for each in inputs:
        start = time.perf_counter()
        call(each)
        times.append((time.perf_counter() - start) * 1000)
    return Spread.of(times)


def time_process(command: Sequence[str], environment: Mapping[str, str]) -> Cost:
    done = subprocess.run([sys.executable, "-c", _LAUNCHER, *command], env=environment, capture_output=True, check=True)
    status, milliseconds, megabytes = json.loads(done.stdout)
    if status:
        raise RuntimeError(f"{command} exited with {status}: {done.stderr.decode(errors='replace')}")
    return Cost(milliseconds, megabytes)


def time_processes(commands: Mapping[str, Sequence[str]], environment: Mapping[str, str], runs: int) -> dict[str, Cost]:
    """The commands take turns, so that a busy moment costs them all alike. The first round only warms up."""
    rounds = [[time_process(command, environment) for command in commands.values()] for _ in range(runs + 1)]
    return {
        label: Cost(median(cost.milliseconds for cost in costs), max(cost.megabytes for cost in costs))
        for label, *costs in zip(commands, *rounds[1:], strict=True)
    }
