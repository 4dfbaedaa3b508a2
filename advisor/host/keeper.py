"""Clearing up after a job. As a program, it waits in a session of its own and does so if the job's process dies."""

import os
import re
import secrets
import shutil
import stat
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from advisor.host.apply import switch
from advisor.host.profile import profiles_folder
from lexicon.message import AdvisorError

MARK = "PLUGIN_ADVISOR_JOB"  # in the environment of every process that a job starts, and so of their children
_NAME = r"\.?(plugin-advisor-(\d+)-(\d+)-[0-9a-f]{8})"
_CLOCK_SLACK_SECONDS = 60


def new_folder() -> Path:
    """Named for its owner and its start, so that a later run can tell that it was abandoned."""
    name = f"plugin-advisor-{os.getpid()}-{int(time.time())}-{secrets.token_hex(4)}"
    return Path(tempfile.gettempdir()).resolve() / name


def draft_entry(folder: Path) -> Path:
    """Where the job's copy of a profile is, or a link to it."""
    return profiles_folder() / f".{folder.name}"


def clear_up(folder: Path) -> None:
    stop_processes(folder)
    with suppress(AdvisorError, OSError):  # a switch that can't be finished now keeps its draft for the next run
        switch.finish_interrupted(draft_entry(folder).resolve())
        for profile in profiles_folder().glob("*"):
            switch.drop_lock_of(int(folder.name.split("-")[-3]), profile)
        discard_draft(folder)
    remove_tree(folder)


def discard_draft(folder: Path) -> None:
    entry = draft_entry(folder)
    remove_tree(entry.resolve())
    if entry.is_symlink():
        entry.unlink()


def clear_up_after_the_dead() -> None:
    temp = new_folder().parent
    for path in [*temp.glob("plugin-advisor-*"), *profiles_folder().glob(".plugin-advisor-*")]:
        if (match := re.fullmatch(_NAME, path.name)) and not switch.is_running(int(match[2]), since=int(match[3])):
            clear_up(temp / match[1])


def stop_processes(folder: Path) -> None:
    """Those that carry the job's mark, and their children. A process group would miss a daemon."""
    started = int(folder.name.split("-")[-2]) - _CLOCK_SLACK_SECONDS
    for _ in range(100):  # one may start another before it dies
        found = []
        for pid in psutil.pids():
            with suppress(psutil.Error):
                process = psutil.Process(pid)
                if process.create_time() > started and process.environ().get(MARK) == folder.name:
                    found += [process, *process.children(recursive=True)]
        if not found:
            return
        for process in found:
            with suppress(psutil.Error):
                process.kill()
        time.sleep(0.02)


def remove_tree(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    if folder.is_dir() and not folder.is_symlink():  # something in it is read-only, as git's files are
        for parent, folders, files in os.walk(folder):
            for path in (Path(parent, name) for name in (folders + files if os.name == "nt" else folders)):
                with suppress(OSError):
                    if not path.is_symlink():
                        path.chmod(stat.S_IRWXU)
        shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    sys.stdin.buffer.read()  # ends when the job's process does
    clear_up(Path(sys.argv[1]))
