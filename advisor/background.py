"""The detached process that refreshes an expired index. A search starts it and does not wait."""

import json
import sys
from contextlib import suppress
from pathlib import Path
lazy import subprocess
lazy import warnings

from indexer.cache.store import Store
from lexicon.message import AdvisorError
lazy from indexer.cache.updater import Updater


def start_refresh(store: Store, timeout_ms: int, ttl_ms: int) -> None:
    """The caller has won `store.claim_refresh()`."""
    job = json.dumps([str(store.folder), str(store.lexicon_file), store.index_url, store.catalogs, timeout_ms, ttl_ms])
    process = subprocess.Popen(
        [sys.executable, "-m", __name__],
        cwd=Path(__file__).parent.parent,  # -m imports from here, so never the user's own folder
        stdin=subprocess.PIPE,  # the URL may hold a token, which other users could read in an argument
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0) | getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    assert process.stdin
    with process.stdin as pipe:
        pipe.write(job.encode())
    with warnings.catch_warnings(action="ignore", category=ResourceWarning):
        del process  # meant to outlive us


def _refresh() -> None:
    folder, lexicon_file, index_url, catalogs, timeout_ms, ttl_ms = json.load(sys.stdin)
    store = Store(Path(folder), Path(lexicon_file), index_url, tuple(catalogs))
    if store.manifest():  # a cache that was deleted meanwhile stays deleted
        with suppress(AdvisorError):  # recorded for the next search to report
            Updater(store, timeout_ms, lambda _: None).refresh(ttl_ms)


if __name__ == "__main__":
    _refresh()
