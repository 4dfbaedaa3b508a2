"""Times an install, an update, their rehearsals and the bundle's start, on each version of dsh.

Usage: python -m tests.dsh.time_changes. Packages come from loopback, so no download time is counted.
"""

import os
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

from benchmarks.report import print_table
from tests.dsh.harness import real_dsh
from tests.dsh.machine import bare_machine, push_this_repository
from tests.dsh.registry import bundle
from tests.dsh.steps import wait_until
from tests.dsh.tools import PROGRAMS
from tests.support import COMMAND, ROOT, entry, feed_bytes

NAMES = [f"demo-{number}" for number in range(20)]


def seconds(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def time_command(label, *words):
    """And its rehearsal, from the line that announces it to the end, which includes the switch."""
    start, rehearsal = time.perf_counter(), None
    command = [*COMMAND, *words, "--profile", "headless", "--yes"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, encoding="utf-8") as process:
        said = []
        for line in process.stderr:
            said.append(line)
            if "scratch DSH…" in line:
                rehearsal = time.perf_counter()
    assert process.returncode == 0, "".join(said)
    end = time.perf_counter()
    return {label: end - start} | ({f"{label}: its rehearsal": end - rehearsal} if rehearsal else {})


def time_changes(dsh):
    dsh.registry.publish(*map(bundle, NAMES))
    dsh.boot()  # fills Node's compile cache
    times = {"dsh plugin add, for comparison": seconds(dsh.add, NAMES[0])}
    times["dsh boots and answers, for comparison"] = seconds(dsh.boot)
    times |= time_command("install", "install", NAMES[1])
    dsh.registry.publish(bundle(NAMES[1], "1.1.0"))
    times |= time_command("update NAME, 2 installed", "update", NAMES[1])
    times |= time_command("update, 2 installed, none newer", "update")
    dsh.add(*NAMES[2:])
    times |= time_command(f"update, {len(NAMES)} installed, none newer", "update")
    dsh.registry.publish(bundle(NAMES[1], "1.2.0"))
    return times | time_command(f"update NAME, {len(NAMES)} installed", "update", NAMES[1])


def time_bundle(dsh, folder):
    def start_and_search():
        with dsh.web() as page:
            wait_until(lambda: is_answered(page))
            return time.perf_counter()

    def is_answered(page):
        page.have_agent_call(query=NAMES[0])
        return f"`{NAMES[0]}`" in dsh.tool_result() or time.sleep(0.2)

    def until_the_first_answer():
        start = time.perf_counter()
        return start_and_search() - start

    with pytest.MonkeyPatch.context() as patch, bare_machine(folder, patch) as machine:
        machine.give("python3")
        machine.give("uv")
        start = time.perf_counter()
        with dsh.web() as page:
            page.have_agent_call(query=NAMES[0])
            dsh.tool_result()
            times = {"dsh web to a first turn, for comparison": time.perf_counter() - start}
        dsh.add(push_this_repository(dsh.github), profile="web")
        times["dsh web to the bundle's first answer, cold, with uv"] = until_the_first_answer()
        return times | {"dsh web to the bundle's first answer, warm": until_the_first_answer()}


def main():
    columns = {}
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for version in PROGRAMS:
        with tempfile.TemporaryDirectory() as temp:
            (folder := Path(temp, "home")).mkdir()
            (feed := folder / "feed.json").write_bytes(feed_bytes(*map(entry, NAMES)))
            os.environ.update(PLUGIN_ADVISOR_HOME=str(folder / "advisor"), PLUGIN_ADVISOR_INDEX_URL=str(feed))
            os.environ.update(PLUGIN_ADVISOR_LANGUAGE="en", PYTHONPATH=str(ROOT))
            subprocess.run([*COMMAND, "rebuild-index"], check=True, stdout=subprocess.DEVNULL)
            with real_dsh(version, folder) as dsh:
                columns[f"dsh {version}"] = time_changes(dsh) | time_bundle(dsh, folder)
    rows = [[label, *(f"{times[label]:.1f}" for times in columns.values())] for label in next(iter(columns.values()))]
    print_table("Seconds, one run each", ["", *columns], rows)


if __name__ == "__main__":
    main()
