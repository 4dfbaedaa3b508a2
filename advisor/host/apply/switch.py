"""The only code that writes to a real profile: a few renames from a draft, listed first so that another can finish."""

import json
import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import psutil

from advisor.host.apply.exchange import can_exchange, exchange
from advisor.host.apply.layout import PACKAGES, pieces_of
from indexer.cache.atomic import write_atomically
from lexicon.message import AdvisorError, cause_of

MANIFEST = "package.json"
PNPM_FILES = ("pnpm-lock.yaml", "pnpm-workspace.yaml", MANIFEST)  # in the order of writing: the last switches it on
_JOURNAL = ".switch.json"
_LOCK = f"{MANIFEST}.lock"
_LOCK_SECONDS = 120  # as long as dsh waits


class ProfileChangedError(Exception):
    """Someone else changed the profile after the draft was made."""


class _Journal(NamedTuple):
    profile: str
    before: dict[str, str]
    arriving: dict[str, int]  # in order, each with its inode, which tells whether it is still in the draft
    leaving: list[str]
    is_removal: bool


def read_files(folder: Path) -> dict[str, str]:
    return {
        name: (folder / name).read_bytes().decode(errors="surrogateescape")
        for name in PNPM_FILES
        if (folder / name).exists()
    }


def switch(
    draft: Path,
    profile: Path,
    before: dict[str, str],
    arriving: list[str],
    leaving: list[str],
    is_removal: bool = False,
) -> None:
    """`before` is what `read_files` gave when the draft was made. The lists are of paths in the two folders."""
    profile.mkdir(parents=True, exist_ok=True)
    with _locked(profile):
        if read_files(profile) != before:
            raise ProfileChangedError
        inodes = _all_at_once(draft, profile, arriving) or _one_by_one(draft, profile, arriving)
        journal = _Journal(str(profile), before, inodes, leaving, is_removal)
        write_atomically(draft / _JOURNAL, json.dumps(journal).encode())
        _carry_out(draft, journal)


def finish_interrupted(draft: Path) -> None:
    """A switch that had begun was agreed to and rehearsed, so the way out is forward."""
    if not (draft / _JOURNAL).exists():
        return
    journal = _Journal(*json.loads((draft / _JOURNAL).read_bytes()))
    profile, before, after = Path(journal.profile), journal.before, read_files(draft)
    if not profile.is_dir():
        return
    with _locked(profile):
        now = read_files(profile)
        if (draft / _JOURNAL).exists() and all(now.get(name) in (before.get(name), after.get(name)) for name in now):
            _carry_out(draft, journal)


def drop_lock_of(pid: int, profile: Path) -> None:
    lock = profile / _LOCK
    with suppress(OSError):
        if lock.read_bytes().strip() == b"%d" % pid and not is_running(pid, lock.stat().st_mtime):
            lock.unlink()


def is_running(pid: int, since: float) -> bool:
    """Whether the process that had this id at that time is still there."""
    try:
        process = psutil.Process(pid)
        return process.status() != psutil.STATUS_ZOMBIE and process.create_time() < since + 60
    except psutil.Error as error:
        return not isinstance(error, psutil.NoSuchProcess)


def _one_by_one(draft: Path, profile: Path, arriving: list[str]) -> dict[str, int]:
    """What is new comes first, so that a replaced package never lacks what it needs."""
    in_order = sorted(arriving, key=lambda path: os.path.lexists(profile / path))
    return {path: (draft / path).lstat().st_ino for path in in_order}


def _all_at_once(draft: Path, profile: Path, arriving: list[str]) -> dict[str, int]:
    """Packages that are replaced together must never be seen half old and half new.

    So node_modules is swapped whole. Then each unchanged piece, which is in the draft by now, is swapped back.
    """
    replaced = [path for path in arriving if (profile / path).is_dir()]
    if len(replaced) < 2 or (profile / PACKAGES).is_symlink() or not can_exchange(draft):
        return {}
    unchanged = sorted(set(pieces_of(profile)).intersection(pieces_of(draft)).difference(arriving))
    whole = _one_by_one(draft, profile, [PACKAGES, *(path for path in arriving if not path.startswith(PACKAGES))])
    return whole | {path: (profile / path).lstat().st_ino for path in unchanged}


def _carry_out(draft: Path, journal: _Journal) -> None:
    profile = Path(journal.profile)
    undo: list[Callable[[], object]] = []

    def move(source: Path, destination: Path) -> None:
        if os.path.lexists(source):
            destination.parent.mkdir(parents=True, exist_ok=True)
            os.rename(source, destination)
            undo.append(partial(os.rename, destination, source))

    try:
        if journal.is_removal:  # switched off before it loses what it needs
            _write_files(profile, read_files(draft))
        for path, inode in journal.arriving.items():
            if not os.path.lexists(draft / path) or (draft / path).lstat().st_ino != inode:
                continue
            if exchange(draft / path, profile / path):
                undo.append(partial(exchange, draft / path, profile / path))
            else:
                move(profile / path, draft / ".replaced" / path)
                move(draft / path, profile / path)
        _write_files(profile, read_files(draft))
    except OSError as error:
        for step in reversed(undo):
            step()
        (draft / _JOURNAL).unlink()
        _write_files(profile, journal.before)
        raise AdvisorError(
            f"Can't change {error.filename or profile}: {error.strerror}. Close DSH, check your rights there "
            "and the free space, and try again.",
            f"无法更改 {error.filename or profile}：{cause_of(error).zh}。请关闭 DSH，检查权限和剩余空间后重试。",
        ) from error
    for path in journal.leaving:
        with suppress(OSError):  # nothing names it any more, so it does no harm
            move(profile / path, draft / ".replaced" / path)
    (draft / _JOURNAL).unlink()


def _write_files(profile: Path, files: dict[str, str]) -> None:
    present = read_files(profile)
    for name in PNPM_FILES:
        file = (profile / name).resolve()  # a link stays a link
        # Beside the file, since a rename can't leave its disk; under one name, so that a retry finds it.
        unfinished = file.with_name(f".{name}.plugin-advisor")
        unfinished.unlink(missing_ok=True)
        if name not in files:
            file.unlink(missing_ok=True)
        elif files[name] != present.get(name):
            with unfinished.open("wb") as output:
                output.write(files[name].encode(errors="surrogateescape"))
                output.flush()
                os.fsync(output.fileno())
            if name in present:
                shutil.copymode(file, unfinished)
            os.replace(unfinished, file)


@contextmanager
def _locked(profile: Path) -> Iterator[None]:
    """DSH 0.2's own lock: a file with its holder's process id."""
    lock, deadline = profile / _LOCK, time.monotonic() + _LOCK_SECONDS
    while True:
        with suppress(FileExistsError), lock.open("x") as file:
            file.write(f"{os.getpid()}\n")
            break
        with suppress(FileNotFoundError):
            holder, written = lock.read_bytes().strip(), lock.stat().st_mtime
            if not is_running(int(holder), written) if holder.isdigit() else time.time() > written + 2:
                lock.unlink()
        if time.monotonic() > deadline:
            raise AdvisorError(
                f"Another program is changing this profile, and holds {lock}. Try again when it has finished.",
                f"另一个程序正在更改该 profile，并持有 {lock}。请等它结束后重试。",
            )
        time.sleep(0.05)
    try:
        yield
    finally:
        lock.unlink(missing_ok=True)
