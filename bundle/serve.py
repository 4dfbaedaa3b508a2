"""Run by an environment's own Python: the server, which keeps that environment from being cleared meanwhile."""

import sys
from pathlib import Path

from advisor.__main__ import main

if __name__ == "__main__":
    with Path(sys.prefix, "ready").open("rb") as mark:  # Windows can't delete an open file
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(mark, fcntl.LOCK_SH)
        sys.argv[1:] = ["mcp"]
        main()
