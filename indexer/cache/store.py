"""The cache folder as a search sees it. Only `Updater` changes the index in it."""

import os
import stat
import time
from pathlib import Path
from typing import NamedTuple

from indexer.cache.manifest import Manifest, recipe
from lexicon.message import AdvisorError
from lexicon.printable import one_line
from lexicon.textfile import read_text

PAUSE_SECONDS = 600
_MAX_FAILURE_LENGTH = 1000
_OTHERS_WRITE = stat.S_IWGRP | stat.S_IWOTH


class Store(NamedTuple):
    folder: Path
    lexicon_file: Path
    index_url: str

    @property
    def manifest_file(self) -> Path:
        return self.folder / "current.json"

    @property
    def feed_file(self) -> Path:
        return self.folder / "saved-feed"

    @property
    def attempt_file(self) -> Path:
        """Made when a refresh starts and removed when one succeeds. After a failure it holds the cause."""
        return self.folder / "last-attempt.txt"

    def manifest(self) -> Manifest | None:
        """Of the current index, usable or not, if it belongs to the `index_url` in force."""
        manifest = Manifest.read(self.manifest_file)
        return manifest if manifest and manifest.origin.index_url == self.index_url else None

    def is_usable(self, manifest: Manifest, thorough: bool = False) -> bool:
        return manifest.recipe == recipe(read_text(self.lexicon_file)) and manifest.is_whole(self.folder, thorough)

    def last_failure(self) -> str:
        try:
            return one_line(self.attempt_file.read_text("utf-8", "replace"), _MAX_FAILURE_LENGTH)
        except OSError:
            return ""

    def claim_refresh(self) -> bool:
        """Starts the pause. False if another refresh started or failed too recently."""
        try:
            if abs(time.time() - self.attempt_file.stat().st_mtime) < PAUSE_SECONDS:
                return False
            os.utime(self.attempt_file)
        except FileNotFoundError:
            try:
                self.attempt_file.touch(exist_ok=False)
            except FileExistsError:
                return False
        return True

    def unwritable(self, error: OSError) -> AdvisorError:
        return AdvisorError(
            f"Can't write the index in {self.folder}: {error.strerror or error}. "
            "Free some space, or set PLUGIN_ADVISOR_HOME to a folder that you can write."
        )

    def make_private(self) -> None:
        """Whoosh unpickles its files, so whoever can write them can run code as this user."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not hasattr(os, "getuid"):
            return  # Windows keeps a user's own folders private with access lists
        status = self.folder.stat()
        if status.st_uid != os.getuid():
            raise AdvisorError(f"{self.folder} belongs to another user. Set PLUGIN_ADVISOR_HOME to your own folder.")
        if status.st_mode & _OTHERS_WRITE:
            self.folder.chmod(0o700)
            if self.folder.stat().st_mode & _OTHERS_WRITE:  # a FAT or shared drive ignores chmod
                raise AdvisorError(f"Other users can write {self.folder}. Set PLUGIN_ADVISOR_HOME to a private folder.")
            self.manifest_file.unlink(missing_ok=True)  # someone else may have written that index
