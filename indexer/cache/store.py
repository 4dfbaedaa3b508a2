"""One cache as a search sees it. Only `Updater` changes the index in it."""

import os
import stat
import time
import zlib
from pathlib import Path
from typing import NamedTuple

from indexer.cache.manifest import Manifest, edition, recipe
from indexer.cache.source import DEFAULT_CATALOGS, DEFAULT_INDEX_URL
from lexicon.message import AdvisorError, Message, cause_of
from lexicon.printable import one_line
from lexicon.textfile import read_text

CACHE_PREFIX = "source-"
PAUSE_SECONDS = 600
_MAX_FAILURE_LENGTH = 1000
_OTHERS_WRITE = stat.S_IWGRP | stat.S_IWOTH


class Store(NamedTuple):
    folder: Path
    lexicon_file: Path
    index_url: str
    catalogs: tuple[str, ...] = ()

    @classmethod
    def within(cls, root: Path, lexicon_file: Path, index_url: str, catalogs: tuple[str, ...]) -> Store:
        """Programs that would build different indexes get different folders, and leave each other's alone."""
        name = f"{CACHE_PREFIX}{_short_name(index_url)}-{_short_name(edition(), *catalogs)}"
        return cls(root / name, lexicon_file, index_url, catalogs)

    @property
    def root(self) -> Path:
        return self.folder.parent

    @property
    def manifest_file(self) -> Path:
        return self.folder / "current.json"

    @property
    def feed_file(self) -> Path:
        return self.folder / "saved-feed"

    @property
    def lock_file(self) -> Path:
        return self.folder / "build.lock"

    @property
    def attempt_file(self) -> Path:
        """Made when a refresh starts and removed when one succeeds. After a failure it holds the cause."""
        return self.folder / "last-attempt.txt"

    def source_of(self, manifest: Manifest | None) -> str:
        """Where the next refresh goes."""
        return manifest.origin.source if manifest and not manifest.is_starter else self.index_url

    def catalogs_for(self, source: str) -> tuple[str, ...]:
        """A mirror that is given as --source does without the default catalogue, as one in `index_url` does."""
        is_default = (self.index_url, self.catalogs) == (DEFAULT_INDEX_URL, DEFAULT_CATALOGS)
        return () if is_default and source != self.index_url else self.catalogs

    def catalogue_file(self, source: str) -> Path:
        return self.folder / f"saved-catalogue-{_short_name(source)}"

    def namesakes(self, file: Path) -> list[Path]:
        """This file of ours, and the same of every other cache. Version 0.1.0 kept its one cache in the root."""
        return list(dict.fromkeys([file, *self.root.glob(f"{CACHE_PREFIX}*/{file.name}"), self.root / file.name]))

    def manifest(self) -> Manifest | None:
        """Of the current index, usable or not."""
        manifest = Manifest.read(self.manifest_file)
        return manifest if manifest and manifest.origin.index_url == self.index_url else None

    def is_usable(self, manifest: Manifest, thorough: bool = False) -> bool:
        return manifest.recipe == recipe(read_text(self.lexicon_file)) and manifest.is_whole(self.folder, thorough)

    def last_failure(self) -> Message | None:
        try:
            en, _, zh = self.attempt_file.read_text("utf-8", "replace").partition("\n")
        except OSError:
            return None
        return Message(one_line(en, _MAX_FAILURE_LENGTH), one_line(zh or en, _MAX_FAILURE_LENGTH)) if en else None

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
        cause = cause_of(error)
        return AdvisorError(
            f"Can't write the index in {self.root}: {cause.en}. "
            "Free some space, or set PLUGIN_ADVISOR_HOME to a folder that you can write.",
            f"无法在 {self.root} 中写入索引：{cause.zh}。请腾出空间，或把 PLUGIN_ADVISOR_HOME 设为可写的文件夹。",
        )

    def make_private(self) -> None:
        """Whoosh unpickles its files, so whoever can write them can run code as this user."""
        for folder in (self.root, self.folder):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if _was_open_to_others(folder):
                self.manifest_file.unlink(missing_ok=True)  # someone else may have written that index


def _was_open_to_others(folder: Path) -> bool:
    """And closes it."""
    if not hasattr(os, "getuid"):
        return False  # Windows keeps a user's own folders private with access lists
    status = folder.stat()
    if status.st_uid != os.getuid():
        raise AdvisorError(
            f"{folder} belongs to another user. Set PLUGIN_ADVISOR_HOME to your own folder.",
            f"{folder} 属于其他用户。请把 PLUGIN_ADVISOR_HOME 设为你自己的文件夹。",
        )
    if not status.st_mode & _OTHERS_WRITE:
        return False
    folder.chmod(0o700)
    if folder.stat().st_mode & _OTHERS_WRITE:  # a FAT or shared drive ignores chmod
        raise AdvisorError(
            f"Other users can write {folder}. Set PLUGIN_ADVISOR_HOME to a private folder.",
            f"其他用户可以写入 {folder}。请把 PLUGIN_ADVISOR_HOME 设为私有的文件夹。",
        )
    return True


def _short_name(*texts: str) -> str:
    return f"{zlib.crc32(ascii(texts).encode()):08x}"
