"""From an empty home to the first answer, and a refresh after it."""

import shutil
from collections import defaultdict
from collections.abc import Mapping

from benchmarks.speed.feeds import write_next_edition
from benchmarks.speed.sandbox import Sandbox
from benchmarks.speed.timing import Cost, run_each

FIRST_ANSWER = "An empty home to the first answer"
REFRESH = "A refresh, 1% changed"
OF_THE_BASELINE = ", baseline"
_MOST_ROUNDS = 3
_ENTRIES_IN_ALL = 70_000  # more rounds of a large feed would take minutes


def time_builds(sandboxes: Mapping[str, Sandbox], entries: int, runs: int, by_cpu: bool) -> dict[str, Cost]:
    """Each sandbox's key is the ending of its labels. They have one feed, which ends as its next edition, indexed."""
    feed = next(iter(sandboxes.values())).feed
    first, second = feed.with_suffix(".first"), feed.with_suffix(".second")
    write_next_edition(shutil.copyfile(feed, first), second)
    costs: defaultdict[str, list[Cost]] = defaultdict(list)
    for turn in range(max(1, min(runs, _MOST_ROUNDS, _ENTRIES_IN_ALL // entries))):
        shutil.copyfile(first, feed)
        for ending, sandbox in sandboxes.items():
            sandbox.empty_the_home()
            costs[FIRST_ANSWER + ending] += run_each([sandbox.command("search", "screenshot 截图")], by_cpu)
        shutil.copyfile(second, feed)
        for ending, sandbox in sandboxes.items():
            if not ending or (turn == 0 and entries <= _ENTRIES_IN_ALL):  # a baseline's may be a whole build
                costs[REFRESH + ending] += run_each([sandbox.command("rebuild-index")], by_cpu)
    return {label: Cost.of(each) for label, each in costs.items()}
