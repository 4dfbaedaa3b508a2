"""Removing what crashes leave in a cache, and the caches that are no longer used."""

import shutil
from collections import Counter
from contextlib import suppress
from pathlib import Path

import filelock

from indexer.cache.atomic import PARTIAL_SUFFIX
from indexer.cache.manifest import Manifest
from indexer.cache.store import CACHE_PREFIX, Store

INDEX_PREFIX = "index-"
MAX_CACHES = 8
MAX_CACHES_OF_A_SOURCE = 3


def remove_leftovers(store: Store) -> None:
    """Windows keeps a folder that a running server has open; a later build removes it."""
    current = Manifest.read(store.manifest_file)
    for entry in store.folder.iterdir():
        if entry.name.startswith(INDEX_PREFIX) and not (current and entry.name == current.folder):
            shutil.rmtree(entry, ignore_errors=True)
        elif entry.suffix == PARTIAL_SUFFIX:
            with suppress(OSError):
                entry.unlink()


def remove_unused_caches(store: Store) -> None:
    """Those refreshed longest ago go, but the last saved feed of a source outlasts any cache that can be made again."""
    with suppress(OSError):  # another process is doing the same
        others = [store._replace(folder=each) for each in store.root.glob(f"{CACHE_PREFIX}*") if each != store.folder]
        others.sort(key=lambda other: (not other.feed_file.exists(), -other.folder.stat().st_mtime))
        of_source, spare = Counter([_source_of(store.folder)]), {}
        for other in others:
            of_source[source := _source_of(other.folder)] += 1
            spare[other] = not other.feed_file.exists(), of_source[source]
        for place, other in enumerate(sorted(others, key=spare.__getitem__), 2):
            if place > MAX_CACHES or spare[other][1] > MAX_CACHES_OF_A_SOURCE:
                with suppress(filelock.Timeout), filelock.FileLock(other.lock_file, timeout=0):
                    shutil.rmtree(other.folder, ignore_errors=True)
                with suppress(OSError):  # Windows kept the lock's file while it was open
                    other.folder.rmdir()


def _source_of(folder: Path) -> str:
    return folder.name.rpartition("-")[0]
