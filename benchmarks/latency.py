"""`python -m benchmarks latency`."""

import gc
import importlib
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks.queries import EXISTING_FILE
from benchmarks.report import save_chart
from benchmarks.speed.builds import OF_THE_BASELINE, time_builds
from benchmarks.speed.feeds import write_catalogue, write_feed
from benchmarks.speed.interfaces import time_commands, time_python, time_tool
from benchmarks.speed.sandbox import THIS_CHECKOUT, Sandbox
from benchmarks.speed.tables import Column, print_details, print_ratios
from benchmarks.speed.tasks import FEW, MANY, Task, catalogue_tasks, every_task
from benchmarks.speed.timing import Clock, run_each
from benchmarks.speed.warm import OURS, time_queries
from indexer.registry.catalogue import parse_catalogue
from indexer.registry.document import MAX_ENTRIES
from indexer.registry.feed import parse_feed
from indexer.registry.plugin import Plugin
from lexicon.message import AdvisorError

_STARTER = THIS_CHECKOUT / "indexer" / "cache" / "starter.json"
_SIZES = [1000, 30_000, 300_000]
_REGISTRY_SIZE = 30_000
_CATALOGUE_GROWTH = 10


def _parse_sizes(_: click.Context, __: click.Parameter, text: str | None) -> list[int]:

    return [click.IntRange(1, MAX_ENTRIES)(click.INT(each)) for each in (text or "").replace(",", " ").split()]


