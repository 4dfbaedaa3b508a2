"""What we have learned of the user's DSH: its version, and which plugins turned out not to fit it.

A search only reads this, and never starts dsh. Losing it costs nothing but the knowledge, so no failure is raised.
"""

import json
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from indexer.cache.atomic import write_atomically
from indexer.registry.identity import Identity
from ranking.gate import Misfit
lazy from indexer.registry.compatibility import version_key

MAX_MISFITS = 100
MISFIT_SECONDS = 30 * 86400  # its author may have released one that fits since


class Learned(NamedTuple):
    version: str = ""
    misfits: tuple[Misfit, ...] = ()

    def misfits_with(self, dsh_version: str) -> tuple[Misfit, ...]:
        return tuple(
            misfit
            for misfit in self.misfits
            if misfit.dsh_version == dsh_version and abs(time.time() - misfit.found_at) < MISFIT_SECONDS
        )


class DshMemory:
    def __init__(self, cache_folder: Path) -> None:
        self.file = cache_folder / "dsh.json"
        self._amending = threading.Lock()  # updates are planned side by side

    def read(self) -> Learned:
        try:
            values = json.loads(self.file.read_bytes())
            misfits = (Misfit(Identity(str(a)), str(b), str(c), float(at)) for a, b, c, at in values["misfits"])
            learned = Learned(values["version"], tuple(misfits))
            return learned if learned.version.isprintable() else Learned()
        except OSError, ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError:
            return Learned()

    def remember_version(self, version: str) -> None:
        """Ignores a text that is not one exact version."""
        learned, version = self.read(), version.strip().removeprefix("v")
        if version != learned.version and version_key(version):
            self._write(learned._replace(version=version))

    def remember_misfit(self, identity: Identity, dsh_version: str, version: str = "") -> None:
        """That this `version` doesn't fit, or with none, that no release does."""
        with self._amending:
            learned, new = self.read(), Misfit(identity, dsh_version, version, time.time())
            others = [misfit for misfit in learned.misfits if misfit._replace(found_at=new.found_at) != new]
            self._write(learned._replace(misfits=(*others, new)[-MAX_MISFITS:]))

    def forget_misfits(self, identity: Identity) -> None:
        """For a plugin that has been installed after all."""
        with self._amending:
            learned = self.read()
            if (others := tuple(each for each in learned.misfits if each.identity != identity)) != learned.misfits:
                self._write(learned._replace(misfits=others))

    def _write(self, learned: Learned) -> None:
        with suppress(OSError):
            self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_atomically(self.file, json.dumps(learned._asdict()).encode())
