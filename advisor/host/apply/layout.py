"""A profile's node_modules, as pnpm lays it out."""

from collections.abc import Iterator
from pathlib import Path

PACKAGES = "node_modules"
LAST_RUN = ".pnpm-workspace-state*"  # pnpm's note of where it last ran, which it can do without
_HOLD_PACKAGES = ("@", ".pnpm", ".bin")


def pieces_of(folder: Path) -> Iterator[str]:
    """What node_modules holds, in the pieces that pnpm adds and removes."""
    for path in folder.glob(f"{PACKAGES}/*"):
        if not path.match(LAST_RUN):
            is_holder = path.name.startswith(_HOLD_PACKAGES) and path.is_dir()
            yield from (each.relative_to(folder).as_posix() for each in (path.iterdir() if is_holder else [path]))