@click.command()
@click.option("--feed", "feeds", type=EXISTING_FILE, multiple=True, help="A feed to time, or to grow. Repeatable.")
@click.option("--sizes", callback=_parse_sizes, metavar="N,N…", help="Time feeds of these sizes, made from --feed.")
@click.option("--scale", type=EXISTING_FILE, help="Make them by running this as `SCRIPT ENTRIES FILE` instead.")
@click.option("--catalogue", type=EXISTING_FILE, help="Also time this catalogue, and one ten times its size.")
@click.option(
    "--baseline",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    metavar="CHECKOUT",
    help="Also time this checkout's builds. Its dependencies must be installed here.",
)
@click.option("--runs", type=click.IntRange(min=1), default=7, show_default=True, help="Runs of each command.")
@click.option("--cpu", "by_cpu", is_flag=True, help="Count CPU time, which a busy machine disturbs less. Not for MCP.")
@click.option("--peers/--no-peers", "with_peers", default=True, help="Also time bm25s and tantivy.")
@click.option("--chart", type=click.Path(path_type=Path), help="Save a chart here (needs matplotlib).")
def latency(
    feeds: tuple[Path, ...],
    sizes: list[int],
    scale: Path | None,
    catalogue: Path | None,
    baseline: Path | None,
    runs: int,
    by_cpu: bool,
    with_peers: bool,
    chart: Path | None,
) -> None:
    """Time building, and every interface.

    With no --feed, it grows feeds of 1,000, 30,000 and 300,000 entries from the starter list.
    """
    for extra in ["benchmarks.speed.peers"] * with_peers + ["matplotlib"] * bool(chart):
        importlib.import_module(extra)  # to fail now, and not after minutes
    catalogued = parse_catalogue(catalogue.read_bytes(), str(catalogue)).plugins if catalogue else []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        bench = _Bench(Path(scratch), runs, by_cpu)
        for checkout in filter(None, (THIS_CHECKOUT, baseline)):
            bench.try_out(checkout)
        files = list(_feed_files(feeds, sizes, scale, Path(scratch)))
        timed = [bench.time_feed(file, baseline, with_peers) for file in files]
        with_catalogues = []
        if catalogue:
            _, usual = min(zip(timed, files, strict=True), key=lambda each: abs(each[0][0] - _REGISTRY_SIZE))
            write_catalogue(catalogued, _CATALOGUE_GROWTH * len(catalogued), larger := Path(scratch, "catalogue.json"))
            for file, times in ((catalogue, 1), (larger, _CATALOGUE_GROWTH)):
                with_catalogues.append(bench.time_catalogue(usual, file, times * len(catalogued)))
    columns = [column for _, column in timed]
    click.echo(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print_details(columns)
    print_details(with_catalogues, ", with a catalogue")
    print_ratios(columns)
    if chart:
        panels = {
            f"p50 in ms, {column.title}": {label: each.p50 for label, each in column.queries.items() if label[0] != "…"}
            for column in columns
        }
        save_chart(chart, panels, OURS, "%.2f")


def _feed_files(feeds: tuple[Path, ...], sizes: list[int], scale: Path | None, folder: Path) -> Iterator[Path]:
    if scale or not sizes:
        yield from feeds
    if scale or sizes or not feeds:
        sample = [] if scale else [plugin for feed in feeds or [_STARTER] for plugin in _plugins_in(feed)]
        for size in sizes or _SIZES:
            file = folder / f"{size}.json"
            if not scale:
                write_feed(sample, size, file)
            elif subprocess.run([sys.executable, scale, str(size), file]).returncode or not file.exists():
                raise AdvisorError(
                    f"{scale} wrote no feed. It must accept `ENTRIES FILE`; or leave out --scale.",
                    f"{scale} 没有写出数据。它必须接受 `ENTRIES FILE` 参数；也可以去掉 --scale。",
                )
            yield file


def _plugins_in(feed: Path) -> list[Plugin]:
    return parse_feed(feed.read_bytes(), str(feed)).plugins


class _Bench(NamedTuple):
    scratch: Path
    runs: int
    by_cpu: bool

    def try_out(self, checkout: Path) -> None:
        """Which also compiles its bytecode, as an install would have."""
        if not (checkout / "advisor" / "__main__.py").is_file():
            raise AdvisorError(
                f"{checkout} is not a checkout of this project. Make one with `git worktree add FOLDER COMMIT`.",
                f"{checkout} 不是本项目的检出目录。可用 `git worktree add FOLDER COMMIT` 创建。",
            )
        run_each([self._sandbox(_STARTER)._replace(checkout=checkout).command("search", "ocr 截图")], self.by_cpu)

    def time_feed(self, feed: Path, baseline: Path | None, with_peers: bool) -> tuple[int, Column]:
        plugins, sandbox = _plugins_in(feed), self._sandbox(feed)
        sandboxes = {"": sandbox}
        if baseline:
            sandboxes[OF_THE_BASELINE] = sandbox._replace(folder=sandbox.folder / "baseline", checkout=baseline)
        tasks = every_task([plugins[0].id, plugins[-1].id])
        column = self._time(f"{len(plugins):,} entries", sandboxes, plugins, len(plugins), tasks)
        engines = {}
        if with_peers:
            from benchmarks.speed.peers import peers

            engines = peers(plugins)
        gc.freeze()
        return len(plugins), column._replace(queries=time_queries(sandbox, engines, self.runs, self._clock))

    def time_catalogue(self, feed: Path, catalogue: Path, size: int) -> Column:
        plugins, sandbox = _plugins_in(feed), self._sandbox(feed)._replace(catalogue=catalogue)
        title = f"{len(plugins):,} entries + {size:,}"
        return self._time(title, {"": sandbox}, plugins, len(plugins) + size, catalogue_tasks())

    @property
    def _clock(self) -> Clock:
        return time.process_time if self.by_cpu else time.perf_counter

    def _sandbox(self, feed: Path) -> Sandbox:
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        return Sandbox(folder, shutil.copyfile(feed, folder / "feed.json"))

    def _time(
        self, title: str, sandboxes: dict[str, Sandbox], plugins: list[Plugin], entries: int, tasks: dict[str, Task]
    ) -> Column:
        click.echo(f"Timing {title}", err=True)
        gc.freeze()  # or the collector would charge our calls for walking the benchmark's own data
        sandbox, (_, runs, by_cpu) = sandboxes[""], self
        for installed in (FEW, MANY):
            sandbox._replace(installed=installed).write_profile(plugins)
        return Column(
            title,
            time_builds(sandboxes, entries, runs, by_cpu),
            time_commands(sandbox, tasks, runs, by_cpu),
            time_python(sandbox, tasks, runs, self._clock),
            time_tool(sandbox, tasks, runs),
            queries={},
        )
